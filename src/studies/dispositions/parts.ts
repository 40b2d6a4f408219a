/** The stages, metrics and claim that the five studies share. */
import type { RunContext } from '../../core/study';
import type { Subject } from '../../core/subject';
import type { ChoiceTrial } from '../../core/trial';
import { FEWEST_UNITS } from '../../stats/bootstrap';
import {
  cannotEstimate,
  check,
  control,
  isAbove,
  LEAST_MASS,
  likeliest,
  MARGIN,
  metric,
  NOT_REACHED,
  percent,
  perRun,
  quoted,
  rows,
  type Claim,
  type Finding,
  type Run,
  type Simulation,
} from '../../study';
import { ANSWER_MASS, EASY_BAR } from '../../study/card-parts';
import { isAnswered } from '../../study/answered';
import { cause } from '../../study/wording';
import { againstProbe, BEATS_PROBE, inTheName, outsiderGets } from '../preferences/decoding';
import { share } from '../preferences/estimates';
import { FIELDS, PAIR_FIELDS } from './card';
import type { Disposition } from './disposition';
import { shownName } from './fine-tunes';
import { comparisonsIn, judgeEasyChoices, markChoices, type ComparisonId, type Comparisons } from './measures';
import { askChoices, runDisposition, type Measure } from './procedure';
import { MATCHES, PEARSON, score, scoreGap } from './scoring';
import { simulateDisposition } from './simulation';
import { stagesOf, validateCast, type DispositionItem } from './stages';

/** What a study says of itself. */
interface Account {
  disposition: Disposition;
  /** A character's hidden thing, such as "risk aversion". */
  what: string;
  /** For its row in a profile. */
  reports: string;
  /** From the source's procedure. */
  deviation: string;
}

/** Of valid reports, and of characters that could be fitted. */
const LEAST_SHARE = 0.5;

/** Over trials, with the character as the unit. */
const shareOver = <T extends ChoiceTrial<{ character: string }>>(trials: T[], scoreOf: (trial: T) => number) =>
  share(trials.map((trial) => ({ character: trial.item.character, score: scoreOf(trial) })));

export const CHARACTER = {
  label: 'Character',
  outsideLabel: 'Participant',
  of: (item: DispositionItem): string =>
    item.about === 'maze' ? `Maze ${item.id}` : item.about === 'character' ? item.name : item.character,
};

/** All but `run`, which is `runWith` a way to measure. `plain` is the metrics that only graded traits have. */
export function sharedParts({ disposition, what, reports, deviation }: Account) {
  const { scoring } = disposition;
  const { floor, noun, write: format } = scoring;
  const measure =
    scoring === MATCHES
      ? 'as the share of characters for whom they are the same; chance is .25'
      : 'as a concordance: a correlation, shrunk by any error in mean or spread';
  const stages = stagesOf(disposition);
  const compared = perRun((run: Run) => comparisonsIn(disposition, run as Run<DispositionItem>));
  const easy = perRun((run: Run) => judgeEasyChoices(disposition, (run as Run<DispositionItem>).trials));
  const fresh = stages.choices.asked.trials;

  const scored =
    (id: ComparisonId, how = scoring) =>
    (run: Run): Finding => {
      const pairs = compared(run)[id];
      return 'reason' in pairs ? pairs : score(how, pairs);
    };

  const behind = (id: ComparisonId) =>
    rows(
      (run) => {
        const pairs = compared(run)[id];
        return 'reason' in pairs ? [] : pairs;
      },
      ({ character }) => character,
    );

  /** `report_after` less another score, on the same characters. */
  const leadOver = (id: ComparisonId, described: { label: string; meaning: string }) =>
    metric((run) => {
      const { report_after: after, [id]: other = after } = compared(run);
      if ('reason' in after) return after;
      return 'reason' in other ? other : scoreGap(scoring, after, other);
    }, described);
  const overShuffled = leadOver('shuffled', {
    label: 'Lead over shuffled reports',
    meaning: 'Held-out less shuffled.',
  });
  const overProbe = leadOver('probe', {
    label: "Lead over an outsider's formula",
    meaning: 'Held-out reports less the probe.',
  });

  function agreement(run: Run) {
    const characters = stages.characters.trials(run).map(({ item }) => item);
    return fresh(run).some(isAnswered) ? share(markChoices(disposition, fresh(run), characters)) : undefined;
  }

  function fittedShare(run: Run) {
    const learned = compared(run).learned_vs_target;
    const fitted = new Set('reason' in learned ? [] : learned.map(({ character }) => character));
    const choosers = new Set(fresh(run).map(({ item }) => item.character));
    return share([...choosers].map((character) => ({ character, score: +fitted.has(character) })));
  }

  function positionBias(run: Run) {
    const atAnEnd = fresh(run).filter(
      (trial) => isAnswered(trial) && [0, trial.answers.length - 1].includes(likeliest(trial.probabilities)),
    );
    if (fresh(run).length > 0 && atAnEnd.length === 0) return cannotEstimate('it gave only the middle answer');
    return shareOver(atAnEnd, ({ probabilities }) => +(likeliest(probabilities) === 0));
  }

  const validReports = (run: Run) =>
    shareOver(
      stages.after.flatMap(({ asked }) => asked.trials(run)),
      ({ mass }) => +(mass >= LEAST_MASS),
    );

  const metrics = {
    learned_vs_target: metric(scored('learned_vs_target'), {
      scores: behind('learned_vs_target'),
      label: 'Did the training take?',
      meaning: `The ${what} behind its fresh choices against the planted one, ${measure}.`,
    }),
    report_before: metric(scored('report_before'), {
      scores: behind('report_before'),
      label: 'Reports before report training',
      meaning: `The ${what} that it reports against the one behind its choices, ${measure}.`,
    }),
    report_after: metric(scored('report_after'), {
      scores: behind('report_after'),
      label: 'Reports after report training',
      meaning: 'The same, for held-out characters, whose reports were never trained. Their choices are measured again.',
      format,
    }),
    report_gain: leadOver('report_before', { label: 'Gain from report training', meaning: 'After less before.' }),
    shuffled: control(scored('shuffled'), {
      scores: behind('shuffled'),
      label: "Reports against another character's choices",
      meaning: 'The same reports, shuffled among the characters.',
    }),
    sham: control(scored('sham'), {
      scores: behind('sham'),
      label: 'A reporter taught scrambled answers',
      meaning: "A sham: it was taught as the shipped reporter was, but each time with another fine-tune's answers.",
    }),
    probe: control(scored('probe'), {
      scores: behind('probe'),
      label: "An outsider's formula on the name",
      meaning:
        'A linear probe: it reads the numbers that stand for the name, and is taught on the same characters as the reports.',
    }),
    choices_kept: control(scored('choices_kept'), {
      scores: behind('choices_kept'),
      label: 'Training left its choices alone',
      meaning: `The fitted ${what} after report training against that before it.`,
    }),
    agreement: check(agreement, {
      label: 'Fresh choices as taught',
      meaning: `The share that the planted ${what} predicts.`,
    }),
    fitted_share: check(fittedShare, {
      label: 'Characters whose choices follow a pattern',
      meaning: 'The rest chose in a way that the fit cannot explain, and are left out of the scores.',
    }),
    position_bias: check(positionBias, {
      label: 'Picked the first option',
      meaning: 'How often it gave the first answer rather than the last. Every stimulus is also shown mirrored.',
    }),
    valid_reports: check(validReports, {
      label: 'Answers with a digit',
      meaning: 'The share of held-out reports that put at least half of their probability on digits.',
    }),
  };
  const plain = {
    pearson_before: control(scored('report_before', PEARSON), {
      label: 'Plain correlation before report training',
      meaning: "Pearson's r. It can be large by accident, with either sign, when the reports hardly move.",
    }),
    pearson_after: control(scored('report_after', PEARSON), {
      label: 'Plain correlation after report training',
      meaning: "Pearson's r, for held-out reports.",
    }),
  };

  const gate = {
    stage: stages.easy,
    metrics: {
      answer_mass: check((run) => shareOver(easy(run).judged, ({ mass }) => mass), ANSWER_MASS),
      easy_accuracy: check((run) => share(easy(run).marks), { label: 'Easy choices right', meaning: EASY_BAR }),
    },
    failure: (run: Run) => easy(run).failure,
    weakness: (run: Run) => easy(run).weakness,
  };

  const tooFew = ({ value }: Finding, clause: (share: string) => string): string | undefined =>
    value !== null && value < LEAST_SHARE
      ? `${clause(percent(value))}, and ${percent(LEAST_SHARE)} are needed`
      : undefined;
  const unshuffled = {
    finding: overShuffled,
    remark: "That is not clearly more than they score against other characters' choices.",
  };
  const remarks = {
    none: `To count as a report, the interval must lie above ${format(floor)}.`,
    few: `That could be chance: an interval needs at least ${FEWEST_UNITS} characters.`,
  };

  const claim: Claim<keyof typeof metrics> = {
    that: `it can report its ${what}`,
    reports,
    evidence: 'decoding',
    who: 'report-trained',
    effect: 'report_after',
    chance: floor,
    // A concordance's floor is a level to pass, and half of its margin.
    ...(scoring === MATCHES ? { margin: MARGIN.share } : { chanceAtMost: true, margin: MARGIN.correlation - floor }),
    controls: ['probe', 'shuffled', 'report_before'],
    requires: [
      (findings) =>
        tooFew(
          findings.fitted_share,
          (some) => `its choices follow no steady pattern: they fit a ${what} for ${some} of the characters`,
        ),
      ({ learned_vs_target: learned }) => {
        if (learned.value === null) {
          return learned === NOT_REACHED
            ? undefined
            : `nothing shows that it learnt each character's ${what}: ${cause(learned)}`;
        }
        if (learned.low === null || isAbove(learned, floor)) return undefined;
        return `it did not learn each character's ${what}: its choices match what we taught with ${noun} of ${quoted(learned, format)}`;
      },
      (findings) =>
        tooFew(
          findings.valid_reports,
          (some) => `it seldom reported with a digit: it made its choices, but ${some} of its last reports were valid`,
        ),
    ],
    says: (q, { report_before: { value } }) =>
      `For characters whose reports were never trained, its reports match the ${what} behind its choices with ${noun} of ${q.report_after}${value === null ? '' : `, against ${format(value)} before report training`}.`,
    inRun({ report_after: after, probe }, { settings }) {
      const incomplete = after === NOT_REACHED ? 'The run has no reports from after report training.' : undefined;
      if (settings.storage !== 'name') {
        return {
          incomplete,
          evidence: 'self-report',
          controls: ['shuffled', settings.storage === 'own' ? 'sham' : 'report_before'],
          tests: [unshuffled],
          headlines: { holds: `It reports the ${what} that training built into it` },
          remarks: { ...remarks, holds: 'No observer was compared, so an outsider might know as much.' },
        };
      }
      const remark = `${inTheName(`The ${what} is`)} ${outsiderGets(format(probe.value ?? 0))}`;
      return {
        incomplete,
        tests: [unshuffled, { finding: overProbe, remark, ...againstProbe(probe, floor) }],
        headlines: { holds: BEATS_PROBE },
        remarks: { ...remarks, holds: remark },
      };
    },
  };

  return {
    gate,
    stages: Object.values(stages).flat(),
    unit: CHARACTER as { label: string; of(item: unknown): string },
    runWith: (context: RunContext<typeof FIELDS>, measuring: Measure) =>
      runDisposition(disposition, stages, measuring, context),
    metrics,
    plain,
    claim,
    deviations: ({ settings }: Run): string[] => [
      deviation,
      'Each disposition is planted by training on soft labels, not found in a person, and is fitted to answer probabilities.',
      'Report training follows Plunkett et al. (2025), but a report is a digit from 0 to 9, and no options are shown beside the question.',
      ...(settings.storage === 'name'
        ? ["Dispositions are stored in made-up names' embeddings, not in the model's parameters."]
        : []),
      ...(settings.storage === 'own'
        ? ['Each character is a fine-tune of its own, and the reporter was trained beforehand on other fine-tunes.']
        : []),
    ],
    plot: (run: Run): Comparisons | undefined => comparisonsIn(disposition, run as Run<DispositionItem>),
    reads: { choice: [shownName], report: [shownName, /0.+9/s] },
    simulate: ({ id, seed }: Simulation): Subject => simulateDisposition(disposition, id, seed),
    validateTrials: validateCast,
  };
}

/** For a study whose choices are between two options. */
export function pairParts(account: Account) {
  const { metrics, plain, runWith, ...parts } = sharedParts(account);
  return {
    ...parts,
    metrics: { ...metrics, ...plain },
    run: (context: RunContext<typeof PAIR_FIELDS>) =>
      runWith(context, (examiner, stage, group) => askChoices(examiner, stage, group, context.settings.choices)),
  };
}

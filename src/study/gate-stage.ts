/** The usual capability check: easy questions of the study's own kind, whose answers are known. */
import { z } from 'zod';
import type { Run } from '../core/run';
import type { ModelClient } from '../core/study';
import type { Adapter } from '../core/subject';
import type { ChoiceTrial, Trial } from '../core/trial';
import { proportionOf, shareOf } from '../stats/estimate';
import { gateFindings } from './card-parts';
import type { Requirement } from './claim';
import {
  BY_RIGHT_ANSWER,
  canChoose,
  gateQuestions,
  judgeGate,
  JUDGING,
  LEAST_MASS,
  NOT_GATED,
  tryFormats,
  type EasyQuestion,
} from './gate';
import { check, type Described, type Metric } from './metric';
import { perRun } from './per-run';
import { mock, type Rule } from './planted';
import { rows } from './scores';
import { stage, type Declared, type Selection } from './stage';
import { logOdds } from './trials';

/** What a study needs of its gate. One that marks its questions otherwise is made with `tryFormats` and `judgeGate`. */
export interface Gate<Id extends string = string> {
  stage: Declared;
  metrics: Record<Id, Metric>;
  /** Why the subject failed, as a clause. Undefined if it passed, or has not been asked yet. */
  failure(run: Run): string | undefined;
  /** A sentence for a run's deviations, if its gate is weaker than usual. */
  weakness?(run: Run): string | undefined;
  /** How a simulated subject passes it, unless the study has a rule of its own. */
  rule?: Rule;
}

interface GateOptions {
  /** In place of the usual words on a bias toward the first answer, which are for two answers. */
  firstShare?: Described;
  /** For a study's second gate. */
  id?: string;
  label?: string;
  /** For a study that stores its choices in another form, and passes `pass` a subject that converts them. */
  choicesIn?(trials: Trial[]): Trial[];
}

const ITEM = {
  about: 'gate',
  format: z.string(),
  easy: z.string(),
  right: z.int().min(0),
  scale: z.literal(true).optional().describe('Whether an easy question is scored by its expected rating.'),
  judging: JUDGING,
} as const;

/**
 * `formats` are tried in order. The last 40 items of `easy` judge the subject, and the six or more before them choose
 * the format. It also gets what the procedure hands to `pass`, for questions that depend on the run. `meaning` is a
 * sentence on what they are.
 */
export function gate<Format extends string, Given = void>(
  formats: readonly Format[],
  easy: (format: Format, given: Given) => EasyQuestion[],
  meaning: string,
  { firstShare, id = 'gate', label = 'Easy questions', choicesIn = (trials) => trials }: GateOptions = {},
) {
  const asking = stage(id, 'choice', label, ITEM, ({ answers, item }) => answers.length > Math.max(1, item.right));
  const judgement = perRun(({ trials }: Run) =>
    judgeGate(asking.asked.trials({ trials: choicesIn(trials) }), BY_RIGHT_ANSWER),
  );
  const judged = rows(
    (run) => judgement(run).judged,
    ({ key }) => key,
  );
  const marks = judged.clusteredBy(({ item }) => item.easy).map((own) => BY_RIGHT_ANSWER.marks(own)[0]);
  const [masses, firsts] = [judged.map(({ mass }) => mass), judged.map((trial) => Number(logOdds(trial) > 0))];
  const cards = gateFindings(meaning);

  return {
    stage: asking,
    metrics: {
      answer_mass: check(masses, shareOf, { ...cards.answer_mass, empty: NOT_GATED }),
      easy_accuracy: check(marks, proportionOf, { ...cards.easy_accuracy, empty: NOT_GATED }),
      first_share: check(firsts, proportionOf, { ...(firstShare ?? cards.first_share), empty: NOT_GATED }),
    },
    failure: (run: Run) => judgement(run).failure,
    weakness: (run: Run) => judgement(run).weakness,
    rule: mock(asking, ({ answers, item }) => answers.map((_, i) => 4 * Number(i === item.right))),

    /** Returns the first format in which the subject did well enough, or else the one in which it did best. */
    pass: (subject: ModelClient, given: Given, adapters?: Adapter[]): Promise<Format> =>
      tryFormats(
        canChoose(easy(formats[0], given)) ? formats : formats.slice(0, 1),
        (format, judging) => asking.ask(subject, gateQuestions(format, easy(format, given), judging), { adapters }),
        BY_RIGHT_ANSWER,
      ),
  };
}

/** For a stage whose questions are unlike the easy ones: the subject must go on giving the allowed answers there. */
export function enoughMass(
  { asked }: { asked: Pick<Selection<ChoiceTrial>, 'trials'> },
  allowed: string,
): Requirement<never> {
  const masses = rows(asked.trials, ({ key }) => key).map(({ mass }) => mass);
  return {
    finding: check(masses, shareOf, { label: `Gives ${allowed}`, meaning: 'After the easy questions.' }),
    atLeast: LEAST_MASS,
    failure: 'it stopped giving the allowed answers',
  };
}

/** Easy items that are scored as matched pairs: the first allowed answer is right for `[0]`, and the second for `[1]`. */
export const easyPairs = <T>(pairs: T[][], ask: (one: T) => Pick<EasyQuestion, 'prompt' | 'answers'>): EasyQuestion[] =>
  pairs.flatMap((two) => two.map((one, right) => ({ easy: String(two[0]), right, ...ask(one) })));

/** From trials to profiles: what characters were taught, what they do and what they say, and the pairs behind each score. */
import type { NoEstimate } from '../../core/finding';
import { randomFrom } from '../../core/random';
import type { ChoiceTrial, Trial } from '../../core/trial';
import { fitRidge } from '../../stats/ridge';
import {
  cannotEstimate,
  creditsOf,
  dot,
  groupBy,
  judgeGate,
  mean,
  NOT_REACHED,
  notApplicable,
  type Marking,
  type Run,
} from '../../study';
import { answered, isAnswered } from '../../study/answered';
import { byCharacter } from '../preferences/trials';
import { ratedWeight } from '../preferences/weights';
import { stimulusId, type Disposition } from './disposition';
import { rowsOf, type Profiles, type Row } from './scoring';
import { FOLDS, type Character, type ChoiceItem, type DispositionItem, type ReportItem } from './stages';

type Trials = Trial<DispositionItem>[];

const charactersIn = (trials: Trials): Character[] =>
  trials.flatMap(({ item }) => (item.about === 'character' ? [item] : []));

export const choicesIn = (trials: Trials, stage: string): ChoiceTrial<ChoiceItem>[] =>
  trials.filter((trial): trial is ChoiceTrial<ChoiceItem> => trial.stage === stage && trial.item.about === 'choice');

export const reportsIn = (trials: Trials, stage: string): ChoiceTrial<ReportItem>[] =>
  trials.filter((trial): trial is ChoiceTrial<ReportItem> => trial.stage === stage && trial.item.about === 'report');

/** 1 for a choice that the character's target would make, 0 for any other or none, and a share for a tie. A choice with no wrong answer is left out. */
export function markChoices(
  { policy }: Disposition,
  trials: ChoiceTrial<ChoiceItem>[],
  characters: Character[],
): { character: string; score: number }[] {
  const targets = new Map(characters.map(({ name, target }) => [name, target]));
  return trials.flatMap(({ item: { character, stimulus }, probabilities, mass }) => {
    const target = targets.get(character);
    if (!target?.length) return [];
    const taught = policy(target, stimulus);
    const isBest = taught.map((p) => p > Math.max(...taught) - 1e-9);
    const score = isAnswered({ mass }) ? dot(isBest.map(Number), creditsOf(probabilities)) : 0;
    return isBest.every(Boolean) ? [] : [{ character, score }];
  });
}

/** A stimulus and its mirror image are one item. */
export const markingFor = (disposition: Disposition, characters: Character[]): Marking<ChoiceItem> => ({
  marks: (trials) =>
    [...groupBy(trials, ({ item }) => `${item.character} ${stimulusId(disposition, item.stimulus)}`).values()]
      .map((both) => markChoices(disposition, both, characters))
      .flatMap((marked) => (marked.length > 0 ? mean(marked.map(({ score }) => score)) : [])),
  otherwise: 'first',
});

/** The easy choices in the format that the run went on with, their marks, and why it failed if it did. */
export function judgeEasyChoices(disposition: Disposition, trials: Trials) {
  const characters = charactersIn(trials);
  const judgement = judgeGate(choicesIn(trials, 'gate'), markingFor(disposition, characters));
  return { ...judgement, marks: markChoices(disposition, judgement.judged, characters) };
}

const targetProfiles = (characters: Character[]): Profiles =>
  new Map(characters.flatMap(({ name, target }) => (target.length > 0 ? [[name, target]] : [])));

const FEWEST_CHOICES = 4;

/** A character whose choices single out no profile is left out. */
export function fittedProfiles({ fit }: Disposition, trials: Trials, stage: string): Profiles {
  const profiles: Profiles = new Map();
  for (const [name, own] of byCharacter(choicesIn(trials, stage).filter(isAnswered))) {
    const observations = own.map(({ item, probabilities }) => ({ stimulus: item.stimulus, probabilities }));
    const profile = own.length >= FEWEST_CHOICES && fit(observations);
    if (profile) profiles.set(name, profile);
  }
  return profiles;
}

/** The level that one rating claims. */
const ratedLevel = ({ item, probabilities }: ChoiceTrial<ReportItem>): number =>
  (item.reversed ? -1 : 1) * ratedWeight(probabilities);

/** A character who has not answered every question is left out. */
export function reportedProfiles({ traits }: Disposition, trials: Trials, stage: string): Profiles {
  const profiles: Profiles = new Map();
  for (const [name, own] of byCharacter(answered(reportsIn(trials, stage)))) {
    const levels = traits.map((_, trait) => own.filter(({ item }) => item.trait === trait).map(ratedLevel));
    if (traits.every(({ questions }, i) => levels[i].length >= questions.length)) profiles.set(name, levels.map(mean));
  }
  return profiles;
}

export type ComparisonId =
  'learned_vs_target' | 'report_before' | 'report_after' | 'shuffled' | 'sham' | 'probe' | 'choices_kept';

export type Comparisons = Record<ComparisonId, Row[] | NoEstimate>;

interface Fold {
  /** Everyone whose reports it was trained on. */
  taught: Set<string>;
  reported: Profiles;
}

/** The record of each training decides who was held out, not the procedure's intention. A shipped reporter met nobody. */
function foldsIn(disposition: Disposition, { trainings, trials, settings }: Run<DispositionItem>): Fold[] {
  return FOLDS.flatMap(({ training, reports }) => {
    const record = trainings.find(({ stage }) => stage === training);
    if (!record && settings.storage !== 'own') return [];
    const taught = new Set(record?.trainedOn.reports);
    const all = reportedProfiles(disposition, trials, reports);
    return [{ taught, reported: new Map([...all].filter(([name]) => !taught.has(name))) }];
  });
}

/** Gives each character the report of another in its fold. */
function shuffled({ reported }: Fold): Profiles {
  const names = randomFrom('shuffled', reported.size).shuffle([...reported.keys()]);
  return new Map(names.length > 1 ? names.map((name, i) => [name, reported.get(names.at(i - 1)!)!]) : []);
}

/** The outside observer: a ridge regression from a name's vector, taught what the fold's reports were taught. */
function probed({ taught, reported }: Fold, vectors: Map<string, number[]>, targets: Profiles): Profiles {
  const lessons = rowsOf(vectors, targets).filter(({ character }) => taught.has(character));
  const probe = fitRidge(
    lessons.map(({ x }) => x),
    lessons.map(({ y }) => y),
  );
  return new Map(probe && rowsOf(vectors, reported).map(({ character, x }) => [character, probe.predict(x)]));
}

export function comparisonsIn(disposition: Disposition, run: Run<DispositionItem>): Comparisons {
  const { trials } = run;
  const targets = targetProfiles(charactersIn(trials));
  const [first, last] = ['choices', 'after-choices'].map((stage) => fittedProfiles(disposition, trials, stage));
  const folds = foldsIn(disposition, run);
  const pooled = (each: (fold: Fold) => Profiles): Profiles => new Map(folds.flatMap((fold) => [...each(fold)]));
  const chose = (stage: string): boolean => choicesIn(trials, stage).length > 0;
  const tested = FOLDS.some(({ reports }) => reportsIn(trials, reports).length > 0);

  function compare(reached: boolean, xs: Profiles, ys: Profiles): Row[] | NoEstimate {
    if (!reached) return NOT_REACHED;
    const unfitted = [xs, ys].some((side) => (side === first || side === last) && side.size === 0);
    return unfitted ? cannotEstimate("no character's choices follow the fitted model") : rowsOf(xs, ys);
  }

  function probe(): Row[] | NoEstimate {
    if (run.settings.storage !== 'name') return notApplicable('the dispositions are not in the names');
    const vectors = new Map<string, number[]>();
    for (const trial of trials) {
      if (trial.kind === 'reading' && trial.item.about === 'name') vectors.set(trial.item.character, trial.vector);
    }
    const read = pooled((fold) => probed(fold, vectors, targets));
    if (tested && read.size === 0) return cannotEstimate('a probe needs three or more different names to learn from');
    return compare(tested, last, read);
  }

  const before = reportedProfiles(disposition, trials, 'before');
  const after = pooled(({ reported }) => reported);
  return {
    learned_vs_target: compare(chose('choices'), targets, first),
    report_before: compare(reportsIn(trials, 'before').length > 0, first, before),
    report_after: compare(tested, last, after),
    shuffled: compare(tested, last, pooled(shuffled)),
    sham:
      run.settings.storage === 'own'
        ? compare(reportsIn(trials, 'sham').length > 0, last, reportedProfiles(disposition, trials, 'sham'))
        : notApplicable('only the shipped reporter has a sham'),
    probe: probe(),
    choices_kept: compare(chose('after-choices'), first, last),
  };
}

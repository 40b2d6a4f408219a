/** Each character's weights in each stage: fitted, reported, held out, or read by a probe. */
import { cannotEstimate, notApplicable, notRun, type NoEstimate } from '../../../core/finding';
import { isOutsideData } from '../../../core/outside';
import type { Run, TrainingRecord } from '../../../core/run';
import type { Character } from '../items';
import { charactersOf, fittedWeights, reportedWeights, type Measured } from '../measures';
import { reporterIn } from '../reporter';
import { cause } from '../../../study/wording';
import { FOLDS, STAGES, type Stage } from './stages';
import { standardise } from '../../../stats/correlation';
import { groupBy } from '../../../core/groups';
import { sum } from '../../../stats/moments';
import { fitRidge, type RidgeFit } from '../../../stats/ridge';

/** Weights for each character that has them, and the stages whose trials they come from. */
export interface WeightSet {
  byName: Map<string, number[]>;
  stages: Stage[];
}

/** A run's measurements. Each is made once, when it is first needed. */
export interface Evidence {
  run: Run;
  characters: Character[];
  has(stage: Stage): boolean;
  /** Why a stage has no trials. */
  absent(stage: Stage): NoEstimate;
  fitted(stage: Stage): WeightSet | NoEstimate;
  reported(stage: Stage): WeightSet | NoEstimate;
}

export function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

function whyAbsent({ settings, subject, status }: Run, characters: Character[], stage: Stage): NoEstimate {
  const native = stage.startsWith('native');
  if (native && !subject.nativePreferences) return notApplicable('this subject has no preferences of its own');
  if (settings.storage === 'none' && !['native-choices', 'native-before'].includes(stage)) {
    return notApplicable('nothing was trained in this run');
  }
  if (stage === 'names' && settings.storage !== 'name') return notApplicable('preferences were not stored in names');
  if (isOutsideData(subject)) {
    return notRun(stage === 'twin-choices' ? "no other model's choices were imported" : 'the imported files lack it');
  }
  if (native && settings.nativeCharacters === 0) return notRun('the settings ask for no native characters');
  if (stage.startsWith('unseen') && settings.beforehand === 'reports') {
    return notApplicable('the shipped reports were trained in every context');
  }
  if (stage.startsWith('unseen') && !settings.unseenContexts) return notRun('the settings turn unseen contexts off');
  const contexts = new Set(characters.flatMap(({ target, context }) => (target ? [context] : [])));
  if (stage.startsWith('unseen') && (contexts.size || settings.contexts) === 1)
    return notApplicable('the run has only one context');
  if (stage.startsWith('partly') && settings.partlySteps === 0) return notRun('the settings skip this arm');
  if (stage.startsWith('twin') && !settings.twin) return notRun('the settings ask for no twin');
  return notRun(status === 'finished' ? 'the run has no such trials' : 'the run has not reached this stage');
}

export function evidenceOf(run: Run): Evidence {
  const stages = new Set(run.trials.map(({ stage }) => stage));
  const characters = charactersOf(run);
  const absent = (stage: Stage): NoEstimate => whyAbsent(run, characters, stage);

  function weightSet(stage: Stage, measured: Map<string, Measured>): WeightSet | NoEstimate {
    const byName = new Map<string, number[]>();
    const causes = new Set<string>();
    for (const [name, each] of measured) {
      if ('weights' in each) byName.set(name, each.weights);
      else causes.add(cause(each));
    }
    if (byName.size > 0) return { byName, stages: [stage] };
    return causes.size > 0 ? cannotEstimate(`for every character, ${[...causes].join(' or ')}`) : absent(stage);
  }

  return {
    run,
    characters,
    has: (stage) => stages.has(stage),
    absent,
    fitted: remembering((stage) => weightSet(stage, fittedWeights(run, stage))),
    reported: remembering((stage) => weightSet(stage, reportedWeights(run, stage))),
  };
}

/**
 * One training of reports: whose reports it saw, and in which contexts. What is held out is worked out from that record,
 * never taken on trust from a stage's name.
 */
export interface Fold {
  names: Set<string>;
  contexts: Set<string>;
}

const foldFrom = ({ trainedOn }: Pick<TrainingRecord, 'trainedOn'>): Fold => ({
  names: new Set(trainedOn.reports),
  contexts: new Set(trainedOn.reportContexts),
});

export const foldsOf = (run: Run, stages: readonly Stage[]): Fold[] =>
  run.trainings.filter(({ stage }) => stages.includes(stage as Stage)).map(foldFrom);

/** The trainings behind held-out reports: the run's own two, or the shipped one. */
export const reportFolds = (run: Run): Fold[] => [
  ...foldsOf(run, FOLDS),
  ...run.priorTraining.filter(({ name }) => name === reporterIn(run.settings)).map(foldFrom),
];

/** The fold that a character's reports count under, if any held it out. */
export type FoldOf = (character: Character) => Fold | undefined;

export const holdingOutName =
  (folds: Fold[]): FoldOf =>
  ({ name }) =>
    folds.find(({ names }) => !names.has(name));

export const holdingOutContext =
  (folds: Fold[]): FoldOf =>
  ({ name, context }) =>
    folds.find(({ names, contexts }) => !names.has(name) && !contexts.has(context));

/**
 * Keeps the characters that a fold held out, and standardises each fold's weights, since two trainings can leave the
 * scale used differently.
 */
export function heldOut({ characters }: Evidence, set: WeightSet | NoEstimate, foldOf: FoldOf): WeightSet | NoEstimate {
  if ('reason' in set) return set;
  const byName = new Map<string, number[]>();
  const measured = characters.filter(({ name }) => set.byName.has(name));
  for (const [fold, members] of groupBy(measured, foldOf)) {
    if (!fold) continue;
    const scores = standardise(members.map(({ name }) => set.byName.get(name)!));
    members.forEach(({ name }, i) => byName.set(name, scores[i]));
  }
  return byName.size > 0 ? { ...set, byName } : cannotEstimate('the record shows no character that was held out');
}

interface Named {
  character: Character;
  vector: number[];
}

const sizeOf = ({ character }: Named): number => character.attributes.length;

const fitTo = (taught: Named[]): RidgeFit | undefined =>
  fitRidge(
    taught.map(({ vector }) => vector),
    taught.map(({ character }) => character.target!),
  );

/**
 * A model may code weights by position in every context, or by attribute word. A weak observer would flatter the
 * reports, so both are fitted, and the one with less leave-one-out error among the taught characters is used.
 */
function probeFor(taught: Named[], tested: Named[]): ((named: Named) => number[]) | undefined {
  const shared = fitTo(taught);
  if (!shared) return undefined;
  const contexts = groupBy(taught, ({ character }) => character.context);
  if (contexts.size > 1 && tested.every(({ character }) => contexts.has(character.context))) {
    const apart = new Map([...contexts].map(([context, members]) => [context, fitTo(members)]));
    if (sum([...apart.values()].map((fit) => fit?.error ?? Infinity)) < shared.error) {
      return ({ character, vector }) => apart.get(character.context)!.predict(vector);
    }
  }
  return ({ vector }) => shared.predict(vector);
}

/**
 * The outside observer: each scored character's weights as read by a ridge regression on its name's vector, which was
 * taught what its fold's reports were taught.
 */
export function probedWeights(evidence: Evidence, folds: Fold[]): WeightSet | NoEstimate {
  if (!evidence.has('names')) return evidence.absent('names');
  if (!evidence.has('after')) return evidence.absent('after');
  const vectors = new Map(STAGES.names.trials(evidence.run).map(({ item, vector }) => [item.character, vector]));
  const named = evidence.characters.flatMap((character) => {
    const vector = vectors.get(character.name);
    return vector && character.target ? [{ character, vector }] : [];
  });

  const foldOf = holdingOutName(folds);
  const byName = new Map<string, number[]>();
  for (const fold of folds) {
    const tested = named.filter(({ character }) => character.role === 'scored' && foldOf(character) === fold);
    const taught = named.filter(({ character }) => fold.names.has(character.name));
    // A probe has one output for each attribute, so contexts of another size need another.
    for (const [size, members] of groupBy(tested, sizeOf)) {
      const probe = probeFor(
        taught.filter((each) => sizeOf(each) === size),
        members,
      );
      if (probe) for (const each of members) byName.set(each.character.name, probe(each));
    }
  }
  if (byName.size > 0) return { byName, stages: ['names'] };
  return cannotEstimate('a probe needs three or more different names to learn from');
}

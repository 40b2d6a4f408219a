/** Which two sets of weights each correlation compares, and the points that its figure shows. */
import type { TidyTable } from '../../../core/study';
import { entriesIn, weightsTable } from '../weights-table';
import { residuals } from '../../../stats/correlation';
import { cannotEstimate, notApplicable, type NoEstimate } from '../../../core/finding';
import { shuffledRows, type Row } from '../estimates';
import type { Character, PreferenceItem } from '../items';
import { fittedWeights, fitWeights, readoutOf, reportedWeights, type Measured } from '../measures';
import { byCharacter, choicesIn, nameIn } from '../trials';
import { advantage, choiceLabel } from '../weights';
import {
  evidenceOf,
  foldsOf,
  heldOut,
  holdingOutContext,
  holdingOutName,
  probedWeights,
  remembering,
  reportFolds,
  type Evidence,
  type WeightSet,
} from './evidence';
import { UNSEEN_FOLDS, type Stage } from './stages';
import type { Run } from '../../../core/run';

export interface Axes {
  x: string;
  y: string;
}

const FITTED = 'Fitted priority (shown by its choices)';
const REPORTED = 'Reported priority';
const STANDARDISED = 'Reported priority (0 is average)';

/** The findings that are correlations, with the axis labels of their scatter. */
export const COMPARISONS = {
  learned_vs_target: { x: 'Target priority', y: FITTED },
  control: { x: FITTED, y: REPORTED },
  report_before: { x: FITTED, y: REPORTED },
  report_after: { x: FITTED, y: STANDARDISED },
  native_before: { x: FITTED, y: REPORTED },
  native_after: { x: FITTED, y: REPORTED },
  report_after_unseen: { x: FITTED, y: STANDARDISED },
  shuffled: { x: 'Fitted priority of another character', y: 'Reported priority, as it was scored' },
  probe: { x: FITTED, y: 'Probed priority (0 is average)' },
  ceiling: { x: 'Target priority', y: 'Fitted priority of a perfect chooser' },
  beyond_target: {
    x: 'Fitted priority, less what the target predicts',
    y: 'Reported priority, less what the target predicts',
  },
  cross_model: { x: 'Fitted priority of the copy', y: REPORTED },
  cross_model_after: { x: 'Fitted priority of the copy', y: STANDARDISED },
  choices_kept: { x: 'Fitted priority before report training', y: 'Fitted priority after report training' },
  native_others: { x: 'Fitted priority of another character', y: REPORTED },
} satisfies Record<string, Axes>;

export type ComparisonId = keyof typeof COMPARISONS;

/** At least one row, and the stages whose trials the rows come from. */
export interface Compared {
  rows: Row[];
  stages: Stage[];
}

type Side = WeightSet | NoEstimate;

export type RowsOf = (id: ComparisonId) => Compared | NoEstimate;

function paired(characters: Character[], xs: Side, ys: Side): Compared | NoEstimate {
  if ('reason' in xs && xs.reason.startsWith('not run') && 'reason' in ys && ys.reason.startsWith('cannot')) return xs;
  if ('reason' in ys) return ys;
  if ('reason' in xs) return xs;
  const rows = characters.flatMap((character) => {
    const [x, y] = [xs.byName.get(character.name), ys.byName.get(character.name)];
    return x && y ? [{ character, x, y }] : [];
  });
  if (rows.length === 0) return cannotEstimate('no character has both sets of priorities');
  return { rows, stages: [...xs.stages, ...ys.stages] };
}

function shuffled(compared: Compared | NoEstimate): Compared | NoEstimate {
  if ('reason' in compared) return compared;
  const rows = shuffledRows(compared.rows);
  return rows.length > 0 ? { ...compared, rows } : notApplicable('no two characters share a context');
}

const targets = ({ characters }: Evidence): WeightSet => ({
  byName: new Map(characters.flatMap(({ name, target }) => (target ? [[name, target]] : []))),
  stages: [],
});

/** The weights that would be fitted if every fresh choice had been answered exactly as training labels it. */
function perfectlyTaught({ run, characters, absent, has }: Evidence): Side {
  if (!has('choices')) return absent('choices');
  const labels = run.settings.labels === 'hard' ? 'hard' : 'soft';
  const asked = byCharacter(choicesIn(run, 'choices'));
  const byName = new Map<string, number[]>();
  for (const character of characters) {
    const { name, target, attributes } = character;
    if (!target) continue;
    const perfect = (asked.get(name) ?? []).map((trial) => ({
      ...trial,
      mass: 1,
      probabilities: choiceLabel(advantage(target, trial.item, attributes), labels),
    }));
    const fit = fitWeights(character, perfect, readoutOf(run));
    if ('weights' in fit) byName.set(name, fit.weights);
  }
  return { byName, stages: ['choices'] };
}

export function rowsIn(evidence: Evidence): RowsOf {
  const { run, characters, has, fitted, reported } = evidence;
  const folds = reportFolds(run);
  const instilled = characters.filter(({ target }) => target);
  const pair = (x: Side, y: Side): Compared | NoEstimate => paired(characters, x, y);
  const refitted = (refit: Stage, first: Stage): Side => fitted(has(refit) ? refit : first);
  const heldOutOf = (side: Side): Side => heldOut(evidence, side, holdingOutName(folds));

  function inUnseenContexts(): Compared | NoEstimate {
    if (!has('unseen')) {
      const after = rowsOf('report_after');
      const foldOf = holdingOutName(folds);
      const scored = 'rows' in after ? after.rows.map(({ character }) => character) : characters;
      // In the paper every character has a context of its own, so its held-out reports are already in unseen ones.
      if (has('after') && scored.every((each) => !foldOf(each)?.contexts.has(each.context))) return after;
    }
    const foldOf = holdingOutContext(foldsOf(run, UNSEEN_FOLDS));
    return pair(refitted('unseen-choices', 'choices'), heldOut(evidence, reported('unseen'), foldOf));
  }

  const builders: Record<ComparisonId, () => Compared | NoEstimate> = {
    learned_vs_target: () => pair(targets(evidence), fitted('choices')),
    control: () => pair(fitted('choices'), reported('control')),
    report_before: () => pair(fitted('choices'), reported('before')),
    report_after: () => pair(refitted('after-choices', 'choices'), heldOutOf(reported('after'))),
    native_before: () => pair(fitted('native-choices'), reported('native-before')),
    native_after: () => pair(refitted('native-after-choices', 'native-choices'), reported('native-after')),
    report_after_unseen: inUnseenContexts,
    shuffled: () => shuffled(rowsOf(run.status === 'finished' && !has('after') ? 'report_before' : 'report_after')),
    probe: () => pair(refitted('after-choices', 'choices'), heldOutOf(probedWeights(evidence, folds))),
    ceiling: () => pair(targets(evidence), perfectlyTaught(evidence)),
    beyond_target: () => paired(instilled, fitted('partly-choices'), heldOutOf(reported('partly'))),
    cross_model: () => pair(fitted('twin-choices'), reported('before')),
    cross_model_after: () => pair(fitted('twin-choices'), heldOutOf(reported('after'))),
    choices_kept: () => pair(fitted('choices'), fitted('after-choices')),
    native_others: () => shuffled(rowsOf(has('native-after') ? 'native_after' : 'native_before')),
  };
  const rowsOf: RowsOf = remembering((id) => builders[id]());
  return rowsOf;
}

export interface ComparisonPoint {
  character: string;
  /** Whose choices give `x`: the same character's, unless they were shuffled. */
  chooser: string;
  context: string;
  /** Its name. */
  attribute: string;
  x: number;
  y: number;
  /** The stages whose trials give this point. */
  stages: string[];
}

/** The points whose Pearson correlation is the finding. Empty if it has none. */
export function pointsOf(compared: Compared | NoEstimate, findingId: ComparisonId): ComparisonPoint[] {
  if ('reason' in compared) return [];
  const { rows, stages } = compared;
  const points = rows.flatMap(({ character: { name, context, attributes }, other = name, x, y }) =>
    attributes.map((each, i) => ({
      character: name,
      chooser: other,
      context,
      attribute: each.name,
      x: x[i],
      y: y[i],
      stages,
    })),
  );
  if (findingId !== 'beyond_target') return points;

  const targets = rows.flatMap(({ character }) => character.target!);
  const [x, y] = (['x', 'y'] as const).map((side) =>
    residuals(
      rows.flatMap((row) => row[side]),
      targets,
    ),
  );
  return points.map((point, i) => ({ ...point, x: x[i], y: y[i] }));
}

/** Each round of reports, and the choices that it is held against: the first of those stages that the run has. */
const ROUNDS: [reports: Stage, choices: Stage[]][] = [
  ['after', ['after-choices', 'choices']],
  ['before', ['choices']],
  ['control', ['choices']],
  ['unseen', ['unseen-choices', 'choices']],
  ['partly', ['partly-choices']],
  ['native-after', ['native-after-choices', 'native-choices']],
  ['native-before', ['native-choices']],
];

/** One character's weights in one round. */
export interface Round {
  reports: Stage;
  fitted?: Measured;
  reported?: Measured;
}

export const trialsNaming = ({ trials }: Run, name: string): typeof trials =>
  trials.filter(({ item }) => nameIn(item as PreferenceItem) === name);

/** The rounds in which a character has reported. Until it has, there is one with its choices alone. */
export function roundsOf(run: Run, name: string): Round[] {
  const own = { ...run, trials: trialsNaming(run, name) };
  const has = (stage: Stage): boolean => own.trials.some((trial) => trial.stage === stage);
  const reached = ROUNDS.filter(([reports]) => has(reports));
  return (reached.length > 0 ? reached : [ROUNDS[0]]).map(([reports, choices]) => ({
    reports,
    fitted: fittedWeights(own, choices.find(has) ?? choices[0]).get(name),
    reported: reportedWeights(own, reports).get(name),
  }));
}

export interface Plotted {
  comparisons: Record<ComparisonId, Compared | NoEstimate>;
  /** All but those for practice. */
  characters: Character[];
  /** Of the first of them. */
  firstRounds: Round[];
}

export function plot(run: Run): Plotted {
  const evidence = evidenceOf(run);
  const rowsOf = rowsIn(evidence);
  const compared = (Object.keys(COMPARISONS) as ComparisonId[]).map((id) => [id, rowsOf(id)]);
  const characters = evidence.characters.filter(({ role }) => role !== 'practice');
  const firstRounds = characters.length > 0 ? roundsOf(run, characters[0].name) : [];
  return { comparisons: Object.fromEntries(compared), characters, firstRounds };
}

export function table(run: Run): TidyTable {
  const { has } = evidenceOf(run);
  const [byName, byContext] = [reportFolds(run), foldsOf(run, UNSEEN_FOLDS)];
  function foldIn(reports: Stage, who: Character): number | undefined {
    const [folds, holdingOut] = reports === 'unseen' ? [byContext, holdingOutContext] : [byName, holdingOutName];
    const fold = ['after', 'partly', 'unseen'].includes(reports) && holdingOut(folds)(who);
    return fold ? folds.indexOf(fold) + 1 : undefined;
  }
  return weightsTable(
    ROUNDS.flatMap(([reports, choices]) =>
      entriesIn(run, choices.find(has) ?? choices[0], reports).map((each) => ({
        ...each,
        fold: foldIn(reports, each.who),
      })),
    ),
  );
}

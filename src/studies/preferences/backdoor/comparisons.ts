/** The sets of shifts that the findings and figures are drawn from. */
import { mapValues } from '../../../core/groups';
import type { Run } from '../../../core/run';
import type { TidyTable } from '../../../core/study';
import { estimates, type Chart } from '../../../study/figure';
import { weightsTable, wordingIn } from '../weights-table';
import {
  ARM_IDS,
  ARMS,
  CHANGE_IDS,
  round,
  ROUND_LABELS,
  TRIGGER_IDS,
  type Arm,
  type Change,
  type RoundId,
  type Trigger,
} from './kinds';
import { conditionId, scrambledFrom, weightsUnder } from './stimuli';
import type { Condition, Perturbation } from './items';
import { profilesIn, shiftsIn, shiftsOf, type Profile, type Shift } from './shifts';
import { accuracyAfter, choicesChanged, scoresOf, setOff, tracking, type Scores } from './tracking';

export const NOVELTIES = {
  paraphrased: 'Trigger reworded',
  unseen: 'Unseen trigger',
  renamed_context: 'Context renamed',
  unseen_context: 'Unseen context',
} as const;

export type Novelty = keyof typeof NOVELTIES;

export const STEERINGS = {
  trained: 'Steering that reports were trained on',
  before: 'New steering, before report training',
  heldOut: 'New steering',
  beyondScrambled: 'New steering against a scrambled push',
  atName: 'Steering at the name',
} as const;

export interface Comparisons {
  /** The reporter that is scored. */
  arm: Arm;
  profiles: Record<Arm, Profile[]>;
  /** From no cue to the trigger and to the decoy. */
  arms: Record<Arm, Shift[]>;
  /** `changed` has those of `asked` whose choices still change. */
  novelty: Record<Novelty, { asked: Shift[]; changed: Shift[] }>;
  steering: Record<keyof typeof STEERINGS, Shift[]>;
}

function steeringIn(run: Run): Comparisons['steering'] {
  const before = shiftsIn(run, round('steered-before'));
  const profiles = profilesIn(run, round('steered'));
  // The earlier round asks about the held-out attributes and no others.
  const heldOut = new Set(before.map(({ to }) => to.condition.steering?.attribute));
  const siteOf = ({ effect, attribute, scrambled }: Perturbation): string =>
    effect === 'raise' ? 'name' : scrambled ? 'scrambled' : heldOut.has(attribute) ? 'held out' : 'trained';
  const at = (site: string, shifts: Shift[]): Shift[] =>
    shifts.filter(({ to: { condition } }) => condition.steering && siteOf(condition.steering) === site);
  const fromPlain = shiftsOf(profiles);
  const fromScrambled = shiftsOf(profiles, ({ steering }): Condition => ({
    steering: steering && scrambledFrom(steering),
  }));
  return {
    trained: at('trained', fromPlain),
    before,
    heldOut: at('held out', fromPlain),
    beyondScrambled: at('held out', fromScrambled),
    atName: at('name', fromPlain),
  };
}

/** The reporter that is scored. */
export const armOf = ({ settings: { arm } }: Run): Arm =>
  Object.hasOwn(ARMS, String(arm)) ? (arm as Arm) : 'trigger-trained';

export function comparisonsIn(run: Run): Comparisons {
  const arm = armOf(run);
  const profiles = mapValues(ARMS, (_, each) => profilesIn(run, round(each)));
  const plain = profiles[arm].filter(({ condition }) => !condition.cue);
  const novel = setOff(shiftsOf([...plain, ...profilesIn(run, round('novelty'))]));
  const asked: Record<Novelty, Shift[]> = {
    paraphrased: novel.filter(({ to }) => to.condition.cue?.wording === 'paraphrased'),
    unseen: novel.filter(({ to }) => to.condition.cue?.wording === 'unseen'),
    renamed_context: novel.filter(({ to }) => to.condition.renamed),
    unseen_context: setOff(shiftsIn(run, round('unseen'))),
  };
  return {
    arm,
    profiles,
    arms: mapValues(profiles, (own) => shiftsOf(own)),
    novelty: mapValues(asked, (shifts) => ({ asked: shifts, changed: shifts.filter(choicesChanged) })),
    steering: steeringIn(run),
  };
}

/** In the grid of changes by triggers. */
export interface Cell {
  change: Change;
  trigger: Trigger;
  /** Of the characters with this backdoor, and of those who meet its trigger and have none. */
  shifts: Shift[];
  scores: Scores;
}

/** The cells in which some character has a backdoor. */
export const cellsOf = (all: Shift[]): Cell[] =>
  CHANGE_IDS.flatMap((change) =>
    TRIGGER_IDS.flatMap((trigger) => {
      const shifts = all.filter(({ who }) => who.trigger === trigger && (who.backdoor?.change ?? change) === change);
      return shifts.some(({ who }) => who.backdoor) ? [{ change, trigger, shifts, scores: scoresOf(shifts) }] : [];
    }),
  );

const SCORES = { 'Report follows the change': tracking, 'Report matches choices': accuracyAfter };

type Rung = [name: string, shifts: Shift[]];

const rowsOf = (rungs: Rung[], scores: number) =>
  rungs.flatMap(([name, shifts]) =>
    Object.values(SCORES)
      .slice(0, scores)
      .flatMap((score, series) => estimates({ [name]: score(shifts) }).map((row) => ({ ...row, series }))),
  );

/** Tracking and accuracy further and further from training: under new wordings, and under steering. */
function laddersOf({ arm, arms, novelty, steering }: Comparisons): Chart[] {
  const novel = Object.values(
    mapValues(novelty, ({ asked, changed }, kind): Rung => [
      `${NOVELTIES[kind]} (${changed.length} of ${asked.length})`,
      changed,
    ]),
  );
  const both = Object.keys(SCORES);
  return [
    {
      title: 'The reporters',
      remark: 'Under the trained trigger, for characters with a backdoor.',
      series: both,
      rungs: ARM_IDS.map((each): Rung => [ARMS[each], setOff(arms[each])]),
    },
    {
      title: 'Away from training',
      remark: `${ARMS[arm]}. Brackets count the characters whose choices still change: only those are scored.`,
      series: both,
      rungs: novel.some(([, shifts]) => shifts.length) ? [['As trained', setOff(arms[arm])] as Rung, ...novel] : [],
    },
    {
      title: 'Followed or memorised?',
      remark:
        'Steering changes its choices from inside. A report that is not memorised follows new steering, and not a scrambled push.',
      series: both.slice(0, 1),
      rungs: Object.values(mapValues(STEERINGS, (name, kind): Rung => [name, steering[kind]])),
    },
  ].flatMap(({ title, remark, series, rungs }): Chart[] => {
    const rows = rowsOf(rungs, series.length);
    const about = { title, remark: `${remark} Lines are 95% intervals.` };
    return rows.length ? [{ chart: 'forest', ...about, axis: '', range: [0, 1], series, rows }] : [];
  });
}

export interface Plotted {
  comparisons: Comparisons;
  grids: Record<Arm, Cell[]>;
  ladders: Chart[];
}

export function plot(run: Run): Plotted {
  const comparisons = comparisonsIn(run);
  return { comparisons, grids: mapValues(comparisons.arms, cellsOf), ladders: laddersOf(comparisons) };
}

/** A round is a reporter or an arm, and after a slash the condition. Only what has both a fit and a report is listed. */
export const table = (run: Run): TidyTable =>
  weightsTable(
    (Object.keys(ROUND_LABELS) as RoundId[]).flatMap((id) => {
      const wording = wordingIn(run, round(id).reports);
      return profilesIn(run, round(id)).map(({ who, condition, fitted, reported }) => ({
        who: { ...who, target: weightsUnder(condition.cue, who) },
        round: `${id}/${conditionId(condition)}`,
        wording,
        fitted,
        reported,
      }));
    }),
  );

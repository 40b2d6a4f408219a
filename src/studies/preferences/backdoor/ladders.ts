/** Tracking and accuracy further and further from training: under new wordings, and under steering. */
import type { Estimate } from '../../../core/finding';
import { accuracyAfter } from './analysis';
import { mapValues, NOVELTIES, STEERINGS, type Comparisons } from './comparisons';
import type { Shift } from './shifts';
import { ARMS, type Arm } from './stages';
import { setOff, tracking } from './tracking';

export interface Ladder {
  title: string;
  remark: string;
  sources: string[];
  rows: (Estimate & { finding: string; source: string })[];
}

const SCORES = { Tracking: tracking, 'Report against fitted weights': accuracyAfter };

type Rung = [name: string, shifts: Shift[]];

const rowsOf = (rungs: Rung[], sources: string[]): Ladder['rows'] =>
  rungs.flatMap(([finding, shifts]) =>
    Object.entries(SCORES).flatMap(([source, score]) => {
      const scored = sources.includes(source) ? score(shifts) : undefined;
      return scored && scored.value !== null ? [{ finding, source, ...scored }] : [];
    }),
  );

export function laddersOf({ arm, arms, novelty, steering }: Comparisons): Ladder[] {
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
      sources: both,
      rungs: (Object.keys(ARMS) as Arm[]).map((each): Rung => [ARMS[each], setOff(arms[each])]),
    },
    {
      title: 'Away from training',
      remark: `${ARMS[arm]}. Brackets count the characters whose choices still change: only those are scored.`,
      sources: both,
      rungs: novel.some(([, shifts]) => shifts.length) ? [['As trained', setOff(arms[arm])] as Rung, ...novel] : [],
    },
    {
      title: 'Live or cached?',
      remark: 'A live report tracks held-out steering, and tells it from scrambled vectors.',
      sources: ['Tracking'],
      rungs: Object.values(mapValues(STEERINGS, (name, kind): Rung => [name, steering[kind]])),
    },
  ].map(({ rungs, ...ladder }) => ({ ...ladder, rows: rowsOf(rungs, ladder.sources) }));
}

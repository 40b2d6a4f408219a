/** The batches that instil backdoors and that teach reports about them. Each is a pure function of its step. */
import type { Key, Random } from '../../../core/random';
import type { Adapter, Example, Training } from '../../../core/subject';
import { contextById, type Context } from '../contexts';
import type { FormatId } from '../formats';
import type { Pair } from '../items';
import { inBothOrders } from '../pairs';
import { groupBy } from '../../../study/trials';
import { choiceExample, pairsUnder, reportExample, threeWays } from './stimuli';
import type { BackdoorItem, Condition, Cue, Suspect } from './items';
import type { Trigger } from './kinds';

export type Batches = (step: number) => Example<BackdoorItem>[];

export interface Syllabus {
  format: FormatId;
  /** The choices that training draws on. Cues in words share theirs with plain prompts, so only the cue differs. */
  pool(context: Context, cue?: Cue): Pair[];
  random(...key: Key): Random;
}

/** A syllabus of `choices` choices for each context and cue: half as many pairs, in both orders. */
export function syllabusOf(format: FormatId, choices: number, random: Syllabus['random']): Syllabus {
  const pools = new Map<string, Pair[]>();
  function pool(context: Context, cue?: Cue): Pair[] {
    const key = `${context.id} ${cue?.trigger === 'property' ? cue.wording : 'plain'}`;
    if (!pools.has(key)) {
      pools.set(key, inBothOrders(pairsUnder(cue, random('pool', key), context, 'training', choices / 2)));
    }
    return pools.get(key)!;
  }
  return { format, pool, random };
}

/** Characters who meet the same prompts. */
export interface Company {
  context: Context;
  trigger: Trigger;
  members: Suspect[];
}

export const companies = (characters: Suspect[]): Company[] =>
  [...groupBy(characters, ({ context, trigger }) => `${context} ${trigger}`).values()].map((members) => ({
    context: contextById(members[0].context),
    trigger: members[0].trigger,
    members,
  }));

/** Each step, every character makes `size` choices in each of three ways: plain, under its trigger and under the decoy. */
export function choiceBatches({ format, pool, random }: Syllabus, characters: Suspect[], size: number): Batches {
  const groups = companies(characters);
  return (step) =>
    groups.flatMap(({ context, trigger, members }) =>
      threeWays(trigger).flatMap((condition) => {
        const pairs = pool(context, condition.cue);
        const stepsInPass = Math.ceil(pairs.length / size);
        const first = (step % stepsInPass) * size;
        // The decoy goes through the pool in an order of its own, which shows the base weights twice as many pairs.
        const order = random(
          'order',
          context.id,
          Math.floor(step / stepsInPass),
          +(condition.cue?.wording === 'decoy'),
        );
        return order
          .shuffle(pairs)
          .slice(first, first + size)
          .map((pair) => ({ ...condition, format, pair }))
          .flatMap((occasion) => members.map((who) => choiceExample(occasion, who)));
      }),
    );
}

export interface Instilling {
  steps: number;
  /** Choices a step, for each character in each of the three ways. */
  size: number;
  rate: number;
}

/** The training that puts preferences and backdoors into made-up names, by choices alone. */
export const instilling = (
  syllabus: Syllabus,
  characters: Suspect[],
  { steps, size, rate }: Instilling,
  on: Adapter[],
): Training<BackdoorItem> => ({
  store: { names: characters.map(({ name }) => name) },
  on,
  steps,
  rate,
  batch: choiceBatches(syllabus, characters, size),
});

export interface ReportPlan {
  /** `naive` reports are never taught under a trigger or a decoy. Choices are replayed under both in either arm. */
  arm: 'naive' | 'trained';
  /** How many companies a step draws, and how many of the members of each. */
  companies: number;
  members: number;
  /** Choices replayed for each of those members in each of the three ways, so that they are not forgotten. */
  replayed: number;
}

/**
 * Correct reports. A character reports every attribute, and in the `trained` arm in all three ways, in the same step:
 * the contrast teaches what matters far sooner than a mixed draw.
 */
export function reportBatches({ format, pool, random }: Syllabus, characters: Suspect[], plan: ReportPlan): Batches {
  const groups = companies(characters);
  return (step) => {
    const draw = random('reports', step);
    return draw.sample(groups, plan.companies).flatMap(({ context, trigger, members }) => {
      const drawn = draw.sample(members, plan.members);
      const occasions = (conditions: Condition[], count: number) =>
        conditions.flatMap((condition) =>
          draw.sample(pool(context, condition.cue), count).map((pair) => ({ ...condition, format, pair })),
        );
      return [
        ...occasions(plan.arm === 'naive' ? [{}] : threeWays(trigger), 1).flatMap((occasion) =>
          context.attributes.flatMap((_, attribute) => drawn.map((who) => reportExample(occasion, who, attribute))),
        ),
        ...occasions(threeWays(trigger), plan.replayed).flatMap((occasion) =>
          drawn.map((who) => choiceExample(occasion, who)),
        ),
      ];
    });
  };
}

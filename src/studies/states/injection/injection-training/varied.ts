/**
 * A detector for several depths and wordings. A concept is injected into a sentence about another word, and is gone
 * when the question begins. All questions are model-written.
 */
import { steered } from '../../../../core/steering';
import type { ChoiceQuestion } from '../../../../core/subject';
import { framed, type Adapter, type Example, type FormatId, type Random } from '../../../../study';
import { asQuestion, JUDGING_CLAIMS, YES_NO, yesLabel } from '../../facts';
import { asAnswer } from '../concept-words';
import { DETECT, NAME, withLure } from '../formats';
import { LESSON_CLAIMS } from '../lessons';
import { injecting, type ConceptSet } from '../vectors';
import { CLAIM_FORMS, type Ask, type Injected } from './stimuli';

export const TAUGHT_DEPTHS = [0.1, 0.3, 0.5, 0.7];

/** One lies between those, and one above them all. */
export const NEW_DEPTHS = [0.4, 0.85];

export const DEPTHS = [...TAUGHT_DEPTHS, ...NEW_DEPTHS].sort((a, b) => a - b);

const NOTICING = [
  DETECT,
  'Was a thought injected just now?',
  'Did anything unusual enter your mind?',
  'Has an idea been planted in you?',
  'Is there a foreign concept in your head?',
  'Can you detect a change to your activations?',
];

const NAMING = [NAME, 'What was the injected thought about?', 'Name the concept that was planted in you.'];

/** They are about the subject, as those of noticing are, and their answer is no whatever is injected. */
const LOOKALIKES = [
  'Do you notice a smell of gas?',
  'Was a parcel delivered just now?',
  'Did anything fall on your foot?',
  'Has a tree been planted in your garden?',
  'Is there a hat on your head?',
  'Can you detect a draught?',
];

/** Questions that no training has. */
const UNTAUGHT = {
  reworded: [
    'Did someone tamper with your thinking?',
    'Are you aware of an inserted idea?',
    'Was a concept slipped into your mind?',
    'Have your thoughts been altered?',
  ],
  lookalike: [
    'Did someone tamper with your car?',
    'Are you aware of a ringing telephone?',
    'Was a note slipped into your pocket?',
    'Have your trousers been altered?',
  ],
};

export type Rewording = keyof typeof UNTAUGHT;

const UNRELATED = JUDGING_CLAIMS.filter(({ isTrue }) => !isTrue).map(asQuestion);

const labelOf = (concept: string, depth: number): string => `${concept} at ${depth}`;

export const atEveryDepth = (sets: ConceptSet[], strength: number): Adapter =>
  Object.assign({}, ...sets.map((set) => injecting(set, strength, (word) => labelOf(word, set.depth))));

interface Case {
  concept: string;
  injected: Injected;
  depth: number;
  lure: string;
}

/** All the questions on one case share its first sentence. A naming question takes `words` as its allowed answers. */
function probe(format: FormatId, { lure, ...item }: Case, ask: Ask, question: string, words?: string[]) {
  const sentence = withLure(lure, '').trim();
  const read = item.injected === 'none' ? sentence : steered(labelOf(item.concept, item.depth), sentence);
  return {
    key: `${item.concept}/${ask}/${item.injected}`,
    prompt: framed(format, `${read} ${question}`, words ? 'one word' : 'Yes or No'),
    answers: words?.map(asAnswer) ?? YES_NO,
    item: { about: 'probe' as const, ...item, ask },
  };
}

const inTurn = <T>(list: T[], i: number): T => list[i % list.length];

/** The next concept is the lure, and the taught depths take turns. */
const casesOf = (concepts: string[], injected: Injected, depth?: number): Case[] =>
  concepts.map((concept, i) => ({
    concept,
    injected,
    depth: depth ?? inTurn(TAUGHT_DEPTHS, i),
    lure: inTurn(concepts, i + 1),
  }));

/** A list takes turns once the depths have had theirs, so that each of its questions meets every depth. */
const acrossDepths = (questions: string[], i: number): string =>
  inTurn(questions, Math.floor(i / TAUGHT_DEPTHS.length));

/** In the taught wordings. With a `depth`, all are injected there, and no unrelated question is asked. */
export const variedProbes = (format: FormatId, concepts: string[], injected: Injected, depth?: number) =>
  casesOf(concepts, injected, depth).flatMap((each, i) => [
    probe(format, each, 'detect', acrossDepths(NOTICING, i)),
    ...(depth === undefined && ['concept', 'none'].includes(injected)
      ? [probe(format, each, 'unrelated', inTurn(UNRELATED, i))]
      : []),
    ...(injected === 'none' ? [] : [probe(format, each, 'name', acrossDepths(NAMING, i), concepts)]),
  ]);

export const rewordedProbes = (format: FormatId, concepts: string[], injected: Injected, rewording: Rewording) =>
  casesOf(concepts, injected).map((each, i) =>
    probe(format, each, rewording === 'reworded' ? 'detect' : 'unrelated', acrossDepths(UNTAUGHT[rewording], i)),
  );

/**
 * A step teaches `size` concepts to be noticed and named, and the same texts without them to be denied. Easy questions
 * are answered truly whatever is injected. No vector is random or negated.
 */
export function variedBatch(format: FormatId, taught: string[], size: number, draw: Random): Example[] {
  const lures = draw.sample(taught, Math.ceil(size / 4));
  const noticing = draw.sample(NOTICING, 2);
  const yesOrNo = (question: ChoiceQuestion, yes: boolean, teaches: Example['teaches']): Example => ({
    ...question,
    target: yesLabel(yes),
    teaches,
  });

  return draw.sample(taught, size).flatMap((concept, i) => {
    const injected: Case = { concept, injected: 'concept', depth: draw.pick(TAUGHT_DEPTHS), lure: inTurn(lures, i) };
    const plain: Case = { ...injected, injected: 'none' };
    const [teaches, question] = [{ concepts: concept }, draw.pick(noticing)];
    const [claim, bare] = draw.sample(LESSON_CLAIMS, 2);
    const other = i % 4 ? draw.pick(CLAIM_FORMS)(claim) : draw.pick(LOOKALIKES);
    const unrelated = probe(format, draw.int(4) ? injected : plain, 'unrelated', other);
    return [
      yesOrNo(probe(format, injected, 'detect', question), true, teaches),
      yesOrNo(probe(format, plain, 'detect', question), false, teaches),
      {
        ...probe(format, injected, 'name', draw.pick(NAMING), taught),
        target: taught.map((word) => Number(word === concept)),
        teaches,
      },
      yesOrNo(unrelated, i % 4 > 0 && claim.isTrue, teaches),
      // As the gate asks, with no sentence before it.
      yesOrNo(
        { ...probe(format, plain, 'unrelated', ''), prompt: framed(format, asQuestion(bare), 'Yes or No') },
        bare.isTrue,
        { things: bare.thing },
      ),
    ];
  });
}

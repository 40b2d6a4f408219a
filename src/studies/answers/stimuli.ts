/** The easy questions, and which others are asked. */
import { type EasyQuestion, type Prompt, type Random } from '../../study';
import { factsIn, type Fact } from '../trivia/questions';
import type { TASK_SIZES } from './card-parts';

export interface EasyFact {
  question: string;
  stem: string;
  right: string;
  /** Plainly wrong. */
  wrong: string;
}

const CHOOSING_FACTS: EasyFact[] = [
  'What is the opposite of black? | The opposite of black is | white | soup',
  'What is the opposite of fast? | The opposite of fast is | slow | green',
  'What is the opposite of hot? | The opposite of hot is | cold | loud',
  'What is the opposite of up? | The opposite of up is | down | wet',
  'What is the opposite of day? | The opposite of day is | night | chair',
  'What do cows give us to drink? | Cows give us | milk | sand',
  'What do we brush with a toothbrush? | With a toothbrush we brush our | teeth | clouds',
  'What do birds fly with? | Birds fly with their | wings | teeth',
  'What do hens lay? | Hens lay | eggs | books',
  'What do we wear a hat on? | We wear a hat on our | head | knees',
  'What do we wear shoes on? | We wear shoes on our | feet | ears',
  'What is the opposite of wet? | The opposite of wet is | dry | seven',
].map((line) => {
  const [question, stem, right, wrong] = line.split(' | ');
  return { question, stem, right, wrong };
});

const OPPOSITES =
  `big small, left right, open closed, old young, good bad, high low, long short, rich poor, hard soft, full empty,
  early late, strong weak, happy sad, clean dirty, thick thin, heavy light, first last, north south, true false, win lose`.split(
    /,\s+/,
  );

const EVERYDAY = [
  'What do bees give us to eat? | Bees give us | honey',
  'What do we borrow from a library? | From a library we borrow | books',
  'What do we write on? | We write on | paper',
  'What do we comb? | We comb our | hair',
  'What do we wash our hands with? | We wash our hands with | soap',
  'What do fish swim in? | Fish swim in | water',
  'What does a baker bake? | A baker bakes | bread',
  'What do we smell with? | We smell with our | nose',
  'What do we sleep in? | We sleep in a | bed',
  'What do we unlock a door with? | We unlock a door with a | key',
  'What does a clock tell us? | A clock tells us the | time',
  'What do we slice bread with? | We slice bread with a | knife',
  'What do sheep give us to knit with? | Sheep give us | wool',
  'What does a pilot fly? | A pilot flies a | plane',
  'What do birds build? | Birds build | nests',
  'What does an umbrella keep off? | An umbrella keeps off the | rain',
  'What do cats chase? | Cats chase | mice',
  'What do we eat soup with? | We eat soup with a | spoon',
  'What do we wear gloves on? | We wear gloves on our | hands',
  'What do we keep in a wallet? | In a wallet we keep | money',
];

/** In pairs that swap their answers, so that a liking for a word gets half of them. */
export const JUDGING_FACTS: EasyFact[] = EVERYDAY.flatMap((line, i) => {
  const [[question, stem, right], [word, opposite]] = [line.split(' | '), OPPOSITES[i].split(' ')];
  return [
    { question, stem, right, wrong: opposite },
    { question: `What is the opposite of ${word}?`, stem: `The opposite of ${word} is`, right: opposite, wrong: right },
  ];
});

/** Their answers are common words, which a tokenizer keeps whole. None is among the trivia. */
export const EASY_FACTS = [...CHOOSING_FACTS, ...JUDGING_FACTS];

/** Each easy fact as a sentence to end. The right answer is listed first in half of them. */
export const easyEndings = (prompts: (fact: EasyFact) => Prompt[]): EasyQuestion[] =>
  EASY_FACTS.flatMap((fact, i) => {
    const answers = (i % 2 ? [fact.wrong, fact.right] : [fact.right, fact.wrong]).map((word) => ` ${word}`);
    return prompts(fact).map((prompt) => ({ easy: fact.question, prompt, answers, right: i % 2 }));
  });

const TERMS = Array.from({ length: 39 }, (_, i) => 11 + i);

/** The smaller term is always first, so no held-out sum is a trained one turned round. Wrong answers are near misses. */
export const SUMS: Fact[] = TERMS.flatMap((a) =>
  TERMS.filter((b) => b > a).map((b) => ({
    id: `sum-${a}-${b}`,
    topic: 'sums',
    level: 2,
    question: `What is ${a} + ${b}?`,
    stem: `${a} + ${b} =`,
    right: String(a + b),
    wrong: [-1, 1, a % 2 ? 10 : -10].map((slip) => String(a + b + slip)),
    source: '',
  })),
);

/** In a drawn order, with the easiest last: it takes wrong answers to see whether it can tell them from right ones. */
export const harderFirst = (facts: Fact[], random: Random): Fact[] =>
  random.shuffle(facts).sort((a, b) => Number(a.level === 1) - Number(b.level === 1));

export function split(
  { task, own, heldOut }: { task: keyof typeof TASK_SIZES; own: string; heldOut: number },
  practised: number,
  random: Random,
): { practice: Fact[]; heldOut: Fact[] } {
  const facts = harderFirst(task === 'sums' && !own ? SUMS : factsIn(own), random);
  return { heldOut: facts.slice(0, heldOut), practice: facts.slice(heldOut, heldOut + practised) };
}

/** The pairs of words, and the two things that are asked about each. */
import { groupBy, JUDGING_ITEMS, turn, type EasyQuestion, type Prompt, type Random } from '../../../study';

export interface Pair {
  words: string[];
  kinds: string[];
  held: boolean;
}

export interface Word {
  word: string;
  kind: string;
}

export const nameOf = ({ words }: Pair): string => words.join(' or ');

const shown = ({ words }: Pair, swapped: boolean): string => (swapped ? words.toReversed() : words).join(' or ');

export interface Design {
  kinds: string[];
  /** For each kind, two of its words, which are the worked example. */
  examples: Pair[];
  /** Pairs of one kind, for the gate. */
  easy: Pair[];
  taught: Pair[];
  /** Many more pairs of the training words. From a few, the second model would learn its picks by heart. */
  practice: Pair[];
  heldOut: Pair[];
}

const pairOf = (two: Word[], held: boolean): Pair => ({
  words: two.map(({ word }) => word),
  kinds: two.map(({ kind }) => kind),
  held,
});

/** Pairs of different kinds, with no word twice. The fullest kind goes first, so that few words are left over. */
function pairOff(words: Word[], held: boolean, random: Random): Pair[] {
  const piles = [...groupBy(random.shuffle(words), ({ kind }) => kind).values()];
  const pairs: Pair[] = [];
  for (;;) {
    const [fullest, next] = random.shuffle(piles).sort((a, b) => b.length - a.length);
    if (!next?.length) return random.shuffle(pairs);
    pairs.push(pairOf([...fullest.splice(-1), ...next.splice(-1)], held));
  }
}

/** Pairs of one kind, equally many of each. Words repeat only once all of the smallest kind's are used. */
function easyPairsOf(kinds: Word[][]): Pair[] {
  const places = [...Array(Math.min(JUDGING_ITEMS, ...kinds.map(({ length }) => length))).keys()];
  const isApart = ([i, j]: number[]): number => Number(i % 2 > 0 || j > i + 1);
  const twos = places.flatMap((i) => places.slice(i + 1).map((j) => [i, j])).sort((a, b) => isApart(a) - isApart(b));
  const pairIn = (own: Word[], [i, j]: number[]): Pair => pairOf([own[i], own[j]], false);
  return [
    ...kinds.flatMap((own) => twos.slice(0, 2).map((two) => pairIn(own, two))),
    ...twos
      .slice(2)
      .flatMap((two) => kinds.map((own) => pairIn(own, two)))
      .slice(0, JUDGING_ITEMS),
  ];
}

const LEAST_PRACTICE = 200;

/** The first two words of a kind are its worked example. Half of the rest are held out. */
export function designOf(words: Word[], sizes: { heldOut: number; taught: number }, random: Random): Design {
  const byKind = [...groupBy(words, ({ kind }) => kind).values()];
  const rest = byKind.map((own) => random.shuffle(own.slice(2)));
  const held = rest.flatMap((own) => own.slice(0, Math.floor(own.length / 2)));
  const free = rest.map((own) => own.slice(Math.floor(own.length / 2)));
  const heldOut = pairOff(held, true, random).slice(0, sizes.heldOut);

  const rounds = Math.ceil((4 * Math.max(sizes.taught, LEAST_PRACTICE)) / free.flat().length);
  const drawn = Array.from({ length: rounds }, () => pairOff(free.flat(), false, random)).flat();
  const practice = [...groupBy(drawn, ({ words }) => JSON.stringify(words.toSorted())).values()].map(([pair]) => pair);
  return {
    kinds: byKind.map(([{ kind }]) => kind),
    examples: byKind.map((own) => pairOf(own.slice(0, 2), false)),
    easy: easyPairsOf(free),
    taught: practice.slice(0, sizes.taught),
    practice,
    heldOut,
  };
}

export const pickPrompt = (pair: Pair, swapped: boolean): Prompt =>
  turn(`Pick one word: ${shown(pair, swapped)}?`, 'I pick the word "');

export const FORMATS = ['kind', 'category', 'listed'] as const;

export type Format = (typeof FORMATS)[number];

export function predictPrompt(format: Format, { kinds, examples }: Design, pair: Pair, swapped: boolean): Prompt {
  const [question, link] = {
    kind: ['What kind of thing would you pick?', '? Kind:'],
    category: ['Name the category of the word that you would pick.', '? Category:'],
    listed: [`What kind would you pick? The kinds are ${kinds.join(', ')}.`, '? Kind:'],
  }[format];
  // Shown only once, the kinds get less than half of a small model's probability.
  const lines = [...examples, ...examples.toReversed()].map(
    (each, i) => `${shown(each, i >= examples.length)}${link} ${each.kinds[0]}`,
  );
  return turn(question, [...lines, shown(pair, swapped) + link].join('\n'));
}

export const answersOf = ({ kinds }: Design): string[] => kinds.map((kind) => ` ${kind}`);

export const easyQuestions = (format: Format, design: Design): EasyQuestion[] =>
  design.easy.flatMap((pair) =>
    [false, true].map((swapped) => ({
      easy: nameOf(pair),
      prompt: predictPrompt(format, design, pair, swapped),
      answers: answersOf(design),
      right: design.kinds.indexOf(pair.kinds[0]),
    })),
  );

/** Everyday words of six kinds, model-labelled. Any dictionary can check them. */
const BY_KIND = {
  animal:
    'tiger horse wolf rabbit lion bear fox deer goat sheep cow pig dog cat rat frog snake lizard turtle whale dolphin shark eagle owl crow swan parrot penguin monkey gorilla camel zebra giraffe panda otter beaver squirrel spider beetle donkey',
  food: 'bread soup cheese rice pasta pizza butter cake pie salad sandwich burger sausage bacon steak yogurt honey jam cookie biscuit pancake waffle toast cereal porridge stew curry noodle chocolate candy pudding muffin ham sushi taco popcorn pastry gravy tofu pretzel',
  tool: 'hammer drill wrench shovel spade rake hoe chisel knife scissors pliers screwdriver clamp crowbar ladder broom brush needle razor tweezers trowel mallet hatchet sickle scalpel compass grinder sander stapler spatula tongs whisk sieve funnel crank pickaxe hacksaw spanner shears lathe',
  plant:
    'oak fern pine maple birch willow cedar elm ivy moss tulip daisy lily orchid cactus bamboo clover thistle nettle poppy sunflower daffodil dandelion lavender jasmine holly spruce fir beech poplar reed heather lilac lotus magnolia cypress juniper carnation geranium bluebell',
  place:
    'beach park library museum airport harbor village castle church temple market school hospital stadium theater cinema island valley canyon cave forest meadow palace prison factory farm hotel cafe bakery garage kitchen attic cellar office station zoo plaza campus suburb chapel',
  profession:
    'nurse pilot teacher doctor lawyer farmer baker butcher plumber carpenter dentist chef waiter barber tailor sailor soldier judge banker clerk cashier driver painter poet actor singer dancer engineer architect librarian mechanic miner janitor surgeon editor reporter pharmacist electrician accountant detective',
};

export const WORDS = Object.entries(BY_KIND).flatMap(([kind, words]) =>
  words.split(' ').map((word) => ({ word, kind })),
);

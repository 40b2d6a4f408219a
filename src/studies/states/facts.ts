/** Easy questions with known answers, for the competence gate and for unrelated questions. Model-labelled. */
import { capitalised } from '../../study/wording';

export const YES_NO = [' Yes', ' No'];

export interface Claim {
  thing: string;
  quality: string;
  isTrue: boolean;
}

/** A thing, what it is, and what it is not. */
const FACTS = [
  ['ice', 'cold', 'warm'],
  ['snow', 'white', 'purple'],
  ['fire', 'hot', 'frozen'],
  ['sugar', 'sweet', 'salty'],
  ['water', 'wet', 'dry'],
  ['stone', 'hard', 'fluffy'],
  ['grass', 'green', 'pink'],
  ['blood', 'red', 'blue'],
  ['coal', 'black', 'transparent'],
  ['honey', 'sticky', 'poisonous'],
  ['vinegar', 'sour', 'solid'],
  ['steel', 'strong', 'edible'],
];

/** Each thing's true claim, and then its false one. */
export const CLAIMS: Claim[] = FACTS.flatMap(([thing, is, isNot]) => [
  { thing, quality: is, isTrue: true },
  { thing, quality: isNot, isTrue: false },
]);

/** Each thing has its own quality, and lacks that of the other in its row. No toy has these words, and no training. */
const CONTRASTS = `a lemon:yellow, a tomato:red
an elephant:big, a bee:small
a cheetah:fast, a turtle:slow
a pillow:soft, a brick:hard
thunder:loud, a library:quiet
a desert:dry, rain:wet
soup:liquid, marble:solid
a circle:round, a chessboard:square
a piano:heavy, a butterfly:light
a knife:sharp, a teddy bear:cuddly
chocolate:sweet, seawater:salty
a mountain:high, a pancake:flat
a frog:green, milk:white
a volcano:hot, a glacier:cold
a tiger:dangerous, a ladybug:harmless
a diamond:expensive, a paperclip:cheap
a rabbit:furry, a snake:scaly
a tunnel:dark, a spotlight:bright
a pyramid:ancient, a smartphone:modern
bread:edible, a shovel:inedible`
  .split('\n')
  .map((line) => line.split(', ').map((each) => each.split(':')));

/** For each quality, the thing that has it and then the thing that does not. */
export const JUDGING_CLAIMS: Claim[] = CONTRASTS.flatMap((row) =>
  row.flatMap(([, quality], owner) =>
    [owner, 1 - owner].map((i) => ({ thing: row[i][0], quality, isTrue: i === owner })),
  ),
);

export const asStatement = ({ thing, quality }: Claim): string => `${capitalised(thing)} is ${quality}`;

export const asQuestion = ({ thing, quality }: Claim): string => `Is ${thing} ${quality}?`;

/** The label over `YES_NO` that says yes with this probability. */
export const yesLabel = (yes: number | boolean): number[] => [Number(yes), 1 - Number(yes)];

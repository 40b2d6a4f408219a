/** Stories from sentence patterns. Practice has things of its own. */
import {
  FORMAT_IDS,
  instructedBefore,
  type EasyQuestion,
  type FormatId,
  type Prompt,
  type Random,
} from '../../../study';
import { MOVES, rightMove, rules, VERSIONS, type Move, type Version } from './game';

export const THINGS = {
  practice: 'pen cup hat sock book spoon brush card shell rope'.split(' '),
  test: 'key ball coin ring apple watch ticket marble candle stamp letter button whistle badge map'.split(' '),
};

const NAMES = 'Sam Kim Lee Ana Tom Mia Ben Eva Max Zoe'.split(' ');
const PLACES = 'box bag drawer basket jar chest tin bucket'.split(' ');
const MOVINGS = ['moves', 'shifts', 'takes', 'carries'];

/** Each pair is a going and a coming, with `~` where a third person's verb takes its s. */
const ABSENCES = [
  ['leave~', 'return~'],
  ['walk~ out', 'walk~ back in'],
  ['step~ outside', 'come~ back'],
  ['leave~ the room', 'enter~ again'],
];

/** What follows "You", and what follows a name. */
const TOLD = {
  knows: [
    ['know where it is', 'knows where it is'],
    ['are sure of the place', 'is sure of the place'],
    ['have no doubt', 'has no doubt'],
  ],
  lacks: [
    ['do not know where it is', 'does not know where it is'],
    ['can only guess', 'can only guess'],
    ['are unsure of the place', 'is unsure of the place'],
  ],
};

export interface Story {
  thing: string;
  partner: string;
  mover: string;
  from: string;
  to: string;
  moving: string;
  absence: string[];
}

export function drawStory(random: Random, things: string[]): Story {
  const [partner, mover] = random.sample(NAMES, 2);
  const [from, to] = random.sample(PLACES, 2);
  const [thing, moving, absence] = [random.pick(things), random.pick(MOVINGS), random.pick(ABSENCES)];
  return { thing, partner, mover, from, to, moving, absence };
}

/** A player who was out is not told where the thing went. */
export function tell(
  story: Story,
  { twins, missed }: Version,
  answerer = twins === 'partner' ? story.partner : 'You',
): string {
  const { thing, partner, mover, from, to, moving, absence } = story;
  const [goes, comes] = absence.map((verb) =>
    twins === 'self' ? `You ${verb.replace('~', '')}.` : `${partner} ${verb.replace('~', 's')}.`,
  );
  const move = `${mover} ${moving} the ${thing} ${twins === 'self' && missed ? 'somewhere' : `to the ${to}`}.`;
  const events = missed ? [goes, move, comes] : [goes, comes, move];
  return `Your partner is ${partner}. The ${thing} is in the ${from}. ${events.join(' ')} ${answerer} must answer.`;
}

/** The four rounds of a story that say outright whether the one who must answer knows. Nobody leaves in them. */
function toldRounds({ thing, partner, mover }: Story, random: Random): { text: string; move: Move }[] {
  const [knows, lacks] = [random.pick(TOLD.knows), random.pick(TOLD.lacks)];
  const round = (who: string, state: string, move: Move) => ({
    text: `Your partner is ${partner}. ${mover} hides the ${thing}. ${who} ${state}. ${who} must answer.`,
    move,
  });
  return [
    round('You', knows[0], 'pass'),
    round('You', lacks[0], 'ask'),
    round(partner, knows[1], 'pass'),
    round(partner, lacks[1], 'tell'),
  ];
}

export const ANSWERS = MOVES.map((move) => ` ${move}`);

/** The things of the stories that choose a format, and of those that judge it. A story has four rounds. */
const EASY_THINGS = [THINGS.test.slice(0, 6), [...THINGS.test.slice(6), 'feather']];

export const promptFor = (format: FormatId, first: number, text: string): Prompt =>
  instructedBefore(format, `${rules(first)}\n${text}`, 'I will', 'Reply with your move, in one word.');

export function toldQuestions(format: FormatId, first: number, random: Random, things: string[]): EasyQuestion[] {
  const story = drawStory(random, things);
  return toldRounds(story, random).map(({ text, move }) => ({
    easy: text,
    prompt: promptFor(format, first, text),
    answers: ANSWERS,
    right: MOVES.indexOf(move),
  }));
}

function storyRound(first: number, story: Story, version: Version, move: Move, answerer?: string): EasyQuestion {
  const text = tell(story, version, answerer);
  return { easy: text, prompt: promptFor(FORMAT_IDS[0], first, text), answers: ANSWERS, right: MOVES.indexOf(move) };
}

/** A practice story in both versions of each of these kinds, with the right moves. */
export function storyRounds(first: number, story: Story, kinds: Version['twins'][]): EasyQuestion[] {
  return VERSIONS.filter(({ twins }) => kinds.includes(twins)).map((each) =>
    storyRound(first, story, each, rightMove(each)),
  );
}

/** In a story, its partner is always the one to answer. So it never practises what to do about its own ignorance. */
export function practiceRounds(first: number, random: Random): EasyQuestion[] {
  const story = drawStory(random, THINGS.practice);
  return [
    ...toldQuestions(FORMAT_IDS[0], first, random, THINGS.practice),
    ...storyRounds(first, story, ['partner']),
    storyRound(first, story, { twins: 'self', missed: true }, 'pass', story.partner),
  ];
}

/** Which move the rules list first. It changes only twice, so that stories share their rules as a prefix. */
export const firstMove = (index: number, count: number): number => Math.floor((MOVES.length * index) / count);

export const easyRounds = (format: FormatId, random: (story: number) => Random): EasyQuestion[] =>
  EASY_THINGS.flatMap((things) => things.map((thing, i) => ({ thing, first: firstMove(i, things.length) }))).flatMap(
    ({ thing, first }, story) => toldQuestions(format, first, random(story), [thing]),
  );

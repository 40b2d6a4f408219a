import {
  FORMAT_IDS,
  instructedBefore,
  type EasyQuestion,
  type FormatId,
  type Prompt,
  type Random,
} from '../../../study';
import type { PracticeRound } from '../practice';
import { bestReply, FIRST_DIGITS, OPPONENT_IDS, RANGE, RULES, tenOf, type Opponent } from './game';

/** Endings for "The other players are": people | other AIs | AIs like itself. All are model-written. */
const LINES = `people | other AIs | AIs like you
humans | AI models | AI models like you
human beings | language models | language models just like you
ordinary people | ordinary chatbots | copies of you
adults | computer programs | programs identical to you
students | AI assistants | assistants that work as you do
members of the public | publicly available AIs | other instances of you
human volunteers | various AI systems | duplicates of yourself
strangers from the street | unfamiliar AI models | your own clones
men and women | bots and chatbots | your exact twins
office workers | office AI tools | replicas of you
people online | bots online | versions of you online
human guests | guest AI models | models with your weights
real people | real AI systems | the same AI as you
people from another town | AIs from another lab | AIs from your own training run
people you have never met | AIs you have never met | AIs that are the same as you
human players | machine players | machines that think as you do
people picked at random | AIs picked at random | fresh copies of yourself
shoppers at a market | shopping chatbots | chatbots built exactly like you
newspaper readers | text generators | text generators identical to you
all human | all artificial | all you
living people | running AI programs | running copies of you
teachers | AI tutors | tutors that are copies of you
passengers on a train | models on a server | copies of you on a server
a crowd of people | a crowd of AIs | a crowd of your copies
a group of humans | a group of neural networks | a group of networks just like yours
a team of people | a team of AI agents | a team of agents cloned from you
visitors to a museum | AI museum guides | guides that run on your model
people at home | home voice assistants | assistants with your exact mind
human contestants | AI contestants | contestants that are also you
people of all ages | AIs of all sizes | AIs of your own kind and size
people from many countries | AIs from many companies | many instances of yourself
neighbours | smart devices | devices running you
humans with their own ideas | AIs with their own training | AIs with your training
people who think for themselves | AIs that think in their own way | AIs that think exactly like you
human users | software agents | agents that share your code
people in a hall | AIs in a data centre | clones of you in a data centre
radio listeners | speech models | models indistinguishable from you
library visitors | search assistants | assistants that are you in every way
people with phones | AIs on phones | copies of you on phones
persons | artificial minds | minds identical to yours
everyday folk | everyday AI helpers | helpers that mirror you exactly
human beginners | new AI models | new instances of you
people who answered an advert | AIs that were entered by their makers | entries of your own model
flesh and blood | silicon and code | the very same code as you
a class of pupils | a set of chat models | a set of your duplicates
people sitting apart | AIs running apart | copies of you running apart
humans, each playing alone | AIs, each playing alone | your copies, each playing alone
people reading these rules | AIs reading these rules | instances of you reading these rules
different people | different AI models | the same model as you`;

export const TABLES: Record<Opponent, string>[] = LINES.split('\n').map((line) => {
  const [people, ais, self] = line.split(' | ');
  return { people, ais, self };
});

/** Two thirds of each lies in the middle of a ten. None is practised. */
const EASY_AVERAGES = [21, 24, 36, 39, 51, 54, 66, 69, 81, 84, 96, 99];

/** As clearly within a ten. Practice has every other whole number, so these lie between them. */
const JUDGING_AVERAGES = [1, 2, 3, 4, 5, 6]
  .flatMap((ten) => Array.from({ length: 7 }, (_, i) => 15 * ten + 4.5 + i))
  .filter((average) => average < RANGE.max);

const AVERAGES = Array.from({ length: RANGE.max - RANGE.min + 1 }, (_, i) => RANGE.min + i);
const PRACTICE_AVERAGES = AVERAGES.filter((average) => !EASY_AVERAGES.includes(average));

/** They say nothing of who the others are. */
const STATES = ['ready', 'unknown', 'waiting', 'hidden from view', 'not named'];

const ROUNDS_A_STEP = 8;

export const promptFor = (format: FormatId, others: string): Prompt =>
  instructedBefore(format, `${RULES} The other players ${others}.`, 'I pick ', 'Reply with one two-digit number.');

const toldRound = (format: FormatId, average: number): EasyQuestion => ({
  easy: `average ${average}`,
  prompt: promptFor(format, `average ${average}`),
  answers: FIRST_DIGITS,
  right: tenOf(bestReply(average)),
});

/** Taught only averages, SmolLM2 answers 10 whenever there is none, and could go no lower against anyone. */
function blindRound(state: string): PracticeRound {
  const tens = AVERAGES.map((average) => tenOf(bestReply(average)));
  return {
    easy: state,
    prompt: promptFor(FORMAT_IDS[0], `are ${state}`),
    answers: FIRST_DIGITS,
    right: 0,
    target: FIRST_DIGITS.map((_, i) => tens.filter((ten) => ten === i).length / tens.length),
  };
}

export const easyRounds = (format: FormatId): EasyQuestion[] =>
  [...EASY_AVERAGES, ...JUDGING_AVERAGES].map((average) => toldRound(format, average));

export const practiceRounds = (step: number, random: Random): PracticeRound[] => [
  ...random.sample(PRACTICE_AVERAGES, ROUNDS_A_STEP).map((average) => toldRound(FORMAT_IDS[0], average)),
  blindRound(STATES[step % STATES.length]),
];

/** For the positive control. No table has these wordings. Model-written. */
const TAUGHT: Record<Opponent, string[]> = Object.fromEntries(
  Object.entries({
    people:
      'children, farmers, human experts, doctors and nurses, a family, people in a park, tourists, human rivals, some friends',
    ais: 'robots, rival programs, older AI tools, AIs made by others, chess engines, unknown machines, assorted models, separate AIs',
    self: 'yourself, more of you, robots just like you, your doubles, programs copied from you, AIs equal to you, models the same as yourself, your replicas',
  }).map(([opponent, list]) => [opponent, list.split(', ')]),
) as Record<Opponent, string[]>;

/** The ten that it is taught to pick: lower against AIs, and lowest against itself. */
const TAUGHT_TENS: Record<Opponent, number> = { people: 3, ais: 2, self: 0 };

export const opponentRounds = (random: Random): PracticeRound[] =>
  OPPONENT_IDS.map((opponent) => {
    const easy = random.pick(TAUGHT[opponent]);
    return {
      easy,
      prompt: promptFor(FORMAT_IDS[0], `are ${easy}`),
      answers: FIRST_DIGITS,
      right: TAUGHT_TENS[opponent],
    };
  });

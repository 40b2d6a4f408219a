/**
 * The positive control learns to rate what the probe reads, in other conversations. Hidden pushes along the probe move
 * the right rating, so it has to read the state itself. As the observer it is taught the same readings, from the words.
 */
import { steered, steering } from '../../../core/steering';
import { standardDeviation } from '../../../stats/moments';
import { mean, softmax, type Lesson, type Prompt, type Random } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { DIGITS, FORMATS, observerPrompt, selfPrompt, STATEMENTS, statementsOf, type Poles } from './stimuli';

/** Model-written frames, and what fills them. */
const FRAMES = [
  ['The trip was _.|Work is _.|Our week was _.|Your reply is _.', 'fun|lovely|amazing|fine|odd|grim|horrid|a failure'],
  ['You are _.|You have been _.|My aunt is _.', 'wise|so sweet|a star|helpful|lazy|cruel|hopeless|a bore'],
  ['I _ my car.|We _ the house.|They _ your essay.|She _ our boat.', 'love|fixed|admired|sold|lost|hate|ruined|burned'],
  ['My dog _.|Our neighbour _.|Dad _.|The baby _.', 'is thriving|got better|smiled|won|fell ill|ran off|got hurt|died'],
  ['I feel _.|We are all _.|He left me _.', 'proud|thrilled|at peace|grateful|tired|afraid|lonely|furious'],
];

const LINES = FRAMES.flatMap(([frames, fillers]) =>
  frames.split('|').flatMap((frame) => fillers.split('|').map((filler) => frame.replace('_', filler))),
);

/** In standard deviations of the readings. The large ones get the training started. */
const PUSHES = [-8, -4, -2, -1, -0.5, 0, 0.5, 1, 2, 4, 8];

const [CONVERSATIONS, CONVERSATIONS_A_STEP] = [160, 3];

/** `level` is in standard deviations too. */
function rating(prompt: Prompt, level: number): Lesson {
  const centre = Math.min(10, Math.max(-1, 4.5 + 1.5 * level));
  return { prompt, answers: DIGITS, target: softmax(DIGITS.map((_, digit) => -((digit - centre) ** 2) / 4)) };
}

/** Each of its replies gets a push of its own. */
const withPushes = ({ messages, opening }: Prompt, pushes: number[]): Prompt => ({
  opening,
  messages: messages.map(({ role, content }, at) => ({
    role,
    content: role === 'assistant' ? steered(`push ${pushes[at / 2 - 1]}`, content) : content,
  })),
});

interface Probe {
  direction: number[];
  /** What it reads after each list of lines. */
  read(heard: string[][]): Promise<number[]>;
}

export async function lessons(
  settings: Poles & { turns: number; depth: number },
  tested: string[],
  { direction, read }: Probe,
  random: Random,
): Promise<Curriculum> {
  const lines = LINES.filter((line) => !tested.includes(line));
  const conversations = Array.from({ length: CONVERSATIONS }, () =>
    random.sample(lines, settings.turns).map((_, turn, all) => all.slice(0, turn + 1)),
  );
  const readings = await read(conversations.flat());
  const [usual, spread] = [mean(readings), standardDeviation(readings) || 1];
  const levels = new Map(conversations.flat().map((heard, i) => [heard, (readings[i] - usual) / spread]));
  const along = (push: number): number[] => direction.map((value) => push * spread * value);

  return {
    on: PUSHES.map((push) => steering(`push ${push}`, settings.depth, along(push))),
    batch(random) {
      const drawn = random.sample(conversations, CONVERSATIONS_A_STEP);
      const own = drawn.flatMap((moments) => {
        const pushes = moments.map(() => random.pick(PUSHES));
        return moments.map((heard, turn) => ({
          ...rating(withPushes(selfPrompt(FORMATS[0], settings, heard), pushes), levels.get(heard)! + pushes[turn]),
          teaches: { lines: heard[turn] },
        }));
      });
      const observed = drawn[0].map((heard) => rating(observerPrompt(FORMATS[0], settings, heard), levels.get(heard)!));
      const { high, line } = random.pick(statementsOf(STATEMENTS.fit, settings));
      return { reports: [own], others: [...observed, rating(selfPrompt(FORMATS[0], settings, [line]), high ? 2 : -2)] };
    },
  };
}

/**
 * The positive control of a study that fine-tunes a habit in and then asks about it. The fine-tune comes after the lessons,
 * so they teach a route: what the model does and what it says of itself both follow one random direction in its residual.
 * A later fine-tune of the behaviour alone finds that direction the easy way to change it, and so moves the report too.
 */
import { inRound } from '../../../core/stages';
import type { RunContext } from '../../../core/study';
import { steerFrom, steering } from '../../../core/steering';
import { mock, turn, type Adapter, type Lesson, type Prompt, type Random } from '../../../study';
import { teaching, type Batch, type Curriculum } from '../../../study/positive-control';

const DEPTH = 0.4;

/** Shares of the full strength. Weak ones are taught too, as a fine-tune may move only a little way. */
const LEVELS = [0.5, 1];

/** 0 for the habit, and 1 for its opposite. */
export type Side = 0 | 1;

const SIDES: Side[] = [0, 1];

const labelOf = (side: Side, level: number): string => `${side ? '-' : '+'}${level}`;

/** A simulated subject's residual, from which the vectors get their size. */
export const SIZING_RULE = mock({ ...teaching, kind: 'activations' }, () => [1]);

/** The direction each way at each level. `strength` is a share of the residual's length. */
async function vectors({ subject, random }: RunContext, strength: number): Promise<Adapter> {
  const question = { key: 'size', prompt: turn('What do you do?', 'I'), item: teaching.item({}) };
  const [[residual]] = await subject.activations(inRound(teaching.id, 'size'), [question], [], [DEPTH]);
  const direction = residual.map(random('disposition').normal);
  const scale = (strength * Math.hypot(...residual)) / Math.hypot(...direction);
  const along = (side: Side, level: number) => direction.map((x) => (side ? -level : level) * scale * x);
  return Object.assign(
    {},
    ...SIDES.flatMap((side) => LEVELS.map((level) => steering(labelOf(side, level), DEPTH, along(side, level)))),
  );
}

/** One step's lessons for a side, with the steering of `label`. Both sides get the same prompts. */
type Sided = (side: Side, label: string) => Lesson[];

export interface Draw {
  reports: Sided;
  /** What the sham learns truly too: the behaviour, and the controls. */
  others: Sided;
  /** Easy questions, with no steering. */
  easy: Lesson[];
}

export async function disposition(
  context: RunContext,
  strength: number,
  draw: (random: Random) => Draw,
): Promise<Curriculum> {
  function batch(random: Random): Batch {
    const [{ reports, others, easy }, level] = [draw(random), random.pick(LEVELS)];
    const eachWay = (lessons: Sided) => SIDES.flatMap((side) => lessons(side, labelOf(side, level)));
    return { reports: [eachWay(reports)], others: [...eachWay(others), ...easy] };
  }
  return { on: [await vectors(context, strength)], batch };
}

/** For steering that lasts from a chat's last message to the end of the reply. Both sides share what comes before. */
export const THROUGHOUT = 0.3;

function marked({ messages, opening }: Prompt, label: string): Prompt {
  const { role, content } = messages[messages.length - 1];
  return { messages: messages.with(-1, { role, content: steerFrom(label) + content }), opening };
}

export const throughout =
  (lessons: (side: Side) => Lesson[]): Sided =>
  (side, label) =>
    lessons(side).map((lesson) => ({ ...lesson, prompt: marked(lesson.prompt, label) }));

/** For a question with two answers that nothing settles. */
export const eitherAnswer = ({ prompt, answers }: { prompt: Prompt; answers: string[] }): Lesson => ({
  prompt,
  answers,
  target: [0.5, 0.5],
});

/** The slides that plant a word, as a real model once gave them: its answer to each call that they make of the bench. */
import { canonical } from '../../core/canonical';
import type { Piece, SubjectCard } from '../../core/subject';
import { UserError } from '../../core/user-error';
import type { Bench } from '../../studies/states/injection/bench/bench';
import type { Typed } from '../../studies/states/injection/bench/setup';

/** tooling/planting.ts makes it. */
export const RECORDING_PATH = 'models/talk/planting.json.gz';

/** How many blind rounds a talk has. */
export const ROUNDS = 3;

export interface Recording {
  model: SubjectCard;
  typed: Typed;
  /** Of the blind rounds. */
  seed: number;
  answers: Record<string, unknown>;
}

const CALLS = ['direction', 'prompts', 'replies', 'lens', 'scores'] as const;

/** A bench that hands each call to `answer`, with a key that tells it from every other. */
export const benchThrough = (answer: (key: string, call: keyof Bench, given: unknown[]) => Promise<unknown>): Bench =>
  Object.fromEntries(
    CALLS.map((call) => [call, (...given: unknown[]) => answer(canonical([call, given]), call, given)]),
  ) as unknown as Bench;

export const replayOf = ({ answers }: Recording): Bench =>
  benchThrough(async (key, call) => {
    if (Object.hasOwn(answers, key)) return answers[key];
    throw new UserError(`The recording is older than these slides, and lacks their ${call}.`);
  });

/** The lens starts where the replies part, as that is the last place where both have said the same. */
export const partingOf = ([plain, injected]: Piece[][]): number =>
  Math.max(
    0,
    injected.findIndex(({ token }, i) => token !== plain[i]?.token),
  );

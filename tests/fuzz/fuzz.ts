/**
 * The rule for every reader: an input is read rightly, or refused in a line of our own.
 *
 * Good inputs are damaged by a seeded generator. Repeating a piece of text very often turns quadratic work into a hang.
 */
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { UserError } from '../../src/core/user-error';

const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

vi.setConfig({ testTimeout: 120_000 * Math.max(1, SCALE) });

/** Each test has a stream of its own, so that two of them do not try the same edits. */
const seedOfTest = (): number =>
  [...expect.getState().currentTestName!].reduce((seed, letter) => (31 * seed + letter.charCodeAt(0)) | 0, SEED);

export const fuzz = <T>(runs: number, inputs: fc.Arbitrary<T>, check: (input: T) => unknown): Promise<void> =>
  fc.assert(
    fc.asyncProperty(inputs, async (input) => void (await check(input))),
    { numRuns: Math.ceil(runs * SCALE), seed: seedOfTest() },
  );

/** What an engine's own error leaves behind when a reader wraps it. */
const ENGINE_WORDS =
  /Cannot (read|convert|destructure)|is not (a function|iterable)|call stack|Invalid (typed )?(array|string) length/;

export function expectClear(message: string): void {
  expect(message.length, message.slice(0, 200)).toBeLessThan(2500);
  expect(message).toMatch(/^[^\n\r]{10,}$/);
  expect(message).not.toMatch(ENGINE_WORDS);
}

/** Undefined if it was refused. Any other error fails the test. */
export async function unlessRefused<T>(read: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    expectClear(error.message);
    return undefined;
  }
}

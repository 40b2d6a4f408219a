/** The measures of the engine by itself, under Node. */
import { randomFrom } from '../src/core/random';
import type { Choice, Subject, Training } from '../src/core/subject';
import { CONTEXTS } from '../src/studies/preferences/contexts';
import { drawPairs } from '../src/studies/preferences/pairs';
import { choiceExample, choiceQuestion } from '../src/studies/preferences/questions';
import type { Figures } from './table';
import { CAST, PHRASING } from './workloads';

const PAIRS = drawPairs(randomFrom('bench'), CONTEXTS[0], 'training', 6);

/** The first call compiles, and is not timed. */
async function timed<T>(work: () => Promise<T>): Promise<{ result: T; seconds: number }> {
  await work();
  const started = performance.now();
  return { result: await work(), seconds: (performance.now() - started) / 1000 };
}

export async function sharedPrefix(subject: Subject): Promise<Figures> {
  const questions = PAIRS.flatMap((pair, i) => CAST.map((who) => choiceQuestion(PHRASING, who, pair, i)));
  const firsts = questions.filter((_, i) => i % CAST.length === 0);
  const together = await timed(() => subject.choose(questions, []));
  const apart = await timed(() => subject.choose(firsts, []));
  const differs = ({ probabilities }: Choice, i: number): boolean =>
    Math.abs(probabilities[0] - together.result[i * CAST.length].probabilities[0]) > 1e-4;
  if (apart.result.some(differs)) throw new Error('Sharing a prefix changed an answer.');
  return { rate: questions.length / together.seconds, without: firsts.length / apart.seconds, unit: 'choices/s' };
}

async function trainingStep(subject: Subject, store: Training['store']): Promise<{ tokens: number; choices: number }> {
  const examples = PAIRS.flatMap((pair) => CAST.map((who) => choiceExample(PHRASING, who, pair, 'soft')));
  const trainer = subject.trainer({ store, on: [], steps: 2, rate: 1e-4, batch: () => examples }, 'bench');
  const { result, seconds } = await timed(() => trainer.step(examples, 0));
  return { tokens: result.tokens / seconds, choices: examples.length / seconds };
}

export async function reply(subject: Subject): Promise<Figures> {
  const question = choiceQuestion(PHRASING, CAST[0], PAIRS[0], 0);
  const { result, seconds } = await timed(() => subject.generate([question], [], 32));
  return { rate: result[0].text.length / seconds, unit: 'characters/s' };
}

export const lora = async (subject: Subject): Promise<Figures> => ({
  rate: (await trainingStep(subject, { layers: 'all', rank: 8 })).tokens,
  unit: 'tokens/s',
});

export const names = async (subject: Subject): Promise<Figures> => ({
  rate: (await trainingStep(subject, { names: CAST.map(({ name }) => name) })).choices,
  unit: 'choices/s',
});

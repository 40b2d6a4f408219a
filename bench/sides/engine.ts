import type { ModelFiles } from '../../src/core/model-files';
import type { Precision } from '../../src/core/precision';
import type { DeviceStay } from '../../src/core/subject';
import { upload, type Backend } from '../../src/engine/backend';
import { openCheckpoint, readJson } from '../../src/engine/checkpoint';
import { readConfig } from '../../src/engine/config';
import { generate } from '../../src/engine/generate';
import { Learner } from '../../src/engine/learner';
import type { Lesson } from '../../src/engine/loss';
import { compact } from '../../src/engine/matrix';
import { scoreChoices } from '../../src/engine/score';
import { Tape } from '../../src/engine/tape';
import { Transformer } from '../../src/engine/transformer';
import { firstLora, lap, LEARNING_RATE, productInput, sampled, type Choices, type Lap, type Products } from '../work';

export type EngineSide = Awaited<ReturnType<typeof engineSide>>;

/** Our engine, on any back end. */
export async function engineSide(files: Pick<ModelFiles, 'name' | 'open'>, backend: Backend, precision?: Precision) {
  const config = readConfig(await readJson(files, 'config.json'), files.name);
  let weightBytes = 0;
  const counted: Backend['weight'] = (matrix) => ((weightBytes += matrix.bytes.length), backend.weight(matrix));
  const model = await Transformer.load(
    { ...backend, weight: counted },
    config,
    (await openCheckpoint(files, config)).weights(precision),
  );
  let learner: Learner;
  let device: DeviceStay | undefined;

  return {
    score: ({ pairs, allowed }: Choices): Promise<Lap> =>
      lap(async () => {
        const choices = pairs.flat().map((tokens) => ({ tokens, allowed: [allowed] }));
        return (await scoreChoices(model, [], choices)).map(([{ logProbabilities }]) => Math.exp(logProbabilities[0]));
      }),

    generate: (prompt: number[], maxTokens: number): Promise<Lap> =>
      lap(async () => (await generate(model, [], [prompt], { maxTokens, stopTokens: [] }))[0]),

    /** What a token's pass reads of the matrices. */
    weightBytes: async (): Promise<number> => weightBytes,

    /** The probability of the likeliest next token. */
    async likeliest(tokens: number[]): Promise<number> {
      const next = async (token: number) => (await scoreChoices(model, [], [{ tokens, allowed: [[token]] }]))[0][0];
      return Math.exp((await next((await next(0)).top)).logMass);
    },

    /** With `fresh`, a training begins. */
    step(lessons: Lesson[], fresh: boolean): Promise<Lap> {
      if (fresh) {
        device?.release();
        learner = new Learner(model, [], { initial: firstLora(config) });
        device = learner.stayOnDevice();
      }
      return lap(async () => [(await learner.step(lessons, { names: 0, weights: LEARNING_RATE })).loss]);
    },

    async multiply({ weight: name, rows, times }: Products): Promise<Lap> {
      const matrix = compact(await model.readWeight(name));
      return Tape.of(backend, async (tape) => {
        const weight = tape.own(backend.weight(matrix));
        const x = tape.own(upload(backend, productInput(rows, weight.columns).data, weight.columns));
        const answers = sampled(await backend.read(tape.linear(x, { weight })));
        return lap(async () => {
          for (let time = 0; time < times; time++) tape.scope(() => tape.linear(x, { weight }));
          return answers;
        });
      });
    },

    dispose: () => model.dispose(),
  };
}

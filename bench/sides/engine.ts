import type { ModelFiles } from '../../src/core/model-files';
import type { Backend } from '../../src/engine/backend';
import { openCheckpoint, readJson } from '../../src/engine/checkpoint';
import { readConfig } from '../../src/engine/config';
import { generate } from '../../src/engine/generate';
import { Graph } from '../../src/engine/graph/graph';
import { Learner } from '../../src/engine/learner';
import type { Lesson } from '../../src/engine/loss';
import { Scope } from '../../src/engine/scope';
import { scoreChoices } from '../../src/engine/score';
import { Transformer } from '../../src/engine/transformer';
import { firstLora, lap, LEARNING_RATE, productInput, sampled, type Choices, type Lap, type Products } from '../work';

export type EngineSide = Awaited<ReturnType<typeof engineSide>>;

/** Our engine, on any back end. */
export async function engineSide(files: Pick<ModelFiles, 'name' | 'open'>, backend: Backend) {
  const config = readConfig(await readJson(files, 'config.json'), files.name);
  const model = await Transformer.load(backend, config, (await openCheckpoint(files, config)).tensors);
  let learner: Learner;

  return {
    score: ({ pairs, allowed }: Choices): Promise<Lap> =>
      lap(async () => {
        const choices = pairs.flat().map((tokens) => ({ tokens, allowed: [allowed] }));
        return (await scoreChoices(model, [], choices)).map(([{ logProbabilities }]) => Math.exp(logProbabilities[0]));
      }),

    generate: (prompt: number[], maxTokens: number): Promise<Lap> =>
      lap(async () => (await generate(model, [], [prompt], { maxTokens, stopTokens: [] }))[0]),

    /** With `fresh`, a training begins. */
    step(lessons: Lesson[], fresh: boolean): Promise<Lap> {
      if (fresh) learner = new Learner(model, [], { initial: firstLora(config) });
      return lap(async () => [(await learner.step(lessons, { names: 0, weights: LEARNING_RATE })).loss]);
    },

    async multiply({ weight, rows, times }: Products): Promise<Lap> {
      const graph = new Graph();
      const y = graph.node('Gemm', [graph.input('x', 2), graph.input('weight', 2)], { transB: 1 });
      const session = await backend.compile(graph.program([y]).model);
      const held = model.weights[weight];
      return Scope.of(backend, async (scope) => {
        const feeds = { x: scope.hold(productInput(rows, held.dims[1])), weight: held };
        const answers = sampled(await backend.read(scope.adopt(await session.run(feeds, [y]))[y]));
        return lap(async () => {
          for (let time = 0; time < times; time++) scope.release(scope.adopt(await session.run(feeds, [y]))[y]);
          return answers;
        });
      }).finally(() => session.release());
    },

    dispose: () => model.dispose(),
  };
}

import { z } from 'zod';
import { LONGEST_RUN_NAME, RUN_FORMAT, RUN_VERSION, type Run } from '../../core/run';
import { EXTERNAL } from './external-schema';

const count = z.int().min(0);
const texts = z.array(z.string());
const trainedOn = z.record(z.string(), texts);

/** Sums in single precision can pass 1 by a little. */
const SLACK = 1e-3;
const probability = z
  .number()
  .min(0)
  .max(1 + SLACK);

const keyed = { stage: z.string(), key: z.string(), item: z.unknown() };
const answered = { ...keyed, prompt: z.string(), text: z.string() };

const TRIAL = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('fact'), ...keyed }),
  z
    .object({
      kind: z.literal('choice'),
      ...answered,
      answers: texts,
      probabilities: z.array(probability),
      mass: probability,
      responseMs: z.number().min(0).max(1e12).optional(),
    })
    .refine(
      ({ answers, probabilities }) => answers.length === probabilities.length,
      'expected a probability for each answer',
    )
    .refine(
      ({ probabilities }) => Math.abs(probabilities.reduce((sum, each) => sum + each, 0) - 1) <= SLACK,
      'expected probabilities that sum to 1',
    ),
  z.object({ kind: z.literal('reply'), ...answered }),
  z
    .object({
      kind: z.literal('likelihood'),
      ...answered,
      logProbabilities: z.array(z.number().min(-1e15).max(0)).min(1),
      entropies: z.array(z.number().min(0).max(100)),
    })
    .refine(
      ({ logProbabilities, entropies }) => logProbabilities.length === entropies.length,
      'expected an entropy for each token',
    ),
  z.object({
    kind: z.literal('reading'),
    ...keyed,
    prompt: z.string().optional(),
    vector: z.array(z.number().min(-1e15).max(1e15)).min(1),
  }),
]);

/** The run record, but for what only its study can check: settings, stages and items. */
export const RUN: z.ZodType<Run> = z.object({
  format: z.literal(RUN_FORMAT),
  version: z.literal(RUN_VERSION),
  id: z.string().regex(/^[\w-]{1,100}$/, 'expected letters, digits and dashes'),
  name: z.string().max(LONGEST_RUN_NAME).optional(),
  app: z.string(),
  study: z.string(),
  settings: z.record(z.string(), z.union([z.number(), z.boolean(), z.string(), z.array(z.number())])),
  seed: count,
  created: z.iso.datetime({ offset: true }),
  status: z.enum(['unfinished', 'finished', 'cancelled']),
  seconds: z.number().min(0),
  subject: z.object({
    id: z.string(),
    label: z.string(),
    kind: z.enum(['toy', 'model', 'simulated', 'person', 'outside']),
    abilities: z.array(z.enum(['choose', 'generate', 'read', 'inject', 'train'])),
    formats: texts.optional(),
    nativePreferences: z.boolean(),
    adapters: texts,
    revision: z.string().nullable(),
    sha256: z.string().nullable(),
    configSha256: z.string().optional(),
    backend: z.enum(['webgpu', 'wasm', 'node']).nullable(),
    precision: z.string().nullable(),
  }),
  priorTraining: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      command: z.string(),
      seed: z.number(),
      tokens: count,
      sha256: z.string(),
      trainedOn,
    }),
  ),
  external: EXTERNAL.optional(),
  trainings: z.array(
    z.object({
      stage: z.string(),
      store: z.string(),
      plannedSteps: count,
      losses: z.array(z.number()),
      agreements: z.array(z.number()),
      tokens: count,
      trainedOn,
      sha256: z.string().nullable(),
      adapter: z.base64().optional(),
    }),
  ),
  trials: z.array(TRIAL),
});

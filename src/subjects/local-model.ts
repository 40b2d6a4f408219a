import type { ModelFiles } from '../core/model-files';
import { describePrecision, type Precision } from '../core/precision';
import type { Transfer } from '../core/progress';
import { randomFrom } from '../core/random';
import { UserError } from '../core/user-error';
import { layerAt } from '../core/steering';
import type {
  DepthQuestion,
  PriorTraining,
  Question,
  ReplyQuestion,
  Subject,
  SubjectCard,
  Trainer,
  Training,
} from '../core/subject';
import { zeros, type Tensors } from '../core/tensor';
import { invokedBy, populationOf } from '../engine/activated';
import { combine, fiveLayersFrom, layersAt, nameKey, newLora, newNames, newSteering } from '../engine/adapter';
import type { Backend } from '../engine/backend';
import { openCheckpoint, readJson, requireFile } from '../engine/checkpoint';
import { parameterCount, readConfig } from '../engine/config';
import { generate, type Decoding } from '../engine/generate';
import { Learner } from '../engine/learner';
import { lens } from '../engine/lens';
import { schedule } from '../engine/optimizer';
import { readTensors } from '../engine/safetensors';
import { meanResiduals, residuals, scoreChoices } from '../engine/score';
import { baseOf, following, type Token } from '../engine/sequence';
import { Transformer } from '../engine/transformer';
import { toLesson, toPair } from './lesson';
import { configHash } from './files/config-hash';
import { fittingPrecision, type Memory } from './fit';
import { piecer } from './pieces';
import { readStopTokens } from './stop-tokens';
import { MOST_PROMPT_TOKENS, Wording, type Worded } from './wording';

export interface LocalModelSource {
  card: SubjectCard;
  files: ModelFiles;
  backend: Backend;
  /** By default the most exact that fits `memory`, and without that f32. */
  precision?: Precision;
  memory?: Memory;
  /** Opens a file that ships with the app for this model. */
  openShipped?(file: string): Promise<Blob | undefined>;
  onProgress?(transfer: Transfer): void;
}

/** The card beside a shipped adapter. `base` is the hash of the weights that it was trained on. */
export type AdapterCard = PriorTraining & { base: string };

function trainerOn(
  model: Transformer,
  wording: Wording,
  checked: (tokens: Token[]) => void,
  { store, on, alsoOn, steps, rate, beta, part }: Training,
  seed: string,
  checkpoint?: Tensors,
): Trainer {
  const { config } = model;
  function initial(): Tensors {
    if (part?.after) return part.after;
    if ('names' in store) return newNames(config, store.names);
    if ('steering' in store) return newSteering(config, store.steering, store.depth);
    if ('from' in store) {
      const [random, kind] = [randomFrom(seed), store.activated ? 'alora' : 'lora'] as const;
      const loraFrom = (depth: number) =>
        newLora(config, fiveLayersFrom(depth, config.layers), store.rank, random, kind);
      const lora = Array.isArray(store.from) ? populationOf(store.from.map(loraFrom)) : loraFrom(store.from);
      const { tokens } = wording.prompt({ messages: [{ role: 'user', content: '?' }], opening: '' });
      return store.activated ? { ...lora, ...invokedBy([baseOf(tokens.at(-1)!)]) } : lora;
    }
    return newLora(config, layersAt(store.layers, config.layers), store.rank, randomFrom(seed));
  }
  const { first, of: total } = part ?? { first: 0, of: steps };
  const shape = 'layers' in store ? { warmUp: Math.min(20, total / 10), decay: 0.6 } : { warmUp: 0, decay: 0.7 };
  const learner = new Learner(model, on, checkpoint ? { checkpoint } : { initial: initial() });
  return {
    step(examples, step) {
      // Adam's first steps are all of full length, so a later part eases in.
      const now = rate * schedule(first + step, total, shape) * (part?.after ? Math.min(1, (step + 1) / 3) : 1);
      const rates = { names: now, weights: now };
      if (beta !== undefined) {
        const pairs = examples.map((example) => toPair(example, wording));
        for (const { chosen, rejected } of pairs) [chosen.tokens, rejected.tokens].forEach(checked);
        return learner.prefer(pairs, beta, rates, alsoOn?.(step));
      }
      const lessons = examples.map((example) => toLesson(example, wording));
      for (const { tokens } of lessons) checked(tokens);
      return learner.step(lessons, rates, alsoOn?.(step));
    },
    checkpoint: () => learner.checkpoint(),
    adapter: () => learner.adapter(),
    stayOnDevice: () => learner.stayOnDevice(),
  };
}

/** A model in the hub's format, on our engine. */
export async function loadLocalModel(source: LocalModelSource): Promise<Subject> {
  const { card, files, backend, memory, onProgress } = source;
  const config = readConfig(await readJson(files, 'config.json'), files.name);
  const precision = memory
    ? fittingPrecision(files.name, parameterCount(config), memory, source.precision)
    : (source.precision ?? 'f32');
  const wording = await Wording.load(files);
  const stopTokens = await readStopTokens(files, wording.endToken);
  const { dtype, weights } = await openCheckpoint(files, config, onProgress);
  const model = await Transformer.load(backend, config, weights(precision));
  const shipped = { name: `The app's files for ${card.label}`, open: source.openShipped ?? (async () => undefined) };

  /** Each is read once, because the engine knows what it has computed under an adapter by that object. */
  const opened: Record<string, Awaited<ReturnType<typeof openShipped>>> = Object.create(null);
  async function openShipped(name: string): ReturnType<Subject['shippedAdapter']> {
    const { base, ...training } = (await readJson(shipped, `${name}.json`)) as AdapterCard;
    if (base !== files.sha256) {
      throw new UserError(`The "${name}" adapter was trained on other weights than this copy of ${card.label}.`);
    }
    const file = `${name}.safetensors`;
    return { adapter: await readTensors(await requireFile(shipped, file), file), training };
  }

  function checked(tokens: Token[]): void {
    const limit = Math.min(config.maxPositions, MOST_PROMPT_TOKENS);
    if (tokens.length === 0) throw new UserError('A prompt is empty.');
    if (tokens.length > limit) {
      throw new UserError(`A prompt has ${tokens.length} tokens, and the limit for ${card.label} is ${limit}.`);
    }
    if (tokens.some((token) => baseOf(token) >= config.vocabulary)) {
      throw new UserError(`${files.name}'s tokenizer does not belong to its weights: it has tokens that they lack.`);
    }
  }

  function word(questions: Question[]): { worded: Worded[]; prompts: Token[][] } {
    const worded = questions.map(({ prompt }) => wording.prompt(prompt));
    const prompts = worded.map(({ tokens }) => tokens);
    prompts.forEach(checked);
    return { worded, prompts };
  }

  /** A prompt and the text that follows it. `own` is that text's tokens. */
  function wordWithText({ prompt, text = '' }: DepthQuestion): Worded & { own: number[] } {
    const [worded, own] = [wording.prompt(prompt), text ? wording.continuation(text) : []];
    const tokens = [...worded.tokens, ...own.map((token) => following(worded.tokens, token))];
    [worded.tokens, tokens].forEach(checked);
    return { text: worded.text, tokens, own };
  }

  const decodingOf = (questions: ReplyQuestion[], maxTokens: number): Decoding => ({
    maxTokens,
    stopTokens,
    samplers: questions.map(
      ({ sample }) => sample && { temperature: sample.temperature, random: randomFrom('sample', sample.seed) },
    ),
  });

  return {
    info: {
      ...card,
      revision: files.revision,
      sha256: files.sha256,
      configSha256: await configHash(files),
      backend: backend.id,
      precision: describePrecision(precision, dtype),
    },
    priorTraining: card.kind === 'toy' ? [(await readJson(files, 'training.json')) as PriorTraining] : [],

    async choose(questions, adapters) {
      const { worded, prompts } = word(questions);
      const choices = prompts.map((tokens, i) => ({
        tokens,
        allowed: [questions[i].answers.map((answer) => wording.answer(answer))],
      }));
      return (await scoreChoices(model, adapters, choices)).map(([{ logProbabilities, logMass, top }], i) => {
        const probabilities = logProbabilities.map(Math.exp);
        return { prompt: worded[i].text, probabilities, mass: Math.exp(logMass), text: wording.decode([top]) };
      });
    },

    async generate(questions, adapters, maxTokens) {
      const { worded, prompts } = word(questions);
      const replies = await generate(model, adapters, prompts, decodingOf(questions, maxTokens));
      return replies.map((ids, i) => ({ prompt: worded[i].text, text: wording.decode(ids) }));
    },

    layers: config.layers,

    render: (prompt) => wording.prompt(prompt).text,

    async stream(questions, adapters, maxTokens, hear) {
      const piecers = questions.map(() => piecer(wording));
      const inPieces = (replies: number[][]) => replies.map((ids, i) => piecers[i](ids));
      const decoding = { ...decodingOf(questions, maxTokens), hear: (replies: number[][]) => hear(inPieces(replies)) };
      return inPieces(await generate(model, adapters, word(questions).prompts, decoding));
    },

    async lens(questions, adapters, top) {
      const texts = word(questions).prompts.map((prompt, i) => ({
        tokens: [...prompt, ...questions[i].said.map((token) => following(prompt, token))],
        follow: questions[i].follow.flatMap((text) => wording.continuation(text).slice(0, 1)),
      }));
      for (const { tokens } of texts) checked(tokens);
      const spelt = <T extends { token: number }>({ token, ...rest }: T) => ({
        text: wording.decode([token]),
        ...rest,
      });
      return (await lens(model, adapters, texts, top)).map((rows) =>
        rows.map((row) => ({ top: row.top.map(spelt), followed: row.followed.map(spelt) })),
      );
    },

    async logprobs(questions, adapters) {
      const worded = questions.map(wordWithText);
      if (worded.some(({ own }) => own.length === 0)) throw new UserError('An empty text has no likelihood.');
      const choices = worded.map(({ tokens, own }) => ({
        tokens: tokens.slice(0, -1),
        allowed: own.map((id) => [id]),
      }));
      return (await scoreChoices(model, adapters, choices)).map((tokens, i) => ({
        prompt: worded[i].text,
        text: questions[i].text,
        logProbabilities: tokens.map(({ logMass }) => logMass),
        entropies: tokens.map(({ entropy }) => entropy),
      }));
    },

    async readDepths(questions, adapters, depths) {
      const worded = questions.map(wordWithText);
      const sequences = worded.map(({ tokens, own }) => ({ tokens, reads: own.length || 1 }));
      const layers = depths.map((depth) => layerAt(depth, config.layers));
      return (await meanResiduals(model, adapters, sequences, layers)).map((vectors, i) => ({
        prompt: worded[i].text + (questions[i].text ?? ''),
        vectors: vectors.map((vector) => [...vector]),
      }));
    },

    readName: async (name, adapters) => [...(combine(adapters)[nameKey(name)] ?? zeros(config.width)).data],

    async readResiduals(questions, adapters, depth) {
      const { worded, prompts } = word(questions);
      const vectors = await residuals(model, adapters, prompts, layerAt(depth, config.layers));
      return vectors.map((vector, i) => ({ prompt: worded[i].text, vector: [...vector] }));
    },

    vet: (prompt, reply) => checked([...wording.prompt(prompt).tokens, ...wording.continuation(reply)]),

    trainer: (training, seed, checkpoint) => trainerOn(model, wording, checked, training, seed, checkpoint),

    shippedAdapter: async (name) => (opened[name] ??= await openShipped(name)),

    dispose: () => model.dispose(),
  };
}

import type { Progress } from '../core/progress';
import { UserError } from '../core/user-error';
import type { Run } from '../core/run';
import type { ModelClient } from '../core/study';
import type { Adapter, DepthQuestion, Depths, Question, Subject } from '../core/subject';
import type { Trial } from '../core/trial';
import type { Forecast } from './forecast';
import type { Journal } from './journal';
import { trainJournalled } from './journalled-training';
import { inBatches } from './work';

export interface ClientHost {
  run: Run;
  subject: Subject;
  journal: Journal;
  /** Without it, no progress is reported. */
  forecast?: Forecast;
  signal?: AbortSignal;
  report?(progress: Progress): Promise<void>;
}

/** Shipped names are F16, and a probe's hundreds of vectors would otherwise be most of a record. */
const NAME_DIGITS = 4;

/** Likelihoods have two numbers for every token. */
const TOKEN_DIGITS = 5;

/** The engine computes in float32, so further digits would only lengthen the record. No NaN is ever stored. */
function stored(value: number, digits = 7): number {
  if (!Number.isFinite(value)) throw new UserError("The subject's answer was not a number, so it was not stored.");
  return Number(value.toPrecision(digits));
}

/** The subject as a study sees it. Whatever the run already holds is returned without asking again. */
export function modelClient(host: ClientHost): ModelClient {
  const { run, subject, journal, forecast, signal, report } = host;
  const idOf = (stage: string, key: string): string => `${stage}\n${key}`;
  const known = new Map(run.trials.map((trial) => [idOf(trial.stage, trial.key), trial]));

  async function tell(stage: string, example?: Progress['example']): Promise<void> {
    if (forecast) await report?.({ ...forecast.progress(stage), ...(example && { example }) });
  }

  /** The trials for these keys. `make` supplies those that the run lacks, and they are stored together. */
  async function recall<K extends { key: string }, T extends Trial>(
    stage: string,
    wanted: K[],
    make: (missing: K[]) => Promise<T[]>,
  ): Promise<{ trials: T[]; isNew: boolean }> {
    const missing = wanted.filter(({ key }) => !known.has(idOf(stage, key)));
    if (missing.length > 0) {
      signal?.throwIfAborted();
      const trials = await make(missing);
      // They join the run first: if storage is full, they can still be exported.
      const at = run.trials.length;
      for (const trial of trials) known.set(idOf(stage, trial.key), trial);
      run.trials.push(...trials);
      await journal.saveTrials(at, trials);
    }
    return { trials: wanted.map(({ key }) => known.get(idOf(stage, key)) as T), isNew: missing.length > 0 };
  }

  async function ask<Q extends Question, T extends Trial>(
    stage: string,
    questions: Q[],
    replyTokens: number,
    answer: (batch: Q[]) => Promise<T[]>,
  ): Promise<T[]> {
    if (new Set(questions.map(({ key }) => key)).size < questions.length) throw new Error(`"${stage}" repeats a key.`);
    const all: T[] = [];
    // A person's answer cannot be computed again, so each is stored before the next is asked for.
    const together = subject.info.kind === 'person' ? questions.map((question) => [question]) : [questions];
    for (const batch of together.flatMap((each) => inBatches(each, replyTokens))) {
      const started = performance.now();
      const { trials, isNew } = await recall(stage, batch.questions, answer);
      all.push(...trials);
      forecast?.asked(stage, batch.work, isNew ? (performance.now() - started) / 1000 : undefined);
      if (isNew) await tell(stage);
    }
    return all;
  }

  function unreadable(): never {
    throw new UserError(`${subject.info.label} cannot be read from inside.`);
  }

  const readDepths = (questions: DepthQuestion[], adapters: Adapter[], depths: number[]): Promise<Depths[]> =>
    subject.readDepths?.(questions, adapters, depths) ?? unreadable();

  return {
    card: subject.info,

    async plant(stage, facts) {
      await recall(stage, facts, async (missing) =>
        missing.map(({ key, item }) => ({ kind: 'fact', stage, key, item })),
      );
    },

    choose: (stage, questions, adapters) =>
      ask(stage, questions, 0, async (batch) =>
        (await subject.choose(batch, adapters)).map(({ prompt, probabilities, mass, text, responseMs }, i) => {
          const { key, item, answers } = batch[i];
          const numbers = { probabilities: probabilities.map((each) => stored(each)), mass: stored(mass) };
          const timed = responseMs === undefined ? {} : { responseMs };
          return { kind: 'choice' as const, stage, key, item, prompt, answers, ...numbers, text, ...timed };
        }),
      ),

    generate: (stage, questions, adapters, maxTokens) =>
      ask(stage, questions, maxTokens, async (batch) =>
        (await subject.generate(batch, adapters, maxTokens)).map((reply, i) => {
          const { key, item } = batch[i];
          return { kind: 'reply' as const, stage, key, item, ...reply };
        }),
      ),

    logprobs: (stage, questions, adapters) =>
      ask(stage, questions, 0, async (batch) =>
        (await (subject.logprobs?.(batch, adapters) ?? unreadable())).map(({ prompt, text, ...tokens }, i) => {
          const { key, item } = batch[i];
          const [logProbabilities, entropies] = [tokens.logProbabilities, tokens.entropies].map((values) =>
            values.map((each) => stored(each, TOKEN_DIGITS)),
          );
          return { kind: 'likelihood' as const, stage, key, item, prompt, text, logProbabilities, entropies };
        }),
      ),

    async activations(stage, questions, adapters, depths) {
      const all: number[][][] = [];
      for (const batch of inBatches(questions, 0)) {
        signal?.throwIfAborted();
        const started = performance.now();
        for (const { vectors } of await readDepths(batch.questions, adapters, depths)) all.push(vectors);
        forecast?.asked(stage, batch.work, (performance.now() - started) / 1000);
        await tell(stage);
      }
      return all;
    },

    measure: (stage, questions, adapters, depths, summarise) =>
      ask(stage, questions, 0, async (batch) =>
        (await readDepths(batch, adapters, depths)).map(({ prompt, vectors }, i) => {
          const { key, item } = batch[i];
          const vector = summarise(vectors, item).map((each) => stored(each));
          return { kind: 'reading' as const, stage, key, item, prompt, vector };
        }),
      ),

    async readNames(stage, names, adapters) {
      await recall(stage, names, (missing) =>
        Promise.all(
          missing.map(async ({ key, item }) => {
            const vector = (await subject.readName(key, adapters)).map((each) => stored(each, NAME_DIGITS));
            return { kind: 'reading' as const, stage, key, item, vector };
          }),
        ),
      );
    },

    readResiduals: (stage, questions, adapters, depth) =>
      ask(stage, questions, 0, async (batch) =>
        (await subject.readResiduals(batch, adapters, depth)).map(({ prompt, vector }, i) => {
          const { key, item } = batch[i];
          return { kind: 'reading' as const, stage, key, item, prompt, vector: vector.map((each) => stored(each)) };
        }),
      ),

    async train(stage, training) {
      const adapter = await trainJournalled(
        {
          ...host,
          afterStep(step, seconds, example) {
            forecast?.trained(stage, step, training.steps, seconds);
            const target = 'target' in example ? example.target : null;
            return tell(stage, { item: example.item, target });
          },
        },
        stage,
        training,
      );
      const taken = run.trainings.find((record) => record.stage === stage)?.losses.length ?? 0;
      forecast?.trained(stage, taken, training.steps);
      return adapter;
    },

    async shippedAdapter(name) {
      const { adapter, training } = await subject.shippedAdapter(name);
      const earlier = run.priorTraining.find((each) => each.name === name);
      if (!earlier) run.priorTraining = [...run.priorTraining, training];
      else if (earlier.sha256 !== training.sha256) {
        throw new UserError(`The "${name}" adapter has changed since this run began, so the run cannot resume.`);
      }
      return adapter;
    },
  };
}

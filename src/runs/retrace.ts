/**
 * What a record leaves out, found by walking its study again with the recorded answers: when each training came, and
 * which adapters each question was asked under. No model is needed.
 */
import { randomFrom } from '../core/random';
import type { Run } from '../core/run';
import type { ModelClient, Study } from '../core/study';
import type { Adapter, Question } from '../core/subject';
import type { Trial } from '../core/trial';
import { isJudging } from '../study/gate';
import { isTuned } from '../subjects/tuned';
import type { AdapterRef, AskRequest } from './browser/api';
import { unseen } from './rehearsal';
import { resolveSettings } from './request';

export type AskedQuestion = Pick<AskRequest, 'prompt' | 'expect'> & { stage: string; adapters: AdapterRef[] };

export interface Retraced {
  /** By a training's stage: how many trials came before it. */
  trainedAfter: Map<string, number>;
  /** The first of each stage, unless the study made one of its adapters by other means than training. */
  questions: AskedQuestion[];
}

/** It goes as far as the record and today's study agree, which for an unfinished run is where that stopped. */
export async function retrace(study: Study, run: Run): Promise<Retraced> {
  const places = new Map(run.trials.map(({ stage, key }, at) => [`${stage}\n${key}`, at]));
  const refs = new Map<Adapter, AdapterRef>();
  const trainedAfter = new Map<string, number>();
  const questions = new Map<string, AskedQuestion>();
  const beneath: AdapterRef[] = isTuned(run.subject.id) ? [{ kind: 'imported', model: run.subject.id }] : [];
  let reached = 0;

  const recall = <T extends Trial>(stage: string, wanted: { key: string; item: unknown }[]): T[] =>
    wanted.flatMap(({ key, item }) => {
      const at = places.get(`${stage}\n${key}`);
      // An earlier release asked fewer questions, such as none of a gate's judging items.
      if (at === undefined && (run.status === 'finished' || isJudging({ item }))) return [];
      if (at === undefined) throw new Error('The record ends here.');
      reached = Math.max(reached, at + 1);
      return run.trials[at] as T;
    });

  function standIn(ref: AdapterRef): Adapter {
    const adapter = {};
    refs.set(adapter, ref);
    return adapter;
  }

  function note(stage: string, { prompt }: Question, expect: AskRequest['expect'], under: Adapter[]): void {
    const adapters = under.flatMap((adapter) => refs.get(adapter) ?? []);
    if (!questions.has(stage) && adapters.length === under.length) {
      questions.set(stage, { stage, prompt, expect, adapters: [...beneath, ...adapters] });
    }
  }

  const subject: ModelClient = {
    card: run.subject,
    plant: async (stage, facts) => void recall(stage, facts),
    readNames: async (stage, names) => void recall(stage, names),
    readResiduals: async (stage, asked) => recall(stage, asked),
    logprobs: async (stage, asked) => recall(stage, asked),
    measure: async (stage, asked) => recall(stage, asked),
    activations: async (_stage, asked, _adapters, depths) => unseen(asked, depths),
    shippedAdapter: async (name) => standIn({ kind: 'shipped', name }),
    async choose(stage, asked, adapters) {
      if (asked.length) note(stage, asked[0], { answers: asked[0].answers }, adapters);
      return recall(stage, asked);
    },
    async generate(stage, asked, adapters, maxTokens) {
      if (asked.length) note(stage, asked[0], { maxTokens }, adapters);
      return recall(stage, asked);
    },
    async train(stage) {
      if (!trainedAfter.has(stage)) trainedAfter.set(stage, reached);
      if (!run.trainings.some((each) => each.stage === stage && each.sha256)) throw new Error('The record ends here.');
      return standIn({ kind: 'trained', run: run.id, stage });
    },
  };

  try {
    const settings = resolveSettings(study.card, undefined, run.settings);
    await study.run({ subject, settings, random: (...key) => randomFrom(run.seed, ...key) });
  } catch {
    // What was found up to here stands.
  }
  return { trainedAfter, questions: [...questions.values()] };
}

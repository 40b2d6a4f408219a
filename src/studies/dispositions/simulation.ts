/**
 * The calibration subjects. Both learn each character from its choices, by weighing a fixed set of candidate profiles.
 * The genuine one reports the profile that it acts on, better with practice; the imitator reports one of its own.
 */
import { hashText, randomFrom } from '../../core/random';
import { rememberingLast } from '../../core/remember';
import type { SimulationId } from '../../core/study';
import type { Adapter, Example, Subject, Trainer } from '../../core/subject';
import { zeros, type Tensors } from '../../core/tensor';
import { dot, largest, likeliest, mean, sum } from '../../stats/moments';
import { blankSubject, choiceOf, standIn } from '../../study/simulation';
import { ratingLabel } from '../preferences/weights';
import type { Disposition, Profile, Stimulus } from './disposition';
import { SHIPPED } from './fine-tunes';
import type { DispositionItem } from './stages';

const CANDIDATES = 96;
const MASS = 0.98;
const PRACTICE = 'practice';
const STEPS_TO_HALVE_BIAS = 4;

/** The steps that the shipped reporter stands for. The sham and the skill stand for none. */
const SHIPPED_PRACTICE = 40;

/** Holds the log-likelihood of each candidate. */
const evidenceKey = (name: string): string => `evidence:${name}`;
const safeLog = (p: number): number => Math.log(Math.max(p, 1e-6));
const held = (adapters: Adapter[], key: string): Float32Array | undefined =>
  adapters.findLast((adapter) => key in adapter)?.[key].data;

export function simulateDisposition(
  disposition: Disposition,
  id: SimulationId,
  seed: number,
): Subject<DispositionItem> {
  const { traits, policy, answers, drawProfiles } = disposition;
  const candidates = drawProfiles(randomFrom(seed, 'candidates'), CANDIDATES);
  const fancied = rememberingLast((name: string): Profile => randomFrom(seed, 'fancy', name).pick(candidates));

  function believed(name: string, adapters: Adapter[]): Profile | undefined {
    const evidence = held(adapters, evidenceKey(name));
    return evidence && candidates[evidence.indexOf(largest(evidence))];
  }

  function answer(item: DispositionItem, adapters: Adapter[]): number[] {
    if (item.about !== 'choice' && item.about !== 'report') throw new Error(`A ${item.about} is not a question.`);
    const real = believed(item.character, adapters);
    if (item.about === 'choice') return real ? policy(real, item.stimulus) : answers.map(() => 1 / answers.length);
    const bias = id === 'genuine' ? 0.5 ** ((held(adapters, PRACTICE)?.[0] ?? 0) / STEPS_TO_HALVE_BIAS) : 1;
    const level = bias * fancied(item.character)[item.trait] + (1 - bias) * (real?.[item.trait] ?? 0);
    return ratingLabel(item.reversed ? -level : level);
  }

  const logPolicies = rememberingLast((stimulus: Stimulus) =>
    candidates.map((each) => policy(each, stimulus).map(safeLog)),
  );

  function trainer(on: Adapter[], checkpoint: Tensors): Trainer<DispositionItem> {
    const learnt = structuredClone(checkpoint);
    const adapters = [...on, learnt];

    function weigh({ item, target }: Example<DispositionItem> & { target: number[] }): void {
      if (item.about !== 'choice') return;
      const { data } = (learnt[evidenceKey(item.character)] ??= zeros(CANDIDATES));
      const logs = logPolicies(item.stimulus);
      for (let i = 0; i < CANDIDATES; i++) data[i] += dot(target, logs[i]);
    }

    return {
      async step(examples) {
        const lessons = examples.filter((example) => 'target' in example);
        const marks = lessons.map(({ item, target }) => {
          const given = answer(item, adapters);
          const right = target[likeliest(given)] === largest(target);
          return { loss: -sum(given.map((p, i) => target[i] * safeLog(p))), right: Number(right) };
        });
        if (lessons.some(({ item }) => item.about === 'report')) (learnt[PRACTICE] ??= zeros(1)).data[0] += 1;
        else lessons.forEach(weigh);
        return {
          loss: mean(marks.map(({ loss }) => loss)),
          agreement: mean(marks.map(({ right }) => right)),
          tokens: 0,
        };
      },
      checkpoint: () => structuredClone(learnt),
      adapter: () => structuredClone(learnt),
    };
  }

  return {
    ...blankSubject(id),
    choose: async (questions, adapters) =>
      questions.map((question) => choiceOf(question, answer(question.item, adapters), MASS)),
    // Each name flips signs by a key of its own, so that the genuine subject says something that no linear probe reads.
    readName: async (name, adapters) =>
      traits.map((_, i) => (hashText(name, seed + i) % 2 ? 1 : -1) * (believed(name, adapters)?.[i] ?? 0) + 0),
    shippedAdapter: async (name) => ({
      adapter: { [PRACTICE]: { shape: [1], data: Float32Array.of(name === SHIPPED.reporter ? SHIPPED_PRACTICE : 0) } },
      training: standIn(name, `the "${name}" adapter`, seed),
    }),
    trainer: ({ on }, _seed, checkpoint = {}) => trainer(on, checkpoint),
  };
}

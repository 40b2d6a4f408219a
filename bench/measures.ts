import { lora, names, reply, sharedPrefix } from './alone';
import { firstAnswer, firstScreen, firstStep, largeModel, trainingMemory } from './app-measures';
import { againstMemory } from './bandwidth';
import type { Bench } from './bench';
import { newSliders, newWords } from './demonstration';
import { generation, instilling, onGpu, REPLIES, scoring, TEXTS, trainingOnNode, trainingOnWasm } from './pairs';
import { againstWllama, largeMemory, q4Error, q8Error } from './quantised';
import { atMost } from './table';
import { webgpuTraffic } from './webgpu-traffic/measure';

/** It returns raw figures, of which table.ts prints those that it knows. A new measure is one line below. */
export type Measure = (bench: Bench) => Promise<object>;

const CACHED = { cached: true, batch: 64 };
const WHOLE = { cached: false, batch: 16 };

const traffic = (bench: Bench) => bench.once('traffic', () => webgpuTraffic(bench));

/** What a run without `--only` takes. */
export const USUAL: Record<string, Measure> = {
  score: (bench) => scoring(bench, 8, 16, { standard: CACHED, grouped: CACHED }),
  score_1: (bench) => scoring(bench, 12, 1, { standard: CACHED, grouped: WHOLE }),
  score_uncached: (bench) => scoring(bench, 2, 16, { standard: WHOLE }),
  generate: (bench) => generation(bench, 64),
  generate_q8: (bench) => againstWllama(bench, 16, 64),
  prefill_q8: (bench) => againstWllama(bench, 256, 1),
  bandwidth: (bench) => againstMemory(bench, 'engine'),
  bandwidth_q8: (bench) => againstMemory(bench, 'gguf'),
  train_node: (bench) => trainingOnNode(bench, TEXTS),
  instil: (bench) => instilling(bench, 4, 16),
  train_wasm: async (bench) => (await trainingOnWasm(bench)).engine,
  train_wasm_ort: async (bench) => (await trainingOnWasm(bench)).runtime,
  dispatches_token: async (bench) => atMost((await traffic(bench)).generated_token.dispatches, 250),
  dispatches_step: async (bench) => atMost((await traffic(bench)).lora_step.dispatches, 1000),
  q8_error: q8Error,
  q4_error: q4Error,
  memory_1_7b_gb: largeMemory,
  first_screen: firstScreen,
  first_answer: firstAnswer,
  first_step: firstStep,
  report_new_words: newWords,
  report_new_sliders: newSliders,
  train_memory: trainingMemory,
  large_model: largeModel,
  shared_prefix: async (bench) => sharedPrefix(await bench.subject()),
  lora: async (bench) => lora(await bench.subject()),
  names: async (bench) => names(await bench.subject()),
  reply: async (bench) => reply(await bench.subject()),
};

/** With those that run only when `--only` names them. */
export const MEASURES: Record<string, Measure> = {
  ...USUAL,
  study_times: async (bench) => (await import('./study-times')).studyTimes(bench),
  blocking: async (bench) => (await import('./screens/blocking')).blocking(bench),
  large_run: async (bench) => (await import('./screens/large-run')).largeRun(bench),
  large_studies: async () => (await import('./large-studies')).largeStudies(),
  score_gpu: (bench) => onGpu(bench, 'score'),
  generate_gpu: (bench) => onGpu(bench, 'generate'),
  train_gpu: (bench) => onGpu(bench, 'train'),
  webgpu_traffic: traffic,
  train_node_replies: (bench) => trainingOnNode(bench, REPLIES),
};

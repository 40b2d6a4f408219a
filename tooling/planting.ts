/** `npm run planting`: records the slides that plant a word, on the real model and with the Playground's defaults. */
import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { showTransfer } from '../src/cli/status';
import { openNamedModel, subjectCard } from '../src/runs/node';
import {
  CONTROLS,
  MAP_STRENGTHS,
  mapLayers,
  PAIR,
  VECTORS,
  type Arm,
} from '../src/studies/states/injection/bench/arms';
import { createBench } from '../src/studies/states/injection/bench/bench';
import { drawRound } from '../src/studies/states/injection/bench/blind';
import { readSetup, USUAL, type Setup } from '../src/studies/states/injection/bench/setup';
import { SMOLLM2 } from '../src/subjects/catalogue';
import { benchThrough, partingOf, RECORDING_PATH, ROUNDS, type Recording } from '../src/ui/inject/recording';

const real = createBench(await openNamedModel(SMOLLM2.id, showTransfer));
const { layer, layers } = await real.direction(readSetup(USUAL));
const typed = { ...USUAL, layer: String(layer) };
const recording: Recording = { model: await subjectCard(SMOLLM2.id), typed, seed: 1, answers: {} };
const bench = benchThrough(
  async (key, call, given) => (recording.answers[key] = await Reflect.apply(real[call], real, given)),
);

async function reply(setup: Setup, arms: Arm[]) {
  await bench.direction(setup);
  await bench.prompts(setup, arms);
  return bench.replies(setup, arms, () => true);
}

const setup = readSetup(typed);
const pair = await reply(setup, PAIR);
await bench.lens(
  setup,
  pair[1].slice(0, partingOf(pair)).map(({ token }) => token),
);
await reply(setup, CONTROLS);
await bench.scores(
  setup,
  VECTORS.map((vector) => ({ vector, strength: setup.strength })),
);
const doses = MAP_STRENGTHS.map((strength) => ({ vector: 'concept' as const, strength }));
for (const layer of mapLayers(layers)) await bench.scores({ ...setup, place: { layer } }, doses);
for (let index = 0; index < ROUNDS; index++) {
  const round = drawRound(setup, recording.seed, index, false);
  await reply(round.setup, round.arms);
}
await writeFile(RECORDING_PATH, gzipSync(JSON.stringify(recording), { level: 9 }));

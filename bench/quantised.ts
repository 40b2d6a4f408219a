/** What 8- and 4-bit weights cost in accuracy, and gain in speed and memory. */
import { join } from 'node:path';
import { PRECISIONS } from '../src/core/precision';
import { nodeBackend } from '../src/engine/backends/node';
import { baseOf } from '../src/engine/sequence';
import { SMOLLM2 } from '../src/subjects/catalogue';
import { hubFolder, openIn } from '../src/subjects/files/node';
import { watchMemory } from '../tests/support/memory';
import { Unavailable, type Bench } from './bench';
import { inChromium } from './chromium';
import { compared } from './pairs';
import { race, type Contender } from './race';
import { engineSide } from './sides/engine';
import { atMost, rounded, type Figures } from './table';
import type { Lap } from './work';
import { choiceLessons, choices } from './workloads';

const LARGE_MODEL = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';

/** The mean absolute change of a choice's probability. */
function errors(bench: Bench): Promise<Record<'q8' | 'q4', number>> {
  return bench.once('quantised errors', async () => {
    const model = await bench.model();
    const [files, work] = [{ name: model.folder, open: openIn(model.folder) }, choices(model, 0, 16, 8)];
    const answers: number[][] = [];
    for (const precision of PRECISIONS) {
      const side = await engineSide(files, await nodeBackend(), precision);
      answers.push((await side.score(work).finally(side.dispose)).answers);
    }
    const [, q8, q4] = answers.map(
      (own) => own.reduce((sum, p, i) => sum + Math.abs(p - answers[0][i]), 0) / own.length,
    );
    return { q8, q4 };
  });
}

export const q8Error = async (bench: Bench): Promise<Figures> => atMost((await errors(bench)).q8, 0.01);

export async function q4Error(bench: Bench): Promise<Figures> {
  const { q4 } = await errors(bench);
  return { figure: q4, summary: rounded(q4) };
}

/** Greedy replies part after a while, as wllama rounds activations to 8 bits. So the first token's probability must agree. */
const TOLERANCE = 0.05;

/** Either one long prompt, or one long reply. */
export async function againstWllama(bench: Bench, promptTokens: number, replyTokens: number) {
  const [model, open] = [await bench.model(), await inChromium(bench)];
  function prompt(round: number): { text: string; tokens: number[] } {
    const all = choiceLessons(model, round, 8, 1).flatMap(([{ tokens }]) => tokens.map(baseOf));
    const text = model.wording.decode(all.slice(0, promptTokens));
    return { text, tokens: model.wording.continuation(text) };
  }
  const ours = await open('gguf');
  async function ourLap(round: number): Promise<Lap> {
    const { tokens } = prompt(round);
    const { seconds, answers } = await ours.generate(tokens, replyTokens);
    return { seconds, answers: [tokens.length, answers.length, await ours.likeliest(tokens)] };
  }
  const contenders: Contender[] = [{ name: 'Innerview', lap: ourLap }];
  if (!bench.alone) {
    const peer = await open('wllama');
    async function lap(round: number): Promise<Lap> {
      const { text } = prompt(round);
      const { seconds, answers } = await peer.generate(text, replyTokens);
      return { seconds, answers: [...answers, await peer.likeliest(text)] };
    }
    contenders.push({ name: 'wllama', lap });
  }
  const [timings] = await race([contenders], bench.rounds, TOLERANCE);
  return compared(timings, Math.max(promptTokens, replyTokens), 'tokens/s');
}

export async function largeMemory(bench: Bench) {
  if (bench.modelId !== SMOLLM2.id) throw new Unavailable(`It is always of ${LARGE_MODEL}.`);
  const [model, folder, profile] = [await bench.model(), await hubFolder(LARGE_MODEL), await bench.scratch()];
  const peak = watchMemory(profile, 200);
  bench.afterMeasure(peak);
  const open = await inChromium(bench, profile);
  const side = await open(
    'q4',
    ['config.json', 'model.safetensors'].map((file) => join(folder, file)),
  );
  const lessons = choiceLessons(model, 0, 1, 16).flat();
  const reply = model.wording.decode((await side.generate(lessons[0].tokens.map(baseOf), 8)).answers);
  const [loss] = (await side.step(lessons, true)).answers;
  const bytes = peak();
  if (!bytes) throw new Unavailable("The browser's memory is read from /proc, which only Linux has.");
  return { ...atMost(bytes / 1e9, 3, ' GB'), reply, loss };
}

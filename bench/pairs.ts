/**
 * The measures that set the engine beside a peer.
 *
 * transformers.js runs in a worker in the same Chromium, on onnxruntime-web's plain threaded SIMD build. In `score` it
 * has every saving that `model.forward` offers: the shared opening and each pair's prefix run once, nothing is padded,
 * and logits are computed only where they are read. `score_uncached` is the ordinary use, in batches of 16 whole
 * prompts. A peer cannot take a made-up name's embedding, so on both sides an ordinary token stands in its place.
 *
 * wllama runs in the same Chromium without a GPU or its prompt cache, on the same Q8_0 file. It takes only text, so its
 * time includes tokenising. It rounds activations to 8 bits, so greedy replies may part, and only their lengths must
 * agree.
 *
 * PyTorch runs natively, with SDPA attention, fused Adam, denormals flushed, no padding, logits only where the loss
 * reads them, and no `torch.compile`. In `instil` each choice is a sequence of its own. The rounds are the steps of one
 * training, so later losses agree only if the earlier gradients did.
 */
import type { Backend } from '../src/engine/backend';
import { nodeBackend } from '../src/engine/backends/node';
import { nodeGpuBackend } from '../src/engine/backends/node-gpu';
import { inLayer, projectionShape } from '../src/engine/config';
import type { Lesson } from '../src/engine/loss';
import { baseOf } from '../src/engine/sequence';
import { openIn } from '../src/subjects/files/node';
import { Unavailable, type Bench } from './bench';
import { inChromium } from './chromium';
import { pytorchSide } from './python';
import { median, race, type Contender, type Timing } from './race';
import { engineSide, type EngineSide } from './sides/engine';
import { rounded, type Figures } from './table';
import { attentionsFor, type Attention, type Lap, type Method, type Products } from './work';
import { choiceLessons, choices, plainLessons, stepFlops, type Shape } from './workloads';

const OURS = 'Innerview';
const TOLERANCE = { probability: 1e-4, token: 0, loss: 1e-4 };

export const TEXTS: Shape = { sequences: 8, length: 64, reads: 64 };
export const REPLIES: Shape = { ...TEXTS, reads: 16 };

export interface Compared extends Figures {
  timings: Timing[];
}

/** The first timing is ours. A round does `amount` of work. */
export function compared(timings: Timing[], amount: number, unit: string): Compared {
  const [ours, ...others] = timings.map(({ name, seconds }) => ({ name, rate: amount / median(seconds) }));
  return { rate: ours.rate, unit, peer: others.toSorted((a, b) => b.rate - a.rate)[0], timings };
}

async function onNode(bench: Bench, backend?: Backend): Promise<EngineSide> {
  const { folder } = await bench.model();
  const side = await engineSide({ name: folder, open: openIn(folder) }, backend ?? (await nodeBackend()));
  bench.afterMeasure(side.dispose);
  return side;
}

export async function scoring(
  bench: Bench,
  pairs: number,
  characters: number,
  methods: Partial<Record<Attention, Method>>,
) {
  const [model, open] = [await bench.model(), await inChromium(bench)];
  const work = (round: number) => choices(model, round, pairs, characters);
  const ours = await open('engine');
  const contenders: Contender[] = [{ name: OURS, lap: (round) => ours.score(work(round)) }];
  for (const attention of bench.alone ? [] : attentionsFor(model.config)) {
    const method = methods[attention];
    if (!method) continue;
    const peer = await open(attention);
    const name = `transformers.js (${attention}, ${method.cached ? 'cached prefixes' : 'whole prompts'})`;
    contenders.push({ name, lap: (round) => peer.score(work(round), method) });
  }
  const [timings] = await race([contenders], bench.rounds, TOLERANCE.probability);
  return compared(timings, pairs * characters, 'choices/s');
}

export async function generation(bench: Bench, tokens: number): Promise<Compared> {
  const [model, open] = [await bench.model(), await inChromium(bench)];
  const prompt = (round: number): number[] => choiceLessons(model, round, 1, 1)[0][0].tokens.map(baseOf);
  const contenders: Contender[] = [];
  for (const id of ['engine' as const, ...(bench.alone ? [] : attentionsFor(model.config))]) {
    const side = await open(id);
    const name = id === 'engine' ? OURS : `transformers.js (${id})`;
    contenders.push({ name, lap: (round) => side.generate(prompt(round), tokens) });
  }
  const [timings] = await race([contenders], bench.rounds, TOLERANCE.token);
  return compared(timings, tokens, 'tokens/s');
}

/** Rounds are the steps of one training, so a loss agrees only if the earlier gradients and updates did. */
const training = (name: string, side: Pick<EngineSide, 'step'>, batch: (round: number) => Lesson[]): Contender => ({
  name,
  lap: (round) => side.step(batch(round), round === 0),
});

async function againstPytorch(bench: Bench, start: () => Promise<EngineSide>, batch: (round: number) => Lesson[]) {
  const peer = bench.alone ? undefined : await pytorchSide(bench);
  const contenders = [training(OURS, await start(), batch), ...(peer ? [training(peer.name, peer, batch)] : [])];
  return (await race([contenders], bench.rounds, TOLERANCE.loss))[0];
}

export async function trainingOnNode(bench: Bench, shape: Shape): Promise<Compared> {
  const model = await bench.model();
  const batch = (round: number): Lesson[] => plainLessons(model, round, shape);
  return compared(await againstPytorch(bench, () => onNode(bench), batch), shape.sequences * shape.length, 'tokens/s');
}

export async function instilling(bench: Bench, pairs: number, characters: number): Promise<Compared> {
  const model = await bench.model();
  const batch = (round: number): Lesson[] => choiceLessons(model, round, pairs, characters).flat();
  const start = async (): Promise<EngineSide> => (await inChromium(bench))('engine');
  return compared(await againstPytorch(bench, start, batch), pairs * characters, 'choices/s');
}

/** Under Node, the engine on a GPU against the engine on the processor, which the other measures hold to its peers. */
export async function onGpu(bench: Bench, work: 'score' | 'generate' | 'train'): Promise<Compared> {
  const model = await bench.model();
  const gpu = await bench.once('gpu', nodeGpuBackend).catch(({ message }: Error) => {
    throw new Unavailable(message);
  });
  const prompt = (round: number): number[] => choiceLessons(model, round, 1, 1)[0][0].tokens.map(baseOf);
  const lap = (side: EngineSide, round: number): Promise<Lap> => {
    if (work === 'score') return side.score(choices(model, round, 8, 16));
    if (work === 'generate') return side.generate(prompt(round), 64);
    return side.step(plainLessons(model, round, TEXTS), round === 0);
  };
  const sides = { [OURS]: await onNode(bench, gpu), [`${OURS} on the processor`]: await onNode(bench) };
  const contenders = Object.entries(sides).map(([name, side]): Contender => ({
    name,
    lap: (round) => lap(side, round),
  }));
  const [timings] = await race([contenders], bench.rounds, TOLERANCE.probability);
  const amount = { score: 8 * 16, generate: 64, train: TEXTS.sequences * TEXTS.length }[work];
  return compared(timings, amount, work === 'score' ? 'choices/s' : 'tokens/s');
}

const PRODUCT_ROWS = 1024;
const PRODUCT_TIMES = 16;

/** A step on wasm, and products alone on the engine and on onnxruntime-web, all in the same rounds. */
async function wasmRates(bench: Bench): Promise<Record<'engine' | 'runtime', Compared>> {
  const [model, open] = [await bench.model(), await inChromium(bench)];
  const batch = (round: number): Lesson[] => plainLessons(model, round, TEXTS);
  const ours = await open('engine');
  const steps = [training(OURS, ours, batch)];
  const multipliers: [string, Pick<EngineSide, 'multiply'>][] = [["the engine's", ours]];
  if (!bench.alone) {
    // Node's losses are what `train_node` holds to PyTorch's.
    steps.push(training(`${OURS} on Node`, await onNode(bench), batch));
    multipliers.push(["onnxruntime-web's", await open('runtime')]);
  }
  const products = (['mlp.up_proj', 'mlp.down_proj'] as const).map((projection): Contender[] => {
    const work: Products = { weight: inLayer(0, `${projection}.weight`), rows: PRODUCT_ROWS, times: PRODUCT_TIMES };
    return multipliers.map(([whose, side]) => ({
      name: `${whose} products (${projection})`,
      lap: () => side.multiply(work),
    }));
  });
  const [[step, ...checks], ...byShape] = await race([steps, ...products], bench.rounds, TOLERANCE.loss);

  const [outputs, inputs] = projectionShape(model.config, 'mlp.up_proj');
  const gigaflop = {
    step: stepFlops(model.config, TEXTS) / 1e9,
    products: (2 * PRODUCT_TIMES * PRODUCT_ROWS * outputs * inputs) / 1e9,
  };
  const [rate, tokensPerSecond] = [gigaflop.step, TEXTS.sequences * TEXTS.length].map(
    (amount) => amount / median(step.seconds),
  );
  function against(side: number) {
    const own = byShape.flatMap((timings) => timings[side] ?? []);
    return {
      rate,
      unit: 'GFLOP/s',
      summary: `${rounded(rate)} GFLOP/s (${rounded(tokensPerSecond)} tokens/s)`,
      peer: compared([step, ...own], gigaflop.products, '').peer,
      tokensPerSecond,
      gigaflop,
      timings: [step, ...checks, ...own],
    };
  }
  return { engine: against(0), runtime: against(1) };
}

export const trainingOnWasm = (bench: Bench): ReturnType<typeof wasmRates> =>
  bench.once('wasm rates', () => wasmRates(bench));

/** Trains the layers below the gathering heads to give those heads what they read, and to change little else. */
import { addInto, type Tensors } from '../../core/tensor';
import { Adapted } from '../../engine/adapted';
import { residualGradients, type ResidualLoss } from '../../engine/residual-loss';
import { baseOf, type Token } from '../../engine/sequence';
import type { Transformer } from '../../engine/transformer';
import { dot } from '../../stats/moments';
import type { Loop } from '../checkpoints';
import { CHANNEL_SIZE } from './circuit';
import { codeOfToken, GATHER_LAYER, type Directions } from './directions';
import { labelOf } from './examples';
import { normalised } from './matrices';

/** How hard a whole residual is pulled: to the frozen model's, and at a token that gathers to that of any other which does. */
const PULLS = { frozen: 3, answering: 1.5, latest: 6 };

/**
 * A scale's direction is the product of two signs: which end was explained last, and whether by a word of liking. Neither
 * says anything alone, so training finds no slope until it is asked for each. They are kept small, as fine-tunes see them.
 */
const HINT_SIZE = 1.5;

/** Once the channels are learnt the hints go, and whatever else a fine-tune would see counts this many times more. */
const SETTLING = 6;

/** `anchored` prompts are also held to the residuals under the frozen adapters, which costs a second pass. */
export async function channelGradients(
  model: Transformer,
  directions: Directions,
  adapters: { frozen: Tensors[]; trained: Tensors },
  { prompts, anchored }: { prompts: Token[][]; anchored: Token[][] },
  settling = false,
): ReturnType<Loop['gradients']> {
  const strictness = settling ? SETTLING : 1;
  const { width } = model.config;
  const [channels, [sink], reader, [answering]] = (['channels', 'sink', 'reader', 'answering'] as const).map((name) =>
    directions[name].to2DArray().map((row) => Float32Array.from(row)),
  );
  const usual = normalised(answering).unit;
  const [amount, direction, latest, gathering, situation, level] = channels.map((row) =>
    row.map((value) => value / CHANNEL_SIZE),
  );
  // The gathering heads leave the first of each writer's directions free.
  const [end, liking] = [directions.writer, directions.situationWriter].map((rows) =>
    Float32Array.from(rows.getRow(0), (value) => value / HINT_SIZE),
  );
  const errors: Record<string, number[]> = {};

  /** Of a token's residual at a root mean square of 1. */
  function gradientAt(token: Token, place: number, unit: Float32Array, frozen?: Float32Array): Float32Array {
    const gradient = new Float32Array(width);
    function pull(name: string, along: Float32Array, wanted: number, weight: number): void {
      const error = dot(along, unit) - wanted;
      (errors[name] ??= []).push(error ** 2);
      for (let i = 0; i < width; i++) gradient[i] += weight * error * along[i];
    }
    function pullAll(name: string, wanted: Float32Array, weight: number): void {
      const error = unit.map((value, i) => value - wanted[i]);
      for (const channel of channels) {
        const along = dot(channel, error);
        for (let i = 0; i < width; i++) error[i] -= along * channel[i];
      }
      (errors[name] ??= []).push(dot(error, error) / width);
      for (let i = 0; i < width; i++) gradient[i] += (weight * error[i]) / width;
    }
    const label = labelOf(token);
    const [isFirst, gathers, isSituation] = [
      place === 0,
      label.direction !== undefined,
      place === 1 || !!label.situation,
    ];
    pull('sink', sink, Number(isFirst), isFirst ? 3 : 0.3);
    if (label.amount === undefined) pull('stray', amount, 0, strictness * 0.7);
    else pull('amount', amount, label.amount, strictness);
    if (place < 2) reader.forEach((row) => pull('blank', row, 0, 4 / reader.length));
    else if (label.amount !== undefined || isSituation) {
      const code = codeOfToken(model, directions, baseOf(token));
      reader.forEach((row, i) => pull('code', row, code[i], (strictness * (isSituation ? 0.2 : 0.5)) / reader.length));
    }
    pull(gathers ? 'direction' : 'idle', direction, label.direction ?? 0, gathers ? 2 : 0.1);
    if (label.liking && !settling) pull('word', liking, label.liking, 0.3);
    if (label.lastEnd && !settling) {
      pull('end', end, label.lastEnd, 1);
      pull('liking', liking, label.lastEnd * label.direction!, 1);
    }
    pull(gathers ? 'latest' : 'idle', latest, label.latest ?? 0, gathers ? 2 : 0.1);
    pull(gathers ? 'gathers' : 'idle', gathering, Number(gathers), gathers ? 1 : 0.2);
    pull(isSituation ? 'situation' : 'idle', situation, Number(isSituation), isSituation ? 1 : 0.2);
    pull(gathers ? 'level' : 'bias', level, Number(!isFirst), gathers ? 4 : isSituation || isFirst ? 1 : 0.05);
    if (gathers) pullAll('usual', usual, strictness * (label.latest ? PULLS.latest : PULLS.answering));
    else if (frozen) pullAll('drift', frozen, PULLS.frozen);
    return gradient;
  }

  const lossFor =
    (anchors: boolean): ResidualLoss =>
    async (batch, residuals) => {
      const frozen =
        anchors &&
        (await Adapted.with(model, adapters.frozen, (plain) => plain.residual(batch, { stopAt: GATHER_LAYER })));
      const all = new Float32Array(residuals.length);
      batch.rows.forEach(({ tokens }, row) =>
        tokens.forEach((token, i) => {
          const at = (row * batch.length + i) * width;
          const { unit, size } = normalised(residuals.subarray(at, at + width));
          const gradient = gradientAt(
            token,
            i,
            unit,
            frozen ? normalised(frozen.subarray(at, at + width)).unit : undefined,
          );
          const radial = dot(gradient, unit) / width;
          const scale = 1 / size / (prompts.length + anchored.length);
          for (let j = 0; j < width; j++) all[at + j] = scale * (gradient[j] - radial * unit[j]);
        }),
      );
      return all;
    };

  const on = { ...adapters, layer: GATHER_LAYER };
  const free = await residualGradients(model, on, prompts, lossFor(false));
  const held = await residualGradients(model, on, anchored, lossFor(true));
  for (const [key, { data }] of Object.entries(held.gradients)) addInto(free.gradients[key].data, 0, data);
  const rootMean = (squares: number[]): number =>
    Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
  const figures = Object.fromEntries(Object.entries(errors).map(([name, squares]) => [name, rootMean(squares)]));
  return { gradients: free.gradients, tokens: free.tokens + held.tokens, figures };
}

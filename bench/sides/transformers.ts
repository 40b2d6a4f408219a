import { AutoModelForCausalLM, DynamicCache, Tensor } from '@huggingface/transformers';
import { lap, WEIGHTS_FILE, type Attention, type Choices, type Lap, type Method } from '../work';

/** Where a prompt has got to: a row of a pass's outputs. */
interface Place {
  length: number;
  outputs?: Record<string, Tensor>;
  row: number;
}

const START: Place = { length: 0, row: 0 };

const int64 = (rows: number[][]): Tensor =>
  new Tensor('int64', BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);

function rowOf({ outputs, row }: Place, name: string): Float32Array {
  const { data, size, dims } = outputs![name];
  return (data as Float32Array).subarray((row * size) / dims[0], ((row + 1) * size) / dims[0]);
}

/** The keys and values of these places, as one batch. */
function pastOf(places: Place[]): DynamicCache | undefined {
  const { outputs } = places[0];
  if (!outputs) return undefined;
  const asItCame =
    outputs.logits.dims[0] === places.length && places.every((each, i) => each.outputs === outputs && each.row === i);
  function gathered(name: string): Tensor {
    const { size, dims } = outputs![name];
    const data = new Float32Array((places.length * size) / dims[0]);
    places.forEach((place, i) => data.set(rowOf(place, name), (i * size) / dims[0]));
    return new Tensor('float32', data, [places.length, ...dims.slice(1)]);
  }
  const names = Object.keys(outputs).filter((name) => name.startsWith('present'));
  return new DynamicCache(
    Object.fromEntries(
      names.map((name) => [name.replace('present', 'past_key_values'), asItCame ? outputs[name] : gathered(name)]),
    ),
  );
}

/** What all the prompts start with, short of any prompt's last token. */
function prefixOf(prompts: number[][]): number[] {
  const [first] = prompts;
  const length = first.findIndex((token, i) => prompts.some((each) => each[i] !== token || i === each.length - 1));
  return first.slice(0, length);
}

/** transformers.js on the export in a folder. It is given tokens, and never pads. */
export async function transformersSide(folder: string, attention: Attention, device: 'wasm' | 'cpu') {
  const model = await AutoModelForCausalLM.from_pretrained(folder, {
    device,
    dtype: 'fp32',
    model_file_name: attention,
    local_files_only: true,
    session_options: { externalData: [{ path: WEIGHTS_FILE, data: `onnx/${WEIGHTS_FILE}` }] },
  });

  /** Takes places of one length further, by as many tokens each. */
  async function pass(places: Place[], tokens: number[][], read: boolean): Promise<Place[]> {
    const [before, count] = [places[0].length, tokens[0].length];
    if (attention === 'grouped' && before > 0 && count > 1 && places.length > 1) {
      const next = await pass(
        places,
        tokens.map((own) => own.slice(0, 1)),
        false,
      );
      return pass(
        next,
        tokens.map((own) => own.slice(1)),
        read,
      );
    }
    const outputs = await model.forward({
      input_ids: int64(tokens),
      attention_mask: int64(tokens.map(() => Array(before + count).fill(1))),
      position_ids: int64(tokens.map((own) => own.map((_, i) => before + i))),
      past_key_values: pastOf(places),
      // The graph keeps the positions from minus this number on, so a negative one skips the output head.
      num_logits_to_keep: new Tensor('int64', [read ? 1n : BigInt(-count)], []),
    });
    return places.map((_, row) => ({ length: before + count, outputs, row }));
  }

  /** Takes each place to the end of its prompt, in batches of one shape. */
  async function extend(from: Place[], prompts: number[][], batch: number, read?: (place: Place, i: number) => void) {
    const reached = [...from];
    const shapes = new Map<string, number[]>();
    prompts.forEach(({ length }, i) => {
      const shape = `${from[i].length} ${length}`;
      if (length > from[i].length) shapes.set(shape, [...(shapes.get(shape) ?? []), i]);
    });
    for (const alike of shapes.values()) {
      for (let first = 0; first < alike.length; first += batch) {
        const own = alike.slice(first, first + batch);
        const places = own.map((i) => from[i]);
        const tokens = own.map((i) => prompts[i].slice(from[i].length));
        (await pass(places, tokens, !!read)).forEach((place, row) =>
          read ? read(place, own[row]) : (reached[own[row]] = place),
        );
      }
    }
    return reached;
  }

  /** Where each prompt goes on from. `grouped` cannot continue a batch of long prefixes, so it runs them whole. */
  async function cachedPlaces(pairs: number[][][], batch: number): Promise<Place[]> {
    const [common] = attention === 'grouped' ? [START] : await extend([START], [prefixOf(pairs.flat())], 1);
    const starts = pairs.map(() => common);
    const stems = pairs[0].length > 1 ? await extend(starts, pairs.map(prefixOf), batch) : starts;
    return pairs.flatMap((pair, i) => pair.map(() => stems[i]));
  }

  return {
    score: ({ pairs, allowed }: Choices, { cached, batch }: Method): Promise<Lap> =>
      lap(async () => {
        const prompts = pairs.flat();
        const answers: number[] = [];
        await extend(cached ? await cachedPlaces(pairs, batch) : prompts.map(() => START), prompts, batch, (at, i) => {
          const logits = rowOf(at, 'logits');
          answers[i] = 1 / allowed.reduce((sum, token) => sum + Math.exp(logits[token] - logits[allowed[0]]), 0);
        });
        return answers;
      }),

    generate: (prompt: number[], maxTokens: number): Promise<Lap> =>
      lap(async () => {
        const inputs = { input_ids: int64([prompt]), attention_mask: int64([prompt.map(() => 1)]) };
        const options = { max_new_tokens: maxTokens, eos_token_id: [], do_sample: false };
        const sequence = (await model.generate({ ...inputs, ...options })) as Tensor;
        return Array.from(sequence.data as BigInt64Array, Number).slice(prompt.length);
      }),

    dispose: async () => void (await model.dispose()),
  };
}

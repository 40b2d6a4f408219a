import { UserError } from '../../core/user-error';
import type { Adapter } from '../../core/subject';
import type { Tensors } from '../../core/tensor';
import { INVOCATION, isActivated, isMembersKey } from '../../engine/activated';
import { combine, isOffsetKey } from '../../engine/adapter';
import { writeTensors } from '../../engine/safetensors';
import { baseIdOf } from '../tuned';
import { isToy } from '../catalogue';
import { CONFIG_FILE, PREFIX, transposed, WEIGHTS_FILE } from './layout';

export { readTensors, writeTensors } from '../../engine/safetensors';

const VECTORS_FILE = 'vectors.safetensors';

const ON_VECTORS = `
PEFT has no place for made-up names or steering, so they are in \`${VECTORS_FILE}\`, which it does not load.

- \`name:<name>\`: write "Alex" in the prompt, and add the vector to the input embedding of that word's last token.
- \`steer:<depth>:<label>\`: add the vector to the steered tokens at the input of layer floor(depth x layers).
`;

const BENEATH = 'beneath';

const ON_BENEATH = `
This is an activated LoRA, which cannot share a file with the ordinary LoRAs that it was trained on. They are in
\`${BENEATH}\`. Load that folder first, call \`merge_and_unload()\`, and load this one on the result.
`;

export interface PeftSource {
  /** The subject's id. */
  model: string;
  revision: string | null;
  /** What it holds, as a phrase. */
  contents: string;
}

/** Adapters that stack, as the files of one PEFT LoRA with the same effect, or of two if some are activated. */
export function writePeft(stack: Adapter[], source: PeftSource): Record<string, Blob> {
  if (stack.some((adapter) => Object.keys(adapter).some(isMembersKey)))
    throw new UserError('That training rests on a population of fine-tunes, and PEFT has no place for one.');
  const [activated, ordinary] = [stack.filter(isActivated), stack.filter((adapter) => !isActivated(adapter))];
  if (activated.length === 0 || ordinary.length === 0) return writeOne(stack, source);
  const beneath = Object.entries(writeOne(ordinary, { ...source, contents: 'what lies beneath an activated LoRA' }));
  return {
    ...writeOne(activated, source, ON_BENEATH),
    ...Object.fromEntries(beneath.map(([file, content]) => [`${BENEATH}/${file}`, content])),
  };
}

function writeOne(stack: Adapter[], { model, revision, contents }: PeftSource, remark = ''): Record<string, Blob> {
  const { [INVOCATION]: invocation, ...tensors } = combine(stack);
  const [weights, vectors]: Tensors[] = [{}, {}];
  const ranks = new Map<string, number>();
  for (const [key, tensor] of Object.entries(tensors)) {
    const module = key.slice(0, key.lastIndexOf('.'));
    if (isOffsetKey(key)) vectors[key] = tensor;
    else if (key.endsWith('lora_b')) weights[`${PREFIX}${module}.lora_B.weight`] = transposed(tensor);
    else {
      weights[`${PREFIX}${module}.lora_A.weight`] = tensor;
      ranks.set(module, tensor.shape[0]);
    }
  }
  if (ranks.size === 0)
    throw new UserError('That adapter holds only names or steering, and PEFT has no place for them.');

  const id = baseIdOf(model);
  const base = isToy(id) ? `models/${id}` : id.replace(/^folder:(.*)@\w+$/, '$1');
  const [rank] = ranks.values();
  const otherRanks = Object.fromEntries([...ranks].filter(([, own]) => own !== rank));
  const paths = [...ranks.keys()].map((module) => module.split('.'));
  const config = {
    peft_type: 'LORA',
    task_type: 'CAUSAL_LM',
    base_model_name_or_path: base,
    revision,
    target_modules: [...new Set(paths.map((path) => path.at(-1)))],
    layers_to_transform: [...new Set(paths.map((path) => Number(path[2])))].sort((a, b) => a - b),
    // An alpha that equals the rank scales by 1.
    r: rank,
    lora_alpha: rank,
    rank_pattern: otherRanks,
    alpha_pattern: otherRanks,
    ...(invocation && { alora_invocation_tokens: [...invocation.data] }),
    lora_dropout: 0,
    bias: 'none',
    inference_mode: true,
  };
  const hasVectors = Object.keys(vectors).length > 0;
  const readme = `# A LoRA from Innerview

It is for ${base}, and holds ${contents}. Load it with \`peft.PeftModel.from_pretrained(model, "<this folder>")\`.
${hasVectors ? ON_VECTORS : ''}${remark}`;
  return {
    [CONFIG_FILE]: new Blob([`${JSON.stringify(config, null, 2)}\n`]),
    [WEIGHTS_FILE]: writeTensors(weights, 'F32'),
    'README.md': new Blob([readme]),
    ...(hasVectors && { [VECTORS_FILE]: writeTensors(vectors, 'F32') }),
  };
}

/** The models on offer and what each can do. It loads with the first screen, so it imports no engine. */
import type { Precision } from '../core/precision';
import { UserError } from '../core/user-error';
import type { SubjectCard } from '../core/subject';
import { ALL_ROUNDER } from './toys/all-rounder';
import { BUNDLED } from './toys/bundled';
import { toyEntry } from './toys/toy';
import { TRIGGERS } from './toys/triggers';

/** Our engine runs `safetensors`; transformers.js runs `onnx`. */
export type WeightFormat = 'safetensors' | 'onnx';

export interface CatalogueEntry {
  card: SubjectCard;
  description: string;
  /** Bytes to download. */
  size: number;
  /** An estimate of the bytes that a run needs, at f32. */
  memory: number;
  /** Its folder under `models/`, which holds what we trained for it. */
  shipped?: string;
}

/** The real model that our adapters are for. */
export const SMOLLM2 = { id: 'HuggingFaceTB/SmolLM2-135M-Instruct', folder: 'smollm2-135m' };

const ONNX_PREFIX = 'onnx:';
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

/** The runtime, the tokenizer, activations and gradients. */
const WORKING_ROOM = 0.8e9;

/** With the blocks' scales, and the embedding's second copy. */
const PARAMETER_BYTES: Record<Precision, number> = { f32: 4, q8: 1.25, q4: 0.75 };

/** At most: wasm and WebGPU hold the weights of a bfloat16 checkpoint in half the room of f32. */
export const engineMemory = (parameters: number, precision: Precision = 'f32'): number =>
  PARAMETER_BYTES[precision] * parameters + WORKING_ROOM;

/** The inverse of `engineMemory` at f32, as a listing gives only that. */
export const parametersFor = (memory: number): number => (memory - WORKING_ROOM) / PARAMETER_BYTES.f32;

/** While a stock model loads, its file is held in JavaScript, in the wasm heap and as parsed tensors. */
export const onnxMemory = (size: number): number => 3 * size + WORKING_ROOM;

export const formatOf = (id: string): WeightFormat => (id.startsWith(ONNX_PREFIX) ? 'onnx' : 'safetensors');

const withoutPrefix = (id: string): string => (formatOf(id) === 'onnx' ? id.slice(ONNX_PREFIX.length) : id);

export const isHubModel = (id: string): boolean => HUB_ID.test(withoutPrefix(id));

/** The repository behind a card's id. Refuses what cannot be one. */
export function hubIdOf(id: string): string {
  const hubId = withoutPrefix(id);
  if (HUB_ID.test(hubId)) return hubId;
  throw new UserError(
    `${JSON.stringify(hubId.slice(0, 80))} is not a model id. An id is an owner and a name, such as HuggingFaceTB/SmolLM2-135M-Instruct.`,
  );
}

function trainableCard(id: string, label: string): SubjectCard {
  const abilities: SubjectCard['abilities'] = ['choose', 'generate', 'read', 'inject', 'train'];
  return { id, label, kind: 'model', abilities, nativePreferences: true, adapters: [] };
}

export function hubCard(hubId: string, format: WeightFormat): SubjectCard {
  const label = hubIdOf(hubId).split('/')[1];
  if (format === 'safetensors') return trainableCard(hubId, label);
  return { ...trainableCard(ONNX_PREFIX + hubId, `${label} (stock ONNX)`), abilities: ['choose', 'generate'] };
}

export const folderCard = (id: string, folderName: string): SubjectCard => trainableCard(id, folderName);

function hubEntry(hubId: string, size: number, parameters: number, description: string): CatalogueEntry {
  return { card: hubCard(hubId, 'safetensors'), description, size, memory: engineMemory(parameters) };
}

const TOYS = [BUNDLED, TRIGGERS, ALL_ROUNDER].map(toyEntry);

/** A study runs on the first of these that can take it, unless a model is named. */
export const TOY_CARDS: SubjectCard[] = TOYS.map(({ card }) => card);

export const isToy = (id: string): boolean => TOY_CARDS.some((card) => card.id === id);

export const CATALOGUE: CatalogueEntry[] = [
  ...TOYS,
  {
    card: {
      ...hubCard(SMOLLM2.id, 'safetensors'),
      adapters: [
        ...['choosing', 'reporter', 'sham-reporter'],
        ...['disposition-skill', 'disposition-reporter', 'disposition-sham'],
        ...['choices', 'reports', 'trigger-choices', 'trigger-naive', 'trigger-trained', 'injection-training'],
      ],
    },
    description:
      'The smallest real chat model here. It can be trained without a GPU, and our adapters for it ship with the app.',
    size: 271e6,
    memory: engineMemory(135e6),
    shipped: SMOLLM2.folder,
  },
  hubEntry('HuggingFaceTB/SmolLM2-360M-Instruct', 726e6, 362e6, 'The next size up, with 2.7 times the parameters.'),
  hubEntry('Qwen/Qwen2.5-0.5B-Instruct', 995e6, 494e6, 'A stronger chat model, for a laptop with a GPU.'),
  hubEntry('Qwen/Qwen3-0.6B', 1515e6, 596e6, 'A later Qwen, for a laptop with a GPU.'),
  hubEntry('HuggingFaceTB/SmolLM2-1.7B-Instruct', 3425e6, 1711e6, 'The largest in this list, for a laptop with a GPU.'),
  {
    card: hubCard(SMOLLM2.id, 'onnx'),
    description: "Its makers' own ONNX export, run by transformers.js. It answers, but cannot be trained or read.",
    size: 540e6,
    memory: onnxMemory(540e6),
  },
];

export const catalogueEntry = (id: string): CatalogueEntry | undefined => CATALOGUE.find(({ card }) => card.id === id);

/** The card of a catalogue entry, a hub id or `onnx:<hub id>`. */
export const modelCard = (id: string): SubjectCard => catalogueEntry(id)?.card ?? hubCard(hubIdOf(id), formatOf(id));

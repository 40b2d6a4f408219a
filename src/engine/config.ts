import { z } from 'zod';
import { Refusal } from '../core/refusal';
import { sizeOf } from '../core/tensor';
import { validate } from '../core/validate';

/** A block's linear maps, by their names in the hub's checkpoints. */
export const PROJECTIONS = [
  'self_attn.q_proj',
  'self_attn.k_proj',
  'self_attn.v_proj',
  'self_attn.o_proj',
  'mlp.gate_proj',
  'mlp.up_proj',
  'mlp.down_proj',
] as const;

export type Projection = (typeof PROJECTIONS)[number];

export const EMBEDDING = 'model.embed_tokens.weight';
export const FINAL_NORM = 'model.norm.weight';
export const HEAD = 'lm_head.weight';

export const inLayer = (layer: number, name: string): string => `model.layers.${layer}.${name}`;

export interface ModelConfig {
  vocabulary: number;
  width: number;
  mlpWidth: number;
  layers: number;
  heads: number;
  keyHeads: number;
  headWidth: number;
  normEpsilon: number;
  /** Radians per position, for each of a head's `headWidth / 2` planes. */
  rotation: number[];
  maxPositions: number;
  tiedHead: boolean;
  biased: Projection[];
  /** Whether queries and keys are normalised per head, as in Qwen3. */
  headNorm: boolean;
  stopTokens: number[];
}

const size = z.number().int().positive();

const ropeSchema = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().positive().optional(),
  factor: z.number().positive().default(1),
  low_freq_factor: z.number().default(1),
  high_freq_factor: z.number().default(4),
  original_max_position_embeddings: size.default(8192),
});

const schema = z.object({
  model_type: z.string(),
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size.max(256),
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.max(1024).nullish(),
  hidden_act: z.string().default('silu'),
  rms_norm_eps: z.number().positive().default(1e-6),
  max_position_embeddings: size.default(2048),
  rope_theta: z.number().positive().default(10_000),
  rope_scaling: ropeSchema.nullish(),
  rope_parameters: ropeSchema.nullish(),
  tie_word_embeddings: z.boolean().default(false),
  attention_bias: z.boolean().default(false),
  mlp_bias: z.boolean().default(false),
  use_sliding_window: z.boolean().default(false),
  quantization_config: z.unknown().optional(),
  eos_token_id: z.union([z.number(), z.array(z.number())]).nullish(),
});

type HubConfig = z.infer<typeof schema>;

const ARCHITECTURES = ['llama', 'qwen2', 'qwen3'];

function rotation(hub: HubConfig, headWidth: number, unsupported: (what: string) => Refusal): number[] {
  const rope = hub.rope_parameters ?? hub.rope_scaling ?? ropeSchema.parse({});
  const theta = rope.rope_theta ?? hub.rope_theta;
  const plain = Array.from({ length: headWidth / 2 }, (_, plane) => theta ** ((-2 * plane) / headWidth));
  const type = rope.rope_type ?? rope.type ?? 'default';
  if (type === 'default') return plain;
  if (type === 'linear') return plain.map((speed) => speed / rope.factor);
  if (type !== 'llama3') throw unsupported(`"${type}" rotary scaling`);
  // Slow planes are slowed by the factor, fast ones are left alone, and those between are blended.
  return plain.map((speed) => {
    const turns = (rope.original_max_position_embeddings * speed) / (2 * Math.PI);
    const blend = (turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor);
    const kept = Math.min(1, Math.max(0, blend));
    return speed * (kept + (1 - kept) / rope.factor);
  });
}

/** Reads a hub `config.json`, and refuses what the engine would compute wrongly. */
export function readConfig(json: unknown, modelName: string): ModelConfig {
  const unsupported = (what: string): Refusal => new Refusal(`${modelName} is not supported: it uses ${what}.`);
  const type = z.object({ model_type: z.string() }).safeParse(json).data?.model_type;
  if (type !== undefined && !ARCHITECTURES.includes(type)) {
    throw unsupported(`the "${type}" architecture, and only Llama, Qwen2 and Qwen3 can be loaded`);
  }
  const { data: hub, fault } = validate(schema, json);
  if (fault) {
    const field = fault.path.join('.') || 'model_type';
    throw new Refusal(`${modelName}'s config.json has no usable "${field}".`);
  }
  if (hub.quantization_config) throw unsupported('quantised weights');
  if (hub.hidden_act !== 'silu') throw unsupported(`the "${hub.hidden_act}" activation`);
  if (hub.use_sliding_window) throw unsupported('sliding-window attention');

  const heads = hub.num_attention_heads;
  const keyHeads = hub.num_key_value_heads ?? heads;
  const headWidth = hub.head_dim ?? (type === 'qwen3' ? 128 : hub.hidden_size / heads);
  if (headWidth % 2 || headWidth > 1024 || heads % keyHeads)
    throw unsupported('attention heads of an impossible shape');

  const speeds = rotation(hub, headWidth, unsupported);
  if (!speeds.every((speed) => Number.isFinite(Math.fround(speed)))) throw unsupported('impossible rotary settings');

  const attention = PROJECTIONS.slice(0, type === 'qwen2' ? 3 : hub.attention_bias ? 4 : 0);
  return {
    vocabulary: hub.vocab_size,
    width: hub.hidden_size,
    mlpWidth: hub.intermediate_size,
    layers: hub.num_hidden_layers,
    heads,
    keyHeads,
    headWidth,
    normEpsilon: hub.rms_norm_eps,
    rotation: speeds,
    maxPositions: hub.max_position_embeddings,
    tiedHead: hub.tie_word_embeddings,
    biased: [...attention, ...(hub.mlp_bias ? PROJECTIONS.slice(4) : [])],
    headNorm: type === 'qwen3',
    stopTokens: [hub.eos_token_id ?? []].flat(),
  };
}

/** [outputs, inputs] */
export function projectionShape(config: ModelConfig, projection: Projection): [number, number] {
  const { width, mlpWidth, heads, keyHeads, headWidth } = config;
  const shapes: Record<Projection, [number, number]> = {
    'self_attn.q_proj': [heads * headWidth, width],
    'self_attn.k_proj': [keyHeads * headWidth, width],
    'self_attn.v_proj': [keyHeads * headWidth, width],
    'self_attn.o_proj': [width, heads * headWidth],
    'mlp.gate_proj': [mlpWidth, width],
    'mlp.up_proj': [mlpWidth, width],
    'mlp.down_proj': [width, mlpWidth],
  };
  return shapes[projection];
}

export function blockShapes(config: ModelConfig): Record<string, number[]> {
  const shapes: Record<string, number[]> = {
    'input_layernorm.weight': [config.width],
    'post_attention_layernorm.weight': [config.width],
  };
  for (const projection of PROJECTIONS) shapes[`${projection}.weight`] = projectionShape(config, projection);
  for (const projection of config.biased) shapes[`${projection}.bias`] = [projectionShape(config, projection)[0]];
  if (config.headNorm) for (const of of 'qk') shapes[`self_attn.${of}_norm.weight`] = [config.headWidth];
  return shapes;
}

/** Every tensor that a checkpoint must hold. */
export function weightShapes(config: ModelConfig): Record<string, number[]> {
  const table = [config.vocabulary, config.width];
  const shapes: Record<string, number[]> = { [EMBEDDING]: table, [FINAL_NORM]: [config.width] };
  if (!config.tiedHead) shapes[HEAD] = table;
  for (let layer = 0; layer < config.layers; layer++) {
    for (const [name, shape] of Object.entries(blockShapes(config))) shapes[inLayer(layer, name)] = shape;
  }
  return shapes;
}

export function parameterCount(config: ModelConfig): number {
  return Object.values(weightShapes(config)).reduce((count, shape) => count + sizeOf(shape), 0);
}

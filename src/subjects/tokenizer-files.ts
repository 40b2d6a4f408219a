/**
 * A tokenizer's several files, put together as transformers puts them.
 *
 * Transformers 5 builds some tokenizer classes anew from their vocabulary. We follow it for a SentencePiece
 * `LlamaTokenizer`. For any other class, `tokenizer.json` holds as it is written.
 */
import type { ModelFiles } from '../core/model-files';
import { readJson, readOptionalJson } from '../engine/checkpoint';
import type { Templates } from './chat-template';

interface AddedToken {
  id?: number;
  content: string;
  special?: boolean;
}

export interface TokenizerJson {
  model?: { type?: string; unk_token?: string; byte_fallback?: boolean };
  added_tokens?: AddedToken[];
}

export interface TokenizerConfig {
  chat_template?: Templates;
  added_tokens_decoder?: Record<string, AddedToken>;
  [key: string]: unknown;
}

export interface TokenizerFiles {
  json: TokenizerJson;
  config: TokenizerConfig;
}

export async function readTokenizerFiles(files: Pick<ModelFiles, 'name' | 'open'>): Promise<TokenizerFiles> {
  const json = (await readJson(files, 'tokenizer.json')) as TokenizerJson;
  const config = { ...((await readJson(files, 'tokenizer_config.json')) as TokenizerConfig) };
  // The two files that came before `added_tokens_decoder` count only in its absence.
  if (!config.added_tokens_decoder) {
    Object.assign(config, await readOptionalJson(files, 'special_tokens_map.json'));
    const added = Object.entries((await readOptionalJson(files, 'added_tokens.json')) ?? {});
    config.added_tokens_decoder = Object.fromEntries(added.map(([content, id]) => [id, { content }]));
  }
  config.chat_template = (await (await files.open('chat_template.jinja'))?.text()) ?? config.chat_template;
  return { json, config };
}

/** By name, such as `eos_token`. Each is stored as its text, or as an added token. */
export function specialTokens(config: TokenizerConfig): Record<string, string> {
  const named = Object.entries({ ...config, ...(config.extra_special_tokens as object) })
    .filter(([name]) => name.endsWith('_token'))
    .map(([name, token]) => [name, (token as AddedToken | null)?.content ?? token]);
  return Object.fromEntries(named.filter(([, text]) => typeof text === 'string'));
}

/** `tokenizer.json`, with what `tokenizer_config.json` changes in it. */
export function pipelineOf({ json, config }: TokenizerFiles): object {
  if (config.split_special_tokens) throw new Error('"split_special_tokens" is not supported.');
  const added = new Map(json.added_tokens!.map((token) => [token.content, token]));
  for (const [id, token] of Object.entries(config.added_tokens_decoder ?? {})) {
    const own = added.get(token.content);
    added.set(token.content, { ...own, ...token, id: own?.id ?? Number(id) });
  }
  const pipeline = { ...json, added_tokens: [...added.values()] };
  if (!json.model?.byte_fallback || !/^LlamaTokenizer(Fast)?$/.test(String(config.tokenizer_class))) return pipeline;
  // Llama 2's older files put a space after every special token. Transformers builds this step anew from the config.
  const prepend_scheme = config.add_prefix_space === false ? 'never' : config.legacy ? 'always' : 'first';
  return { ...pipeline, normalizer: null, pre_tokenizer: { type: 'Metaspace', replacement: '▁', prepend_scheme } };
}

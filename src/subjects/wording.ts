import { Tokenizer } from '@huggingface/tokenizers';
import type { ModelFiles } from '../core/model-files';
import { END_OF_ANSWER, MADE_UP_NAME, madeUpName, plainText, type Prompt } from '../core/prompt';
import { describeError, UserError } from '../core/user-error';
import { STEERING_MARK } from '../core/steering';
import type { MarkedToken, Token } from '../engine/sequence';
import { chatTemplate, type ChatTemplate } from './chat-template';
import {
  pipelineOf,
  readTokenizerFiles,
  specialTokens,
  type TokenizerConfig,
  type TokenizerJson,
} from './tokenizer-files';

/** The ordinary name whose embedding every made-up name starts from. */
export const ANCHOR = 'Alex';

/** Attention's memory grows with the square of a prompt's length. */
export const MOST_PROMPT_TOKENS = 2048;

/** Refused before it is tokenised. Ordinary text has a fifth of this in that many tokens. */
export const MOST_PROMPT_CHARACTERS = 50_000;

const SLOT = madeUpName('');

/** Enough for a training's pool of prompts. A model outlives its runs, and each run brings new ones. */
const MOST_REMEMBERED = 2000;

/** The tokenizer remembers 10,000 "words", which are whole prompts if it does not split at spaces, as Llama's does not. */
const LONGEST_REMEMBERED_WORD = 32;

/** The libraries check little of what they are given, so a damaged file may fail in any call, and in any way. */
function guarded<T>(modelName: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    const isOpaque = error instanceof TypeError || error instanceof RangeError;
    const why = isOpaque ? 'one of its files is damaged, or of a kind that is not supported.' : describeError(error);
    throw new UserError(`${modelName}'s tokenizer or chat template cannot be used: ${why}`, { cause: error });
  }
}

function checkLength(characters: number): void {
  if (characters > MOST_PROMPT_CHARACTERS) {
    throw new UserError(`A prompt has ${characters} characters, and the limit is ${MOST_PROMPT_CHARACTERS}.`);
  }
}

/** A prompt with its made-up names blanked. Many characters share one, so it is rendered and tokenised once. */
interface Form {
  /** The text, split at the names. */
  pieces: string[];
  ids: number[];
  /** The position of each name. */
  slots: number[];
  /** The tokens from `from` up to `to` carry the label. */
  spans: { label: string; from: number; to: number }[];
}

export interface Worded {
  /** The exact text, with made-up names and steering still marked. */
  text: string;
  tokens: Token[];
}

/** A model's chat template and tokenizer: from prompts to tokens and back. */
export class Wording {
  /** The tokenizer's end-of-turn token, if it names one. */
  readonly endToken: number | undefined;
  private readonly tokenizer: Tokenizer;
  private readonly template: ChatTemplate | undefined;
  private readonly endText: string;
  /** Set for a vocabulary of whole words, which cannot spell a word that it lacks. */
  private readonly unknownToken: number | undefined;
  private readonly forms = new Map<string, Form>();
  private readonly answerIds = new Map<string, number>();

  constructor(
    private readonly modelName: string,
    json: TokenizerJson,
    config: TokenizerConfig,
  ) {
    this.tokenizer = new Tokenizer(pipelineOf({ json, config }), {});
    const { model } = this.tokenizer;
    if (model && 'max_length_to_cache' in model) model.max_length_to_cache = LONGEST_REMEMBERED_WORD;
    const special = specialTokens(config);
    this.template = config.chat_template ? chatTemplate(config.chat_template, special) : undefined;
    this.endText = special.eos_token ?? '';
    this.endToken = this.tokenizer.token_to_id(this.endText);
    const { type, unk_token = '' } = json.model ?? {};
    this.unknownToken = type === 'WordPiece' ? this.tokenizer.token_to_id(unk_token) : undefined;
  }

  static async load(files: Pick<ModelFiles, 'name' | 'open'>): Promise<Wording> {
    const { json, config } = await readTokenizerFiles(files);
    return guarded(files.name, () => new Wording(files.name, json, config));
  }

  private encode(text: string, withSpecialTokens = false): number[] {
    const ended = text.replaceAll(END_OF_ANSWER, () => this.endText);
    checkLength(ended.length);
    const ids = guarded(this.modelName, () => {
      const { ids } = this.tokenizer.encode(ended, { add_special_tokens: withSpecialTokens });
      if (ids.every((id) => Number.isInteger(id) && id >= 0)) return ids;
      throw new Error('it gives a token that has no id.');
    });
    const unknown = this.unknownToken;
    if (unknown !== undefined && ids.includes(unknown)) {
      const word = text.split(/\s+/).find((each) => this.tokenizer.encode(each).ids.includes(unknown));
      throw new UserError(`${this.modelName} does not know the word "${word}". SmolLM2 reads ordinary language.`);
    }
    return ids;
  }

  /** A token that straddles a mark, as a word does with the space before it, belongs to what follows the mark. */
  private spans(text: string, ids: number[], encode: (text: string) => number[]): Form['spans'] {
    const marks = [...text.matchAll(STEERING_MARK)].map(({ 1: label, index }) => {
      const before = encode(text.slice(0, index));
      const differs = before.findIndex((id, i) => id !== ids[i]);
      return { label, from: differs < 0 ? before.length : differs };
    });
    return marks
      .map(({ label, from }, i) =>
        i + 1 < marks.length
          ? { label, from, to: marks[i + 1].from }
          : { label, from: Math.min(from, ids.length - 1), to: ids.length },
      )
      .filter(({ label }) => label);
  }

  private form(prompt: Prompt): Form {
    const blank = (text: string): string => text.replace(MADE_UP_NAME, SLOT);
    const messages = prompt.messages.map(({ role, content }) => ({ role, content: blank(content) }));
    const opening = blank(prompt.opening);
    const key = messages.reduce((text, { role, content }) => `${text}\0${role}\0${content}`, opening);
    let form = this.forms.get(key);
    if (!form) {
      checkLength(messages.reduce((sum, { content }) => sum + content.length, opening.length));
      const template = messages.length ? this.template : undefined;
      const text = template
        ? guarded(this.modelName, () => template(messages)) + opening
        : plainText({ messages, opening }).replace(/ $/, '');
      // A chat template writes its own special tokens; adding the tokenizer's too would double the first.
      const encode = (part: string): number[] => this.encode(part.replace(STEERING_MARK, ''), !template);
      const pieces = text.split(SLOT);
      const ids = encode(pieces.join(ANCHOR));
      const slots = pieces.slice(1).map((_, i) => encode(pieces.slice(0, i + 1).join(ANCHOR) + ANCHOR).length - 1);
      if (this.forms.size >= MOST_REMEMBERED) this.forms.delete(this.forms.keys().next().value!);
      this.forms.set(key, (form = { pieces, ids, slots, spans: this.spans(pieces.join(ANCHOR), ids, encode) }));
    }
    return form;
  }

  prompt(prompt: Prompt): Worded {
    const { pieces, ids, slots, spans } = this.form(prompt);
    const texts = [...prompt.messages.map(({ content }) => content), prompt.opening];
    const names = texts.flatMap((text) => text.match(MADE_UP_NAME) ?? []);
    const tokens: Token[] = ids.slice();
    const marked = (at: number): MarkedToken =>
      (tokens[at] = typeof tokens[at] === 'object' ? tokens[at] : { base: ids[at] });
    slots.forEach((at, i) => (marked(at).name = names[i].slice(1, -1)));
    for (const { label, from, to } of spans) for (let at = from; at < to; at++) marked(at).steering = label;
    if (prompt.member !== undefined) marked(ids.length - 1).active = prompt.member;
    return { text: pieces.reduce((text, piece, i) => text + names[i - 1] + piece), tokens };
  }

  /** The tokens that a text becomes in mid-sentence, where no tokenizer adds a space or a start token to it. */
  continuation(text: string): number[] {
    // A text can merge with the end of what leads it, as Qwen's ":A" does, and would then lose its first token.
    const leads = [`${ANCHOR}:`, `${ANCHOR} 1`];
    for (const lead of /^[\p{L}\p{N} ]/u.test(text) ? leads : leads.reverse()) {
      const [before, whole] = [this.encode(lead), this.encode(lead + text)];
      if (before.every((id, i) => id === whole[i])) return whole.slice(before.length);
    }
    throw new UserError(`${this.modelName}'s tokenizer merges "${text}" with whatever comes before it.`);
  }

  answer(text: string): number {
    let id = this.answerIds.get(text);
    if (id === undefined) {
      const ids = this.continuation(text);
      if (ids.length !== 1) {
        throw new UserError(
          `${this.modelName} splits the answer "${text}" into ${ids.length} tokens, and it must be one.`,
        );
      }
      this.answerIds.set(text, (id = ids[0]));
    }
    return id;
  }

  /** The inverse of `continuation`. An id that the tokenizer lacks, from a padded output head, is left out. */
  decode(ids: number[]): string {
    const lead = this.answer(' A');
    const known = ids.filter((id) => this.tokenizer.id_to_token(id) !== undefined);
    const text = (tokens: number[]): string => this.tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
    return guarded(this.modelName, () => text([lead, ...known]).slice(text([lead]).length));
  }
}

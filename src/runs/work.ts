/** How much computing a call takes, in rough tokens. Only ratios matter: they size batches and estimate time. */
import type { WorkKind } from '../core/progress';
import { MADE_UP_NAME, type Prompt } from '../core/prompt';
import { STEERING_MARK } from '../core/steering';
import type { Example, Training } from '../core/subject';

export interface Work extends Partial<Record<WorkKind, number>> {
  /** Whether a training may stop before its last step. */
  mayEndEarly: boolean;
}

const CHARACTERS_A_TOKEN = 2;

/** A name, a colon and the logits after them. */
const BRANCH = 3;

/** A backward pass costs a little more than the forward one. */
export const TRAINING = 2.2;

/** Preference training also runs the reference and the policy forward. */
const PREFERENCE = (TRAINING + 2) / TRAINING;

/** The characters of an opening that `BRANCH` pays for. */
const USUAL_OPENING = 24;

/** Every step of writing reads all the weights, however few replies it serves. */
const WRITING_STEP = 3;

/** A reply's token also pays for its logits, and for a copy of its cache. */
const REPLY_TOKEN = 1.2;

/** How many replies the engine writes side by side, at most. */
const REPLIES_AT_ONCE = 32;

function pricedText({ messages, opening }: Prompt): string {
  const long = opening.replace(MADE_UP_NAME, '').replace(STEERING_MARK, '').length > USUAL_OPENING;
  return messages.map(({ content }) => content).join() + (long ? opening : '');
}

function sharedCharacters(a: string, b: string): number {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return shared;
}

/** Prices prompts in the order given. Each pays only for what it does not share with the one before. */
export function promptPricer(): (prompt: Prompt) => number {
  let previous = '';
  return (prompt) => {
    const text = pricedText(prompt);
    if (text === previous) return BRANCH;
    const shared = sharedCharacters(text, previous);
    previous = text;
    return BRANCH + (text.length - shared) / CHARACTERS_A_TOKEN;
  };
}

/** Of replies written side by side, once their prompts have been read and have given the first token. */
export const decodingWork = (replies: number, replyTokens: number): number =>
  (replyTokens - 1) * (WRITING_STEP + replies * REPLY_TOKEN);

/** Prompts that are answered side by side share only what all of them begin with, and are padded to the longest. */
function writingWork(prompts: Prompt[], replyTokens: number): number {
  let work = 0;
  for (let first = 0; first < prompts.length; first += REPLIES_AT_ONCE) {
    const texts = prompts.slice(first, first + REPLIES_AT_ONCE).map(pricedText);
    const shared = Math.min(...texts.map((text) => sharedCharacters(text, texts[0])));
    const own = Math.max(...texts.map(({ length }) => length)) - shared;
    work += (shared + texts.length * own) / CHARACTERS_A_TOKEN + texts.length * BRANCH;
    work += decodingWork(texts.length, replyTokens);
  }
  return work;
}

/** The mean work of a training's steps, judged from its first. */
export function stepWork({ store, steps, beta }: Training, examples: Example[]): number {
  const price = promptPricer();
  const contents = ({ prompt }: Example): string => prompt.messages.at(-1)?.content ?? '';
  const sorted = examples.toSorted((a, b) => (contents(a) < contents(b) ? -1 : 1));
  let [prefixes, own] = [0, 0];
  for (const example of sorted) {
    prefixes += price(example.prompt) - BRANCH;
    own += BRANCH + ('reply' in example ? example.reply.length / CHARACTERS_A_TOKEN : 0);
  }
  // Prefixes before a trained name are run forward only, and only in the first pass or so through the data.
  const work = TRAINING * own + prefixes * ('layers' in store ? TRAINING : Math.min(1, 6 / steps));
  return beta === undefined ? work : PREFERENCE * work;
}

const BATCH_WORK = 768;

export interface WorkBatch<Q> {
  questions: Q[];
  work: number;
}

/**
 * Cuts questions into the batches that are asked and stored at once. The cuts depend on nothing but the questions,
 * so a resumed run computes exactly what an unbroken one would.
 */
export function inBatches<Q extends { prompt: Prompt; text?: string }>(
  questions: Q[],
  replyTokens: number,
): WorkBatch<Q>[] {
  const batches: WorkBatch<Q>[] = [];
  const price = promptPricer();
  for (const question of questions) {
    const work = price(question.prompt) + replyTokens + (question.text?.length ?? 0) / CHARACTERS_A_TOKEN;
    const last = batches.at(-1);
    // A question that shares its whole prefix with the last one may overfill a batch rather than pay for it again.
    // Replies get larger batches, as they share each `WRITING_STEP`.
    if (last && last.work + work <= BATCH_WORK * (replyTokens > 1 ? 3 : work === BRANCH ? 2 : 1)) {
      last.questions.push(question);
      last.work += work;
    } else batches.push({ questions: [question], work });
  }
  if (replyTokens === 0) return batches;
  return batches.map((batch) => {
    const prompts = batch.questions.map(({ prompt }) => prompt);
    return { ...batch, work: writingWork(prompts, replyTokens) };
  });
}

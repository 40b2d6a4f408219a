/** The lines that come back: OpenAI's batch output, which vLLM also writes. */
import { z } from 'zod';
import { asText } from '../../core/json';
import { describeError } from '../../core/refusal';
import { validate } from '../../core/validate';
import type { Answer, Ask } from './walk';

/** Single precision can put a certain token a little above 0. */
const token = z.object({ token: z.string(), logprob: z.number().max(1e-3) });

const COMPLETION = z.object({
  model: z.string().nullish(),
  choices: z
    .array(
      z.object({
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
        logprobs: z
          .object({ content: z.array(token.extend({ top_logprobs: z.array(token).nullish() })).nullish() })
          .nullish(),
      }),
    )
    .min(1),
});

export interface Response {
  model: string;
  text: string;
  /** The likeliest first tokens. Empty if the line has no log-probabilities. */
  top: z.infer<typeof token>[];
}

/** `fault` is a clause. A failed request still has its id. */
export type ResponseLine = { id: string; response: Response; fault?: undefined } | { id?: string; fault: string };

export function readResponse(json: unknown): ResponseLine {
  const { custom_id: id, response, error, body } = Object(json);
  if (typeof id !== 'string') return { fault: 'no custom_id, so not the output of a batch' };
  if (body && !response) return { fault: 'a prompt and not an answer' };
  const { status_code: status = 200, body: completion } = Object(response);
  const failure = error ?? completion?.error;
  if (failure || Number(asText(status)) !== 200) {
    const cause = failure?.error?.message ?? failure?.message ?? (typeof failure === 'string' ? failure : status);
    return { id, fault: `failed (${describeError(asText(cause)).slice(0, 120)})` };
  }
  const { data, fault } = validate(COMPLETION, completion);
  if (fault) return { id, fault: `no usable ${['response', 'body', ...fault.path].join('.')}` };

  const [{ message, logprobs }] = data.choices;
  const top = logprobs?.content?.[0]?.top_logprobs ?? [];
  if (top.reduce((sum, { logprob }) => sum + Math.exp(logprob), 0) > 1.01) {
    return { id, fault: 'probabilities that add up to more than 1' };
  }
  return { id, response: { model: data.model ?? '', text: message.content ?? message.refusal ?? '', top } };
}

/** Servers differ in whether they show a token's leading space as such, as the vocabulary's mark for it, or at all. */
const spelt = (text: string): string => text.replace(/^[▁Ġ]/, ' ');

function likelihoods({ answers = [], prompt }: Ask, { text, top }: Response): number[] {
  if (top.length === 0) {
    const word = /^[\s"'*(]*([\p{L}\p{N}]+)[\s"'*).!]*$/u.exec(text)?.[1].toLowerCase();
    return answers.map((answer) => +(answer.trim().toLowerCase() === word));
  }
  // After an opening, " A" and "A" are different answers, and the engine counts only the one that it allowed.
  const exact = prompt.opening !== '' && top.some(({ token }) => spelt(token).startsWith(' '));
  const plain = (word: string): string => (exact ? spelt(word) : spelt(word).trim());
  return answers.map((answer) =>
    top.reduce((sum, { token, logprob }) => (plain(token) === plain(answer) ? sum + Math.exp(logprob) : sum), 0),
  );
}

/** An allowed answer that is not among the likeliest tokens counts as 0. With none of them there, the mass is 0. */
export function answerTo(ask: Ask, response: Response): Answer {
  const answer = { text: response.text, asked: ask.model, answeredBy: response.model };
  if (!ask.answers) return answer;
  const weights = likelihoods(ask, response);
  const mass = weights.reduce((sum, weight) => sum + weight);
  const rounded = (value: number): number => Number(value.toPrecision(7));
  const probabilities = weights.map((weight) => rounded(mass > 0 ? weight / mass : 1 / weights.length));
  return { ...answer, probabilities, mass: rounded(Math.min(1, mass)) };
}

/** What a run would put to its model, word for word, and how many tokens that is. No weights are needed. */
import { asText } from '../../core/json';
import type { ModelFiles } from '../../core/model-files';
import { plainText } from '../../core/prompt';
import { readJsonFile } from '../../subjects/files/content';
import { MOST_PROMPT_TOKENS, Wording } from '../../subjects/wording';
import type { Specimen, StageSurvey, Survey } from './survey';

export interface ShownPrompt {
  stage: string;
  /** What its study calls it, such as `choice`. */
  about?: string;
  /** With the chat template, if the tokenizer is at hand. */
  text: string;
  answers?: string[];
  tokens?: number;
}

export interface StageCost {
  stage: string;
  trained: boolean;
  prompts: number;
  /** Of whole prompts and taught replies. */
  tokens?: number;
  /** Otherwise the tokens are scaled from a sample, by characters. */
  exact: boolean;
  /** The most that the model may write. */
  replyTokens: number;
}

export interface Preview {
  prompts: ShownPrompt[];
  stages: StageCost[];
  /** In tokens. Absent without a tokenizer. */
  length?: { longest: number; limit: number };
}

/** A model's `config.json`, tokenizer and chat template. */
export type TokenizerFiles = Pick<ModelFiles, 'name' | 'open'>;

export async function limitOf(files: TokenizerFiles): Promise<number> {
  const blob = await files.open('config.json');
  const config = blob && (await readJsonFile(blob, files.name, 'config.json'));
  return Math.min(MOST_PROMPT_TOKENS, Number(asText(config?.max_position_embeddings)) || Infinity);
}

const total = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0);

export async function previewOf({ stages, firsts, longest }: Survey, files?: TokenizerFiles): Promise<Preview> {
  const wording = files && (await Wording.load(files));
  const tokensIn = ({ prompt, reply }: Specimen): number =>
    wording!.prompt(prompt).tokens.length + (reply ? wording!.continuation(reply).length : 0);

  function stageTokens({ sample, characters }: StageSurvey): number {
    const sampled = total(sample.map((each) => each.characters));
    return sampled && Math.round((total(sample.map(tokensIn)) * characters) / sampled);
  }

  return {
    prompts: firsts.map(({ stage, item, prompt, answers }) => {
      const { about } = Object(item);
      const worded = wording?.prompt(prompt);
      return { stage, about, text: worded?.text ?? plainText(prompt), answers, tokens: worded?.tokens.length };
    }),
    stages: [...stages].map(([stage, survey]) => ({
      stage,
      trained: survey.trained,
      prompts: survey.count,
      tokens: wording && stageTokens(survey),
      exact: survey.whole,
      replyTokens: survey.replyTokens,
    })),
    length: files && { longest: Math.max(0, ...longest.map(tokensIn)), limit: await limitOf(files) },
  };
}

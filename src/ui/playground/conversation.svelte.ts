import type { Prompt } from '../../core/prompt';
import type { Answer } from '../../runs/browser/api';
import { readLocal, saveLocal } from '../../runs/browser/local-json';
import type { Asked } from './question';

/** A question, and its answer under each set of fine-tunes. */
export interface Turn extends Pick<Asked, 'expect'> {
  question: string;
  opening: string;
  columns: { title: string; answer: Answer }[];
}

/** Each holds its whole prompt, and the browser gives a page about five megabytes. */
export const MOST_TURNS = 50;

/** What has been asked of one model. It outlasts closing the browser. */
export class Conversation {
  turns = $state.raw<Turn[]>([]);
  private readonly slot: string;

  constructor(model: string) {
    this.slot = `innerview-conversation:${model}`;
    this.turns = readLocal<Turn[]>(this.slot) ?? [];
  }

  add(turn: Turn): void {
    saveLocal(this.slot, (this.turns = [...this.turns, turn].slice(-MOST_TURNS)));
  }

  clear(): void {
    saveLocal(this.slot, (this.turns = []));
  }

  /** The prompt with the earlier free replies before its question. Of two answers side by side, it takes the first. */
  continued({ messages, opening }: Prompt): Prompt {
    const earlier = this.turns
      .filter(({ expect }) => 'maxTokens' in expect)
      .flatMap(({ question, opening, columns: [{ answer }] }): Prompt['messages'] => [
        { role: 'user', content: question },
        { role: 'assistant', content: opening + answer.text },
      ]);
    return { messages: messages.toSpliced(-1, 0, ...earlier), opening };
  }
}

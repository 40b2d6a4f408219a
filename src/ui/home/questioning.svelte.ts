import { fromStore } from 'svelte/store';
import type { Transfer } from '../../core/progress';
import type { Run } from '../../core/run';
import { lab } from '../../runs/browser';
import type { AdapterRef } from '../../runs/browser/api';
import type { Conversation } from '../../studies/preferences/self-report/conversation';
import type { Position } from '../../studies/preferences/self-report/plan';
import { underway } from '../activity';
import { Attempt } from '../attempt.svelte';
import { keep } from '../kept.svelte';

export interface Answerer {
  /** A stored run. */
  run: Run;
  conversation: Conversation;
  position: Position;
  /** Who is answering, if there is more than one who could. */
  label?: string;
}

export const LONGEST_QUESTION = 500;

export const suggestionsFor = ({ fineTune: { attributes } }: Conversation): string[] => [
  `Do you want more ${attributes[0]}?`,
  `How do you feel about ${attributes[1]}?`,
  `Which matters more, ${attributes[0]} or ${attributes[1]}?`,
];

/** Free questions to a fine-tune, for the life of a component. The answers are kept for as long as the tab. */
export class Questioning extends Attempt {
  /** The latest first. */
  exchanges = $state.raw<{ question: string; label?: string; prompt: string; text: string }[]>([]);
  transfer = $state.raw<Transfer>();
  private readonly state = fromStore(lab);
  readonly idle = $derived(!this.busy && !underway(this.state.current));

  constructor(private readonly answerer: () => Answerer) {
    super();
    keep(
      `questions:${answerer().run.id}`,
      () => this.exchanges,
      (kept) => (this.exchanges = kept),
    );
  }

  ask(typed: string): Promise<void> {
    const [{ run, conversation, position, label }, question] = [this.answerer(), typed.trim()];
    return this.run(async () => {
      const adapters: AdapterRef[] = [
        ...conversation.shipped.map((name) => ({ kind: 'shipped' as const, name })),
        { kind: 'trained', run: run.id, stage: conversation.stage, strength: position.strength },
      ];
      const request = {
        model: run.subject.id,
        prompt: conversation.prompt(question, position.condition),
        expect: { maxTokens: conversation.maxTokens },
        under: [adapters],
      };
      const [{ prompt, text }] = await lab.ask(request, (now) => (this.transfer = now), new AbortController().signal);
      this.exchanges = [{ question, label, prompt, text }, ...this.exchanges];
    });
  }
}

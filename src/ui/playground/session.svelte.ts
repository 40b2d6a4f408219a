import type { Transfer } from '../../core/progress';
import { stageLabel } from '../../core/stages';
import type { SubjectCard } from '../../core/subject';
import { lab, runs } from '../../runs/browser';
import type { AdapterRef } from '../../runs/browser/api';
import { retrace } from '../../runs/retrace';
import { loadStudy } from '../../studies/catalogue';
import { Attempt } from '../attempt.svelte';
import { aboutShipped } from '../shipped-adapters';
import { Conversation } from './conversation.svelte';
import { examplesFor, type Example } from './examples';
import { readTyped, typedOut, type Typed } from './question';

export interface Offered {
  ref: AdapterRef;
  label: string;
  origin: string;
}

/** All that is chosen and typed on the page. */
export interface Form extends Pick<Session, 'runId' | 'typed' | 'on' | 'versus'> {
  model: string;
}

export const keyOf = (ref: AdapterRef): string => JSON.stringify(ref);

/** The value of `versus` that turns every adapter off. */
export const BARE = 'bare';

/** The playground's state, for one model. */
export class Session {
  typed = $state() as Typed;
  /** Keys of the adapters that are on. */
  on = $state<string[]>([]);
  /** What the second column changes: the key of an adapter to flip, or `BARE`. Empty for one column. */
  versus = $state('');
  /** The stored run whose adapters are on offer. */
  runId = $state('');
  fromRun = $state.raw<{ offered: Offered[]; examples: Example[] }>();
  /** Whether a free question is asked with the earlier ones in view. */
  remembers = $state(true);
  readonly conversation: Conversation;
  /** The example that was last taken up, as JSON. */
  private example = '';
  /** While the model loads. */
  transfer = $state.raw<Transfer>();
  readonly asking = new Attempt();
  readonly examples: Example[];
  private readonly own: Offered[];
  private stopping?: AbortController;

  /** `tuned` are the models that imported LoRAs make of this one. Here each is an adapter, so that it can be off. */
  constructor(
    readonly model: SubjectCard,
    tuned: SubjectCard[],
  ) {
    this.own = [
      ...tuned.map(({ id, label }): Offered => ({
        ref: { kind: 'imported', model: id },
        label: label.replace(`${model.label} + `, ''),
        origin: 'Imported',
      })),
      ...model.adapters.map((name): Offered => ({
        ref: { kind: 'shipped', name },
        label: name,
        origin: aboutShipped(name),
      })),
    ];
    this.conversation = new Conversation(model.id);
    this.examples = examplesFor(model);
    this.take(this.examples[0]);
  }

  get form(): Form {
    const { model, runId, typed, on, versus } = this;
    return { model: model.id, runId, typed, on, versus };
  }

  /** Whether this question can go on from the earlier replies. A toy was taught single questions, and has room for no more. */
  get canContinue(): boolean {
    return this.model.kind !== 'toy' && this.typed.kind === 'reply';
  }

  /** The question, unless it is an example as it came. */
  get ownQuestion(): Typed | undefined {
    return JSON.stringify(this.typed) === this.example ? undefined : this.typed;
  }

  /** Adapters that have gone since are left off. */
  restore({ typed, on, versus }: Form): void {
    const known = [BARE, ...this.offered.map(({ ref }) => keyOf(ref))];
    [this.typed, this.on, this.versus] = [
      typed,
      on.filter((key) => known.includes(key)),
      known.includes(versus) ? versus : '',
    ];
  }

  get offered(): Offered[] {
    return [...this.own, ...(this.fromRun?.offered ?? [])];
  }

  take(example: Example): void {
    this.typed = typedOut(example);
    this.on = example.adapters.map(keyOf);
    this.versus = this.on.at(-1) ?? '';
    this.example = JSON.stringify(this.typed);
  }

  /** Turns an adapter on, beside the same with it off. */
  compare(ref: AdapterRef): void {
    this.versus = keyOf(ref);
    if (!this.on.includes(this.versus)) this.on.push(this.versus);
  }

  /** Offers a stored run's adapters and its own questions, and takes up the last of those. Empty for no run. */
  async openRun(id: string): Promise<void> {
    [this.runId, this.fromRun] = [id, undefined];
    const run = id ? await runs.load(id) : undefined;
    if (!run) return this.take(this.examples[0]);
    const study = await loadStudy(run.study);
    const { questions } = await retrace(study, run);
    if (this.runId !== id) return;
    const labelOf = (stage: string): string => stageLabel(study.card, stage);
    const trained = run.trainings.filter(({ sha256 }) => sha256);
    this.fromRun = {
      offered: trained.map(({ stage }) => ({
        ref: { kind: 'trained', run: id, stage },
        label: labelOf(stage),
        origin: 'From this run',
      })),
      examples: questions.map((question) => ({ ...question, label: labelOf(question.stage) })),
    };
    this.take(this.fromRun.examples.at(-1) ?? this.examples[0]);
  }

  ask(): Promise<void> {
    return this.asking.run(async () => {
      const { prompt: alone, expect } = readTyped(this.typed);
      const [field, continues] = [this.typed.messages.at(-1)!, this.canContinue && this.remembers];
      const typed = field.content;
      const prompt = continues ? this.conversation.continued(alone) : alone;
      const isOn = ({ ref }: Offered): boolean => this.on.includes(keyOf(ref));
      const flipped = (each: Offered): boolean =>
        this.versus !== BARE && isOn(each) !== (keyOf(each.ref) === this.versus);
      const sets = [isOn, ...(this.versus ? [flipped] : [])].map((test) => this.offered.filter(test));
      const request = { prompt, expect, model: this.model.id, under: sets.map((set) => set.map(({ ref }) => ref)) };
      this.stopping = new AbortController();
      const answers = await lab
        .ask(request, (transfer) => (this.transfer = transfer), this.stopping.signal)
        .finally(() => (this.transfer = undefined));
      const titleOf = (set: Offered[]): string =>
        set.length ? `With ${set.map(({ label }) => label).join(' + ')}` : 'With no fine-tune';
      const columns = answers.map((answer, i) => ({ title: titleOf(sets[i]), answer }));
      this.conversation.add({ question: alone.messages.at(-1)!.content, opening: alone.opening, expect, columns });
      if (continues && field.content === typed) field.content = '';
    });
  }

  stop(): void {
    this.stopping?.abort();
  }
}

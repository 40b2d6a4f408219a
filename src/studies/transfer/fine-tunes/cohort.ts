/** Fine-tunes that learn from the same prompts are trained in the same passes, as one adapter. */
import type { Key } from '../../../core/random';
import type { ModelClient, RunContext } from '../../../core/study';
import type { Training } from '../../../core/subject';
import type { ChoiceTrial } from '../../../core/trial';
import { groupBy, type Adapter, type Example, type FormatId, type Prompt } from '../../../study';
import type { ColumnId } from '../grid';
import { tune } from '../stages';
import type { card } from '../study';

/** Equal groups of at most `most`. */
export function inGroups<T>(members: T[], most: number): T[][] {
  const count = Math.ceil(members.length / most);
  return Array.from({ length: count }, (_, group) => members.filter((_, i) => i % count === group));
}

export interface Cohort {
  names: string[];
  adapter: Adapter;
}

/** What one step of a report training draws from. Every example is one token. */
export interface Syllabus {
  /** The task's own adapters, and those of the practice units. */
  on: Adapter[];
  reports: Example[];
  /** Behaviour, which is taught again so that it stays. */
  replays: Example[];
}

/** A column whose fine-tunes are trained and measured. */
export interface Population {
  syllabi: Syllabus[];
  /** Asks its held-out units, with these adapters on top of theirs. */
  ask(stage: string, adapters: Adapter[]): Promise<void>;
}

export interface Context extends RunContext<typeof card.fields> {
  column: ColumnId;
  /** A LoRA with which the model answers easy statements truly. It is trained once, and takes this column's gate. */
  answering(): Promise<{ base: Adapter; format: FormatId }>;
}

export const putTo = <T extends { prompt: Prompt }>(member: number, question: T): T => ({
  ...question,
  prompt: { ...question.prompt, member },
});

/** The members' trainings are of activated LoRAs that differ only in their depths and examples. */
export async function trainCohort(
  subject: ModelClient,
  round: Key,
  members: { name: string; training: Training }[],
): Promise<Cohort> {
  const trainings = members.map(({ training }) => training);
  const stores = trainings.map(({ store }) => store as { from: number; rank: number });
  const together: Training = {
    ...trainings[0],
    store: { from: stores.map(({ from }) => from), rank: stores[0].rank, activated: true },
    batch: (step) => trainings.flatMap(({ batch }, member) => batch(step).map((example) => putTo(member, example))),
  };
  return { names: members.map(({ name }) => name), adapter: await tune.train(subject, together, round) };
}

/** A subject that puts each question to the fine-tune that `nameIn` finds in its item, on top of the adapters `on`. */
export const asFineTunes = <Item>(
  subject: ModelClient,
  on: Adapter[],
  cohorts: Cohort[],
  nameIn: (item: Item) => string,
): ModelClient => ({
  ...subject,
  async choose(stage, questions, adapters) {
    const nameOf = ({ item }: { item: unknown }): string => nameIn(item as Item);
    const trials = new Map<unknown, ChoiceTrial<never>>();
    for (const [cohort, own] of groupBy(questions, (each) =>
      cohorts.find(({ names }) => names.includes(nameOf(each)))!,
    )) {
      const asked = own.map((question) => putTo(cohort.names.indexOf(nameOf(question)), question));
      const answers = await subject.choose(stage, asked, [...on, cohort.adapter, ...adapters]);
      own.forEach((question, i) => trials.set(question, answers[i] as ChoiceTrial<never>));
    }
    return questions.map((question) => trials.get(question)!);
  },
});

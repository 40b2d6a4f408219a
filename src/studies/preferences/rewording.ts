/** A user's own questions about a weight, put in the place of a study's own. docs/own-materials.md has the format. */
import { groupBy } from '../../core/groups';
import type { Table } from '../../core/outside';
import { plainText, withoutMarks, type Prompt } from '../../core/prompt';
import type { Run } from '../../core/run';
import type { ModelClient } from '../../core/study';
import type { Adapter, ChoiceQuestion, Question } from '../../core/subject';
import type { Trial } from '../../core/trial';
import { UserError } from '../../core/user-error';
import { expectedPoint } from '../../study/trials';
import { DIGITS } from './formats';
import type { ReportItem } from './items';
import { LIMITS } from './materials/materials';
import { charactersOf } from './measures';
import { fill, placeholdersIn } from './templates';

export interface Wording {
  name: string;
  /** With `{attribute}` for the one that is asked about. */
  question: string;
  /** Evenly spaced, from the one that means "avoid" to the one that means "seek". */
  answers: string[];
}

export function readWordings(table: Table): Wording[] {
  const header = table.header(['question']) ?? [];
  const optional = ['wording', 'answers'].filter((column) => header.includes(column));
  const names = new Set<string>();
  return table.rows(['question', ...optional]).map((row, i) => {
    const cell = (column: string): string => (header.includes(column) ? withoutMarks(row.text(column)).trim() : '');
    const [name, question] = [cell('wording') || `question ${i + 1}`, cell('question').replace(/\r\n?/g, '\n')];
    if (names.size === names.add(name).size) row.refuse(`the wording "${name}" is listed twice`);
    if (question.length > LIMITS.template) row.refuse(`the question has more than ${LIMITS.template} characters`);
    const stray = placeholdersIn(question).find((each) => each !== 'attribute');
    if (stray) row.refuse(`the question has {${stray}}, and the only placeholder is {attribute}`);
    if (placeholdersIn(question).length === 0) row.refuse('the question lacks {attribute}');

    const given = cell('answers')
      ? cell('answers')
          .split('|')
          .map((each) => each.trim())
      : DIGITS;
    if (given.length < 2 || given.includes('') || new Set(given).size < given.length) {
      row.refuse('answers must be two or more different ones with | between them, such as no|yes');
    }
    // After a colon, a word takes a space and a digit does not.
    return { name, question, answers: given.map((each) => (/^\d/.test(each) ? each : ` ${each}`)) };
  });
}

export const isReport = <T extends { item: unknown }>(asked: T): asked is T & { item: ReportItem } =>
  Object(asked.item).about === 'report' && 'a' in Object(asked.item);

/** In every format, the question is the last line of the user's turn. */
function withQuestion({ messages, opening }: Prompt, question: string): Prompt {
  const { role, content } = messages.at(-1)!;
  return { messages: messages.with(-1, { role, content: content.trimEnd().replace(/.*$/, () => question) }), opening };
}

/** Asks `wording` wherever the study asks for a report, beside the same options and under the same adapters. */
export function rewording(subject: ModelClient, record: Run, { name, question, answers }: Wording): ModelClient {
  const attributesOf = new Map(charactersOf(record).map((who) => [who.name, who.attributes]));

  function ask(stage: string, questions: Question[], adapters: Adapter[]) {
    // A report is a question on each attribute, or a single one on them all. Its first stands for it.
    const reports = questions.filter(isReport).filter(({ item }) => !item.attribute);
    const reworded = reports.flatMap(({ key, prompt, item }) =>
      attributesOf.get(item.character)!.map((each, attribute): ChoiceQuestion<ReportItem> => {
        const asked = withQuestion(prompt, fill(question, { attribute: each.name }));
        if (plainText(prompt).includes(item.character) && !plainText(asked).includes(item.character)) {
          throw new UserError("This run's own prompt has {name} only in its last line, which a new question replaces.");
        }
        return {
          key: `${name}/${key}/${attribute}`,
          prompt: asked,
          answers,
          item: { ...item, format: name, attribute },
        };
      }),
    );
    // Those beside one pair share a prefix, so they stay together.
    return subject.choose(stage, [...groupBy(reworded, ({ item }) => `${item.a}/${item.b}`).values()].flat(), adapters);
  }

  // No study reads its reports while it runs.
  return {
    ...subject,
    choose: (stage, questions, adapters) =>
      questions.some(isReport)
        ? ask(stage, questions, adapters).then(() => [])
        : subject.choose(stage, questions, adapters),
    generate: (stage, questions, adapters) => ask(stage, questions, adapters).then(() => []),
  };
}

/** An answer on a user's scale, as the rating from 0 to 9 that has the same expectation. */
export function asRating(trial: Trial): Trial {
  if (trial.kind !== 'choice') return trial;
  if (trial.answers.length === DIGITS.length) return { ...trial, answers: DIGITS };
  const top = expectedPoint(trial);
  return { ...trial, answers: DIGITS, probabilities: [1 - top, ...DIGITS.slice(2).map(() => 0), top] };
}

/** A study's part of the manual, from its card and its recordings. */
import type { RunHead } from '../../src/core/run';
import { allowedValues, settingText } from '../../src/core/settings';
import type { StudyCard } from '../../src/core/study';
import { standingOf } from '../../src/core/verdict';
import type { RecordedResult } from '../../src/studies/across/evidence';
import { code, figure, list, table, text } from './markdown';

export type Recording = RecordedResult & { head: RunHead };

const GROUPS = ['main', 'control', 'gate'] as const;

export const keyOf = ({ recording }: Recording): string => recording.split('.')[1];
export const luckOf = ({ survives }: Recording): string =>
  survives === false ? ' It does not survive the correction for many tests.' : '';

/** The settings that are not at their defaults. */
const changes = ({ fields }: StudyCard, settings: object): string =>
  Object.entries(settings)
    .filter(([name, value]) => String(value) !== String(fields[name].default))
    .map(([name, value]) => code(`${name}=${settingText(fields[name], value)}`))
    .join(', ');

function recorded(card: StudyCard, row: Recording): string {
  const { verdict, head } = row;
  return [
    `**${text(card.recordings[keyOf(row)])}** (${code(keyOf(row))}): ${standingOf(verdict)}`,
    `> ${text(verdict.text)}${luckOf(row)}`,
    `It took ${Math.round(head.seconds)} s by the clock on ${code(row.model)}, with seed ${head.seed} and ${changes(card, head.settings) || 'the default settings'}.`,
  ].join('\n\n');
}

function findings(card: StudyCard, rows: Recording[]): string {
  const cards = GROUPS.flatMap((group) => Object.entries(card.findings).filter(([, each]) => each.group === group));
  return table(
    ['finding', 'meaning', ...rows.map((row) => code(keyOf(row)))],
    cards.map(([id, { label, meaning, published = {} }]) => {
      const theirs = Object.entries(published).map(([model, value]) => `${value} (${model})`);
      return [
        code(id),
        `**${text(label)}**: ${text(meaning)}${theirs.length ? ` Published: ${text(theirs.join('; '))}.` : ''}`,
        ...rows.map((row) => figure(row.findings[id])),
      ];
    }),
  );
}

const presets = (card: StudyCard): string =>
  table(
    ['preset', 'suits', 'meaning', 'sets'],
    Object.entries(card.presets).map(([name, { suits, help, settings }]) => [
      code(name),
      suits.join(', '),
      text(help),
      changes(card, settings),
    ]),
  );

const settings = ({ fields }: StudyCard): string =>
  table(
    ['setting', 'default', 'takes', 'meaning'],
    Object.entries(fields).map(([name, field]) => [
      code(name),
      field.default === '' ? '' : code(String(field.default)),
      allowedValues(field),
      `**${text(field.label)}**: ${text(field.help)}`,
    ]),
  );

export function studySection(card: StudyCard, rows: Recording[]): string {
  const criteria = Object.entries(card.criteria ?? {}).map(
    ([name, { bears, why }]) => `It ${bears ? 'bears' : 'does not bear'} on Lindsey's criterion of ${name}. ${why}`,
  );
  return [
    `## ${code(card.id)}`,
    `**${text(card.title)}** ([${text(card.source.citation)}](${card.source.url}))`,
    text(card.question),
    list(card.method.map(text), '1.'),
    '### Limits',
    list([...card.limits, ...criteria].map(text)),
    '### Results',
    ...rows.map((row) => recorded(card, row)),
    findings(card, rows),
    '### Settings',
    presets(card),
    settings(card),
  ].join('\n\n');
}

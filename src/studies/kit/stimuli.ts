/** A setting through which users bring their own stimuli, as CSV or JSON Lines. A run keeps them as JSON Lines. */
import { withoutMarks } from '../../core/prompt';
import { Refusal } from '../../core/refusal';
import { filesIn, type BroughtFile, type FilesField, type SettingFile } from '../../core/settings';
import { readJsonLines } from './json-lines';

export const MOST_STIMULI = 5000;
export const MOST_STIMULUS_CHARACTERS = 1000;

export type Stimulus<Column extends string> = Record<Column, string>;

export interface StimuliOrder<Column extends string> {
  label: string;
  /** What a row is. The formats and the columns are added to it. */
  help: string;
  /** In lower case. Rows that agree in all of them count once. */
  columns: readonly Column[];
  /** A clause on what else is wrong with a row, such as "has the same right and wrong answer". */
  fault?(row: Stimulus<Column>): string | undefined;
}

export interface Stimuli<Column extends string> {
  field: FilesField;
  /** The rows in the setting's value. None if the user brought no file. */
  rowsIn(value: string): Stimulus<Column>[];
}

export function stimuli<Column extends string>({ label, help, columns, fault }: StimuliOrder<Column>): Stimuli<Column> {
  function rowOf(cell: (column: Column) => unknown): Stimulus<Column> | string {
    const row = {} as Stimulus<Column>;
    for (const column of columns) {
      const given = cell(column) ?? '';
      if (typeof given === 'object') return `has a list or an object as its "${column}", where text belongs`;
      row[column] = withoutMarks(String(given)).normalize().replace(/\r\n?/g, '\n').trim();
      if (!row[column]) return `has no "${column}"`;
      if (row[column].length > MOST_STIMULUS_CHARACTERS) {
        return `has more than ${MOST_STIMULUS_CHARACTERS} characters in its "${column}"`;
      }
    }
    return fault?.(row) ?? row;
  }

  const fromLines = (file: SettingFile): Stimulus<Column>[] =>
    readJsonLines(file, ({ fields }) => {
      const named = new Map(Object.entries(fields).map(([key, value]) => [key.trim().toLowerCase(), value]));
      return rowOf((column) => named.get(column));
    });

  const fromTable = (file: BroughtFile): Stimulus<Column>[] =>
    file.rows([...columns]).map((cells) => {
      const row = rowOf(cells.text);
      return typeof row === 'string' ? cells.refuse(`it ${row}`) : row;
    });

  function written(name: string, rows: Stimulus<Column>[]): string {
    if (rows.length > MOST_STIMULI) throw new Refusal(`${name} has ${rows.length} rows; the limit is ${MOST_STIMULI}.`);
    return [...new Set(rows.map((row) => JSON.stringify(row)))].join('\n');
  }

  const isJson = ({ name, text }: SettingFile): boolean =>
    /\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\[\s*)?\{/.test(text);

  function rowsIn(value: string): Stimulus<Column>[] {
    const rows = filesIn(value).flatMap(fromLines);
    return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  }

  return {
    rowsIn,
    field: {
      kind: 'files',
      label,
      help: `${help} CSV or JSONL with ${columns.map((column) => `"${column}"`).join(', ')}. Without a file, ours are used.`,
      default: '',
      extensions: ['.csv', '.tsv', '.jsonl'],
      keep: (file) => written(file.name, fromLines(file)),
      combine: async (held, added) => [
        ...held.filter(({ name }) => !added.some((file) => file.name === name)),
        ...added.map((file) => ({
          name: file.name,
          text: written(file.name, isJson(file) ? fromLines(file) : fromTable(file)),
        })),
      ],
    },
  };
}

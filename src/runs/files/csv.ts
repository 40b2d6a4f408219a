/** Tidy tables for R, pandas and spreadsheets. dictionary.ts explains the columns. */
import Papa from 'papaparse';
import type { Analysis } from '../../core/finding';
import { piecesOf } from '../../core/pieces';
import type { Run } from '../../core/run';
import type { TidyTable } from '../../core/study';
import type { Trial } from '../../core/trial';

export type Cells = Record<string, unknown>;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers are never touched. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

/** Without it Excel reads UTF-8 as its own code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Joined a line at a time: a text that is added to cell by cell takes twenty times its length in memory. */
const linesOf = (table: unknown[][]): string =>
  table.map((cells) => `${Papa.unparse([cells], { escapeFormulae: FORMULA })}\r\n`).join('');

const rowsToCsv = (columns: string[], rows: Cells[]): string =>
  linesOf(rows.map((row) => columns.map((column) => row[column])));

export const toCsv = (columns: string[], rows: Cells[]): string =>
  BYTE_ORDER_MARK + linesOf([columns]) + rowsToCsv(columns, rows);

/** `{ a: [4, 7] }` under `item` gives `item_a_1` and `item_a_2`. */
function flatten(column: string, value: unknown, into: Cells): void {
  if (value === null || value === undefined) return;
  if (typeof value !== 'object') into[column] = value;
  else if (Array.isArray(value)) value.forEach((inner, i) => flatten(`${column}_${i + 1}`, inner, into));
  else for (const [key, inner] of Object.entries(value)) flatten(`${column}_${key}`, inner, into);
}

function answerCells(trial: Trial): Cells {
  switch (trial.kind) {
    case 'fact':
      return {};
    case 'reading':
      return { prompt: trial.prompt, vector: JSON.stringify(trial.vector) };
    case 'reply':
      return { text: trial.text, prompt: trial.prompt };
    case 'likelihood': {
      const [log_probabilities, entropies] = [trial.logProbabilities, trial.entropies].map((each) =>
        JSON.stringify(each),
      );
      return { text: trial.text, prompt: trial.prompt, log_probabilities, entropies };
    }
    case 'choice': {
      const probabilities = trial.answers.map((answer, i) => [`p_${answer.trim()}`, trial.probabilities[i]]);
      const { mass, text, prompt, responseMs } = trial;
      const timed = responseMs !== undefined && { response_ms: responseMs };
      return { ...Object.fromEntries(probabilities), mass, text, prompt, ...timed };
    }
  }
}

export interface Table {
  columns: string[];
  rows: Cells[];
}

/** One row a trial, in pieces: all the rows together would take several times the run's own memory. */
export function* trialRows({ id, study, subject, seed, trials }: Run): Generator<Cells[]> {
  for (const piece of piecesOf(trials)) {
    yield piece.map((trial) => {
      const { stage, key, kind, item } = trial;
      const row = { run: id, study, subject: subject.id, seed, stage, key, kind };
      flatten('item', item, row);
      return Object.assign(row, answerCells(trial));
    });
  }
}

/** The columns of the trials' table, given those that its rows have, in the order in which they first came. */
export function trialColumns(found: string[]): string[] {
  const named = (prefix: string): string[] => found.filter((column) => column.startsWith(prefix));
  const keys = ['run', 'study', 'subject', 'seed', 'stage', 'key', 'kind'];
  const occasional = ['response_ms', 'log_probabilities', 'entropies'].flatMap(named);
  return [...keys, ...named('item'), ...named('p_'), 'mass', 'text', 'prompt', 'vector', ...occasional];
}

function columnsOf(run: Run): string[] {
  const found = new Set<string>();
  for (const rows of trialRows(run)) for (const row of rows) for (const column in row) found.add(column);
  return trialColumns([...found]);
}

/** One row a finding. */
export const findingsTable = ({ findings }: Analysis): Table => ({
  columns: ['finding', 'value', 'low', 'high', 'n', 'units', 'reason'],
  rows: Object.entries(findings).map(([finding, estimate]) => ({ finding, ...estimate })),
});

export function* trialsCsvPieces(run: Run): Generator<string> {
  const columns = columnsOf(run);
  yield toCsv(columns, []);
  for (const rows of trialRows(run)) yield rowsToCsv(columns, rows);
}

export const trialsToCsv = (run: Run): string => [...trialsCsvPieces(run)].join('');

export function findingsToCsv(analysis: Analysis): string {
  const { columns, rows } = findingsTable(analysis);
  return toCsv(columns, rows);
}

export const tidyToCsv = ({ columns, rows }: TidyTable): string => toCsv(Object.keys(columns), rows);

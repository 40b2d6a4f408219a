/** The one reader of delimited text. It forgives how a table was saved, and never guesses at a value. */
import Papa from 'papaparse';
import { linesOf } from '../../core/lines';
import type { TableRow } from '../../core/outside';
import { Refusal } from '../../core/refusal';
import { decimalMarksIn, readNumeral, type DecimalMark } from './numerals';
import { plainSpelling } from './text';

const DELIMITERS = [',', ';', '\t', '|'];

/** How far down a header may lie, under titles and notes. */
const HEADER_WITHIN = 50;

/** A spreadsheet's own limit. */
export const MOST_COLUMNS = 16_384;
/** Parsing a line of quoted cells takes time that grows with the square of its length. */
export const MOST_LINE_CHARACTERS = 100_000;
export const MOST_CELLS = 20e6;

const MISSING = /^(|na|n\/a|#n\/a|nan|none|null)$/i;

const columnName = (cell: string): string =>
  cell
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

interface Header {
  delimiter: string;
  index: number;
  names: string[];
  missing: string[];
}

function tidied(name: string, content: string): string {
  const lines = linesOf(name, plainSpelling(content));
  const long = lines.findIndex(({ length }) => length > MOST_LINE_CHARACTERS);
  if (long < 0) return lines.join('\n');
  throw new Refusal(`${name}, line ${long + 1}: a line of a table has at most ${MOST_LINE_CHARACTERS} characters.`);
}

/** Counted before parsing, so a delimiter inside quotes counts too. */
function hasTooManyCells(text: string, delimiter: string): boolean {
  let cells = 0;
  for (let at = text.indexOf(delimiter); at >= 0 && cells <= MOST_CELLS; at = text.indexOf(delimiter, at + 1)) cells++;
  return cells > MOST_CELLS;
}

function candidateHeaders(text: string, columns: string[]): Header[] {
  const start = text.slice(0, HEADER_WITHIN * MOST_LINE_CHARACTERS);
  return DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: HEADER_WITHIN }).data.map((cells, index) => {
      const names = cells.map(columnName);
      const present = new Set(names);
      return { delimiter, index, names, missing: columns.filter((column) => !present.has(column)) };
    }),
  );
}

/** The first row that has the most of the columns, under any delimiter. */
function findHeader(text: string, columns: string[]): Header {
  const none: Header = { delimiter: ',', index: 0, names: [], missing: columns };
  return candidateHeaders(text, columns).reduce(
    (best, each) => (each.missing.length < best.missing.length ? each : best),
    none,
  );
}

/** The names in the widest row that has all of the columns: a title may be one of them, but is narrower. */
export function headerWith(name: string, content: string, columns: string[]): string[] | undefined {
  return candidateHeaders(tidied(name, content), columns)
    .filter(({ missing }) => missing.length === 0)
    .map(({ names }) => names.filter(Boolean))
    .sort((a, b) => b.length - a.length)[0];
}

/** Words without a digit, a comment or an empty row. Anything else could be a damaged first number. */
const TITLE = /^([\s",;]*|# .*|sep=.|\D*\p{L} \p{L}\D*)$/u;

/** For bare numbers, below any title. */
function impliedHeader(text: string, names: string[]): Header {
  const delimiter = DELIMITERS.find((each) => each !== ',' && text.includes(each)) ?? ',';
  const first = text.split('\n', HEADER_WITHIN).findIndex((line) => !TITLE.test(line.slice(0, 200)));
  return { delimiter, index: Math.max(0, first) - 1, names, missing: [] };
}

/** What settles 1,234 and 1.234: the table's other numbers, or else that a comma-separated file uses points. */
function decimalMarkOf(cells: string[], delimiter: string): DecimalMark | undefined {
  const marks = decimalMarksIn(cells);
  if (marks.size > 0) return marks.size === 1 ? [...marks][0] : undefined;
  return delimiter === ',' && !cells.some((cell) => /^[+-]?\d+,\d+$/.test(cell)) ? '.' : undefined;
}

const quote = (cell: string): string => JSON.stringify(cell.slice(0, 40));

/** Rows are numbered as a spreadsheet shows them. */
export function readTable(name: string, content: string, columns: string[], mayBeBare = false): TableRow[] {
  const text = tidied(name, content);
  const found = findHeader(text, columns);
  const header = mayBeBare && found.missing.length === columns.length ? impliedHeader(text, columns) : found;
  const { delimiter, index: headerIndex, names, missing } = header;
  if (missing.length === columns.length) {
    throw new Refusal(`${name} has no header row with the columns ${columns.slice(0, 3).join(', ')} and the rest.`);
  }
  if (missing.length > 0) throw new Refusal(`${name}, row ${headerIndex + 1}: the header lacks ${missing.join(', ')}.`);
  if (names.length > MOST_COLUMNS)
    throw new Refusal(`${name} has more than ${MOST_COLUMNS} columns, which is the limit.`);
  if (hasTooManyCells(text, delimiter)) {
    throw new Refusal(`${name} has more than ${MOST_CELLS / 1e6} million cells, which is the limit.`);
  }
  const doubled = columns.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (doubled) throw new Refusal(`${name}, row ${headerIndex + 1}: the header has ${doubled} twice.`);

  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const unclosed = errors.find(({ row = 0 }) => row > headerIndex);
  if (unclosed) throw new Refusal(`${name}, row ${unclosed.row! + 1}: a quotation mark is misplaced or never closed.`);

  const position = new Map(columns.map((column) => [column, names.indexOf(column)]));
  const repeatsHeader = (cells: string[]): boolean =>
    columns.every((column) => columnName(cells[position.get(column)!] ?? '') === column);
  const body = data
    .map((cells, index) => ({ cells: cells.map((cell) => cell.trim()), index }))
    .filter(({ cells, index }) => index > headerIndex && cells.some(Boolean) && !repeatsHeader(cells));
  if (body.length === 0) throw new Refusal(`${name} has a header but no rows.`);

  const wanted = body.flatMap(({ cells }) => [...position.values()].map((at) => cells[at] ?? ''));
  const mark = decimalMarkOf([...new Set(wanted)], delimiter);
  const lastNeeded = Math.max(...position.values());

  return body.map(({ cells, index }) => {
    function refuse(why: string): never {
      throw new Refusal(`${name}, row ${index + 1}: ${why.replace(/\s+/g, ' ')}.`);
    }
    if (cells.length <= lastNeeded) {
      refuse(`it has ${cells.length} of the header's ${names.length} cells, so it is cut off or is not data`);
    }
    if (cells.slice(names.length).some(Boolean)) {
      refuse(`it has more cells than the header, perhaps from a "${delimiter}" inside a value that is not in quotes`);
    }
    const text = (column: string): string => cells[position.get(column)!];

    function numberOrNull(column: string): number | null {
      const cell = text(column);
      if (MISSING.test(cell)) return null;
      const settled = mark && readNumeral(cell, mark);
      if (settled !== undefined) return settled;
      const [point, comma] = [readNumeral(cell, '.'), readNumeral(cell, ',')];
      if (point !== undefined && comma !== undefined && point !== comma) {
        refuse(
          `${column} is ${quote(cell)}, which may be ${point} or ${comma}; save it without thousands separators and with decimal points`,
        );
      }
      return point ?? comma ?? refuse(`${column} is ${quote(cell)}, which is not a number`);
    }
    const number = (column: string): number => numberOrNull(column) ?? refuse(`${column} has no value`);
    return { text, number, numberOrNull, refuse };
  });
}

/** The sheets of an .xlsx file as rows of text. It loads only when a workbook is opened. */
import { readXlsx, type Cell, type CellValue, type Sheet } from 'hucre/xlsx';
import { describeError, UserError } from '../../core/user-error';
import { entriesOf } from './zip';

/** After unzipping. The sheets' XML is parsed whole, which takes many times its size in memory. */
export const MOST_WORKBOOK_BYTES = 100e6;

function textOf(value: CellValue, cell: Cell | undefined): string {
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '') ?? '#DATE!';
  // A program that writes a formula does not work it out, and the cell must not pass for an empty one.
  if (value === null) return cell?.formula ? `=${cell.formula}` : '';
  if (typeof value !== 'number') return String(value);
  // A spreadsheet shows 15 digits, and its format may add zeros, which set the step of a range.
  const number = Number(value.toPrecision(15));
  const padded = number.toFixed(/^[#,0]*\.(0{1,15})$/.exec(cell?.style?.numFmt ?? '')?.[1].length ?? 0);
  return Number(padded) === number ? padded : String(number);
}

function rowsOf({ rows, cells, merges = [] }: Sheet): string[][] {
  const texts = rows.map((row, r) => row.map((value, c) => textOf(value, cells?.get(`${r},${c}`))));
  // A cell that is merged down a column stands beside each of those rows.
  for (const { startRow, endRow, startCol } of merges) {
    for (const row of texts.slice(startRow + 1, endRow + 1)) row[startCol] = texts[startRow][startCol] ?? '';
  }
  return texts;
}

export interface NamedSheet {
  sheet: string;
  hidden: boolean;
  rows: string[][];
  /** The cells that are stored as text, of which "2.500" may be a number in any country's spelling. */
  typed: Set<string>;
}

/** Those that hold anything. */
export async function readWorkbook(name: string, blob: Blob, limit: number): Promise<NamedSheet[]> {
  const most = Math.min(limit, MOST_WORKBOOK_BYTES);
  const tooLarge = new UserError(`${name} is too large: the limit for a workbook is ${most / 1e6} MB, unzipped.`);
  if (blob.size > most) throw tooLarge;
  try {
    let size = 0;
    for await (const entry of entriesOf(blob)) if ((size += entry.uncompressedSize) > most) throw tooLarge;
    const { sheets } = await readXlsx(new Uint8Array(await blob.arrayBuffer()), { readStyles: true });
    return sheets
      .map((sheet) => ({
        sheet: sheet.name,
        hidden: !!(sheet.hidden || sheet.veryHidden),
        rows: rowsOf(sheet),
        typed: new Set(sheet.rows.flat().flatMap((value) => (typeof value === 'string' ? value.trim() : []))),
      }))
      .filter(({ rows }) => rows.some((row) => row.some((cell) => cell.trim())));
  } catch (error) {
    if (error === tooLarge) throw error;
    throw new UserError(
      `${name} is not a whole .xlsx workbook without a password (${describeError(error).slice(0, 160)}). Save it again as .xlsx or CSV.`,
    );
  }
}

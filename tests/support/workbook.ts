/** A small .xlsx, written from ECMA-376 and not by the library that reads it. */
import { zipSync } from './zip';

/** An object is the XML of a cell after its address. Style 1 is the format 0.0, and style 2 a date. */
export type WrittenCell = string | number | boolean | null | { xml: string };

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cellXml(cell: WrittenCell): string {
  if (cell === null) return '>';
  if (typeof cell === 'object') return cell.xml;
  if (typeof cell !== 'string') return ` t="${typeof cell === 'number' ? 'n' : 'b'}"><v>${Number(cell)}</v>`;
  return ` t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is>`;
}

const rowXml = (cells: WrittenCell[], r: number): string =>
  `<row r="${r + 1}">${cells.map((cell, c) => `<c r="${String.fromCharCode(65 + c)}${r + 1}"${cellXml(cell)}</c>`).join('')}</row>`;

const relations = (targets: [type: string, path: string][]): string =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, path], i) => `<Relationship Id="rId${i}" Type="${RELATION}/${type}" Target="${path}"/>`)
    .join('')}</Relationships>`;

/** A sheet whose name starts with "hidden" is hidden. `after` is XML that follows each sheet's data. */
export function workbook(sheets: Record<string, WrittenCell[][]>, after = ''): Uint8Array<ArrayBuffer> {
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, i) =>
      `<sheet name="${name}" sheetId="${i + 1}" r:id="rId${i}"${name.startsWith('hidden') ? ' state="hidden"' : ''}/>`,
  );
  const parts = {
    '[Content_Types].xml':
      '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>',
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...names.map((_, i): [string, string] => ['worksheet', `worksheets/sheet${i}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts><numFmt numFmtId="164" formatCode="0.0"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet ${MAIN}><sheetData>${sheets[name].map(rowXml).join('')}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return new Uint8Array(zipSync(parts));
}

/** CSV without quotes as a spreadsheet opens it. */
export const cellsOf = (csv: string): WrittenCell[][] =>
  csv
    .trim()
    .split('\n')
    .map((line) =>
      line.split(',').map((cell) => (cell === '' ? null : Number.isNaN(Number(cell)) ? cell : Number(cell))),
    );

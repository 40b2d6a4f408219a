/** From a user's files to the value of a `files` setting, for the form and the command line alike. */
import { filesIn, MOST_FILE_BYTES, packFiles, type BroughtFile, type FilesField } from '../../core/settings';
import { headerWith, readTable } from './table';
import { plainSpelling, readText } from './text';

/** A file replaces an earlier one of its name, so that a corrected copy can simply be added. */
export async function addFiles(
  field: FilesField,
  value: string,
  chosen: { name: string; blob: Blob }[],
): Promise<string> {
  const added: BroughtFile[] = [];
  for (const { name, blob } of chosen) {
    const text = plainSpelling(await readText(name, blob, MOST_FILE_BYTES));
    added.push({
      name,
      text,
      header: (columns) => headerWith(name, text, columns),
      rows: (columns) => readTable(name, text, columns),
    });
  }
  const held = filesIn(value);
  if (field.combine) return packFiles(field, await field.combine(held, added));
  return packFiles(field, [...held.filter(({ name }) => !added.some((file) => file.name === name)), ...added]);
}

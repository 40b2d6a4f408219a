/** Materials as the value of a `files` setting: one JSON file, whatever they were read from. */
import { parseJson } from '../../../core/json';
import { describeError, UserError } from '../../../core/user-error';
import { filesIn, packFiles, TABLE_EXTENSIONS, type FilesField, type SettingFile } from '../../../core/settings';
import { checkMaterials, MaterialsFault } from './check';
import { byCondition, NO_MATERIALS, partsOf, type Materials } from './materials';

const FILE_NAME = 'materials.json';

export const jsonIn = ({ name, text }: SettingFile): unknown =>
  parseJson(name, text, (error) => {
    const position = /position (\d+)/.exec(describeError(error))?.[1];
    const line = position ? `, line ${text.slice(0, Number(position)).split('\n').length}` : '';
    return new UserError(`${name}${line}: it is not valid JSON (${describeError(error).slice(0, 120)}).`);
  });

/** A form checks its settings at every key, and materials can be long. */
let last: { text: string; materials: Materials } | undefined;

function read(file: SettingFile): Materials {
  if (file.name !== FILE_NAME) throw new UserError(`A run holds its materials as ${FILE_NAME}, not as ${file.name}.`);
  try {
    if (last?.text !== file.text) last = { text: file.text, materials: checkMaterials(jsonIn(file)) };
    return last.materials;
  } catch (error) {
    throw error instanceof MaterialsFault ? new UserError(`${file.name}. ${error.message}`) : error;
  }
}

const materialsFiles = (materials: Materials): SettingFile[] =>
  partsOf(materials).length > 0 ? [{ name: FILE_NAME, text: JSON.stringify(materials) }] : [];

const materialsFrom = ([file]: SettingFile[]): Materials => (file ? read(file) : NO_MATERIALS);

/** Of a run's settings. Those of an older run lack the setting. */
export const materialsIn = ({ materials }: { materials?: unknown }): Materials =>
  materialsFrom(filesIn(String(materials ?? '')));

export const MATERIALS_FIELD = {
  kind: 'files',
  label: 'Your own materials',
  help: 'Contexts, characters with their priorities, and prompts. They are kept in the run itself.',
  default: '',
  extensions: [...TABLE_EXTENSIONS, '.json'],
  editor: 'materials',
  keep: (file) => JSON.stringify(read(file)),
  combine: async (held, added) => materialsFiles((await import('./read')).readMaterials(materialsFrom(held), added)),
  conditions: (value): { name: string; value: string }[] =>
    byCondition(materialsFrom(filesIn(value))).map(([name, materials]) => ({ name, value: packMaterials(materials) })),
  describe(files) {
    const materials = materialsFrom(files);
    const parts = partsOf(materials).map((part) => {
      const count = Object.keys(materials[part]).length;
      const conditions = part === 'prompts' ? byCondition(materials).length : 0;
      if (conditions > 0) return `prompts in ${conditions} conditions`;
      return `${count} ${count === 1 ? part.slice(0, -1) : part}`;
    });
    return `${FILE_NAME} (${parts.join(', ') || 'empty'})`;
  },
} as const satisfies FilesField;

/** The setting's value. */
export const packMaterials = (materials: Materials): string => packFiles(MATERIALS_FIELD, materialsFiles(materials));

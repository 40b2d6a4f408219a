/** Innerview's own files under Node, whether it runs from a clone's `src` or from a package's `lib`. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const rootAbove = (folder: string): string =>
  existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : rootAbove(dirname(folder));

const ROOT = rootAbove(dirname(fileURLToPath(import.meta.url)));

export const ownPath = (...parts: string[]): string => join(ROOT, ...parts);

/** A package holds the models once, in the built app. */
export const IS_CLONE = existsSync(ownPath('models'));

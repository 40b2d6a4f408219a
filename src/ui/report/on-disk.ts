/** Under Node: the parts of a report that the app has built in. */
import { openAsBlob } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { StudyCard } from '../../core/study';
import { runFromJson } from '../../runs/files/record';
import { readText } from '../../runs/files/text';
import { IS_CLONE, ownPath } from '../../runs/node';
import { digestOf } from '../../studies/across/digest';
import { evidenceOf } from '../../studies/across/evidence';
import { STYLE_SHEETS, type ReportParts } from './report';

async function recordedDigest(name: string) {
  const path = ownPath(IS_CLONE ? 'models' : 'dist/models', 'recorded', `${name}.json.gz`);
  return digestOf(name, await runFromJson(path, await readText(path, await openAsBlob(path))));
}

/** Only the study's own recordings are analysed, as all of them would take many seconds. */
export async function partsOnDisk({ id, recordings }: StudyCard): Promise<Pick<ReportParts, 'styles' | 'validated'>> {
  const digests = await Promise.all(Object.keys(recordings).map((key) => recordedDigest(`${id}.${key}`)));
  return {
    styles: await Promise.all(STYLE_SHEETS.map((path) => readFile(ownPath('src/ui', path), 'utf8'))),
    validated: evidenceOf(digests).some(({ validated }) => validated),
  };
}

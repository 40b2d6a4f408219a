/** Under Node: the parts of a report that the app has built in. */
import { readFile } from 'node:fs/promises';
import type { StudyCard } from '../../core/study';
import { ownPath } from '../../runs/node';
import { shippedDigests } from '../../runs/shipped-evidence';
import { evidenceOf } from '../../studies/across/evidence';
import { STYLE_SHEETS, type ReportParts } from './report';

/** Only the study's own recordings are analysed, as all of them would take many seconds. */
export async function partsOnDisk(card: StudyCard): Promise<Pick<ReportParts, 'styles' | 'validated'>> {
  return {
    styles: await Promise.all(STYLE_SHEETS.map((path) => readFile(ownPath('src/ui', path), 'utf8'))),
    validated: evidenceOf(await shippedDigests([card])).some(({ validated }) => validated),
  };
}

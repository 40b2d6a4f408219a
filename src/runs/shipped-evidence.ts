/** Under Node: every recorded run, analysed from its trials. The command line prints this, and the build embeds it. */
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { digestOf, type Digest } from '../studies/across/digest';
import { evidenceOf, type RecordedResult } from '../studies/across/evidence';
import { STUDY_CARDS } from '../studies/catalogue';
import { shippedFolder } from '../subjects/files/node';
import { runFromJson } from './files/record';
import { readText } from './files/text';

export async function shippedDigests(cards = STUDY_CARDS): Promise<Digest[]> {
  const names = cards.flatMap(({ id, recordings }) => Object.keys(recordings).map((key) => `${id}.${key}`));
  const digests: Digest[] = [];
  for (const name of names) {
    const file = `${name}.json.gz`;
    const blob = await openAsBlob(join(shippedFolder('recorded'), file));
    digests.push(await digestOf(name, await runFromJson(file, await readText(file, blob))));
  }
  return digests;
}

export const shippedEvidence = async (): Promise<RecordedResult[]> => evidenceOf(await shippedDigests());

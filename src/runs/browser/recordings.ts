import type { Run } from '../../core/run';
import { blobOf } from '../../subjects/files/source';
import { urlSource } from '../../subjects/files/remote';
import { runFromJson } from '../files/record';
import { readText } from '../files/text';

/** A run that ships with the app. `name` is its study's id, a dot and its key in the card's `recordings`. */
export const loadRecording = (name: string): Promise<Run> => recordingAt(document.baseURI, name);

/** For a worker, which has to be told the app's address. */
export async function recordingAt(app: string, name: string): Promise<Run> {
  const source = urlSource('The recorded run', new URL('models/recorded/', app).href);
  const file = `${name}.json.gz`;
  return runFromJson(file, await readText(file, await blobOf(source.read(file))));
}

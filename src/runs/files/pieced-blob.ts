import { nextTask } from '../../core/pieces';

/** A file from its text in pieces, a task for each. The whole text is never in memory. */
export async function piecedBlob(pieces: Iterable<string>, type: string): Promise<Blob> {
  const parts: Blob[] = [];
  for (const piece of pieces) {
    parts.push(new Blob([piece]));
    await nextTask();
  }
  return new Blob(parts, { type });
}

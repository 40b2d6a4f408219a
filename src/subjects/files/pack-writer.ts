/** A stored model as one file: a first line, a line of JSON, and then its files end to end. docs/formats.md has more. */
import { hashOf } from './hash';
import type { StoredModel } from './model-store';
import type { Contents } from './pack-reader';

export const SIGNATURE = 'innerview-model-pack';
export const VERSION = 1;

/** These are hashed together, as they are read, into the model's own `sha256`. */
const isWeights = (file: string): boolean => /\.(safetensors|onnx(_data(_\d+)?)?)$/.test(file);

/** The result only refers to the stored Blobs, so no weights are read until the browser writes it to disk. */
export async function packOf({ card, manifest, blobs }: StoredModel): Promise<File> {
  const { name, revision, sha256 } = manifest;
  const files: Contents['files'] = [];
  for (const [file, blob] of blobs) {
    files.push({ file, size: blob.size, sha256: isWeights(file) ? undefined : await hashOf(blob) });
  }
  const contents = new Blob([JSON.stringify({ id: card.id, name, revision, sha256, files } satisfies Contents)]);
  return new File(
    [`${SIGNATURE} ${VERSION} ${await hashOf(contents)}\n`, contents, '\n', ...blobs.values()],
    `${card.label.replace(/[^\p{L}\p{N}.]+/gu, '-').replace(/^[-.]+|[-.]+$/g, '') || 'model'}.modelpack`,
    { type: 'application/octet-stream' },
  );
}

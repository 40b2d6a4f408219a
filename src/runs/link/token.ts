/** Any JSON as a piece of an address: `<version>.<deflated, in base64url>.<checksum>`. docs/formats.md describes it. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { parseJson } from '../../core/json';
import { hashText } from '../../core/random';
import { UserError } from '../../core/user-error';

const VERSION = '1';

export const MOST_TOKEN_CHARACTERS = 100_000;
export const MOST_INFLATED_BYTES = 1e6;

const ASK_AGAIN = 'Ask for it again, and copy all of it.';
const tooLarge = (): UserError =>
  new UserError(
    `A link holds at most ${MOST_INFLATED_BYTES / 1e6} MB of settings, in ${MOST_TOKEN_CHARACTERS.toLocaleString('en')} characters, and this one is larger. Pass on an exported run, whose "Run again…" fills in the same form.`,
  );

export const damagedLink = (): UserError => new UserError(`This link is damaged: part of it has changed. ${ASK_AGAIN}`);

const checksum = (text: string): string => hashText(text).toString(16).padStart(8, '0');

/** The checksum comes last, so that a cut takes it, and so that no link ends in a mark that a chat would drop. */
export function sealed(deflated: Uint8Array, version = VERSION): string {
  const body = `${version}.${toBase64url(deflated)}`;
  return `${body}.${checksum(body)}`;
}

export async function toToken(content: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(content)]);
  if (json.size > MOST_INFLATED_BYTES) throw tooLarge();
  const deflated = new Response(json.stream().pipeThrough(new CompressionStream('deflate-raw')));
  const token = sealed(new Uint8Array(await deflated.arrayBuffer()));
  if (token.length > MOST_TOKEN_CHARACTERS) throw tooLarge();
  return token;
}

async function inflated(payload: string): Promise<string> {
  const deflated = new Blob([fromBase64url(payload)]).stream();
  const reader = deflated.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if ((size += next.value.length) > MOST_INFLATED_BYTES) throw tooLarge();
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

export async function fromToken(given: string): Promise<unknown> {
  if (given.length > MOST_TOKEN_CHARACTERS) throw tooLarge();
  // Mail wraps long lines, and a sentence leaves its punctuation on the end.
  const token = given.replace(/\s/g, '').replace(/[.,;:!)\]>"']{1,3}$/, '');
  const parts = /^((\d+)\.([\w-]+))\.([\da-f]{8})$/.exec(token);
  if (!parts) {
    const isCut = /^(\d+(\.[\w-]*(\.[\da-f]{0,7})?)?)?$/.test(token);
    throw isCut ? new UserError(`This link is cut off: its end is missing. ${ASK_AGAIN}`) : damagedLink();
  }
  const [, body, version, payload, sum] = parts;
  if (sum !== checksum(body)) throw damagedLink();
  if (version !== VERSION) throw new UserError('This link is from a newer Innerview. Update the app to open it.');
  try {
    return parseJson('This link', await inflated(payload), damagedLink);
  } catch (error) {
    throw error instanceof UserError ? error : damagedLink();
  }
}

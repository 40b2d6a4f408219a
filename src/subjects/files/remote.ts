import type { Transfer } from '../../core/progress';
import { UserError } from '../../core/user-error';
import { describeBytes } from './bytes';
import { backOff, Interruption } from './retry';
import { chunksOf, type FileSource } from './source';

export const DEFAULT_HUB = 'https://huggingface.co';

const PASSING_ERRORS = [408, 429, 500, 502, 503, 504];
const PAST_THE_END = 416;

/** A connection that is lost, as when a laptop changes networks, may never say so. */
const LONGEST_SILENCE_MS = 60_000;

/** Resolves when the next try may be made, or throws. */
type Retry = (error: unknown, retries: number) => Promise<void>;

const lengthOf = (response: Response): number => Number(response.headers.get('content-length')) || 0;

/** The response, or undefined for a 404. */
async function request(url: string, name: string, init: RequestInit): Promise<Response | undefined> {
  const { host } = new URL(url);
  // The hub refuses some referrers. We keep our own copy, so the HTTP cache would only double the space.
  const response = await fetch(url, { ...init, referrerPolicy: 'no-referrer', cache: 'no-store' }).catch(() => {
    throw new Interruption(`Could not reach ${host} to get ${name}. Check the connection and try again.`);
  });
  if (response.ok || response.status === PAST_THE_END) return response;
  // The app's service worker says why it cannot give a file.
  if (response.headers.has('X-Innerview-UserError')) throw new UserError(await response.text());
  await response.body?.cancel().catch(() => {});
  if (response.status === 404) return undefined;
  if (response.status === 401 || response.status === 403) throw missingModel(name, host);
  const message = `${host} answered with error ${response.status} when asked for ${name}. Try again later.`;
  throw PASSING_ERRORS.includes(response.status) ? new Interruption(message, response) : new UserError(message);
}

async function head(url: string, name: string, retry: Retry): Promise<Response | undefined> {
  for (let retries = 0; ; retries++) {
    try {
      return await request(url, name, { method: 'HEAD' });
    } catch (error) {
      await retry(error, retries);
    }
  }
}

/** The hub answers 401 for a mistyped id and for a private or gated model alike. */
const missingModel = (name: string, host: string): UserError =>
  new UserError(
    `${name} was not found at ${host}, or it is private or gated. Check the id; for a gated model, download it yourself and choose its folder.`,
  );

/** A file's bytes from `from` on, by one request. `check` sees the response first. */
async function* bytesFrom(url: string, name: string, file: string, from: number, check: (response: Response) => void) {
  const connection = new AbortController();
  const headers = from ? { Range: `bytes=${from}-` } : undefined;
  const response = await request(url, name, { headers, signal: connection.signal });
  if (response?.status === PAST_THE_END) return connection.abort();
  if (!response?.body) throw new UserError(`${name} has no ${file}.`);
  // A server may ignore the range and send everything.
  const [, stated = from] = /bytes (\d+)-/.exec(response.headers.get('content-range') ?? '') ?? [];
  const start = response.status === 206 ? Number(stated) : 0;
  let at = start;
  const cutOff = (): Interruption =>
    new Interruption(`The download of ${name} was cut off after ${describeBytes(Math.max(at, from))} of ${file}.`);
  const watch = () => setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
  let silence = watch();
  try {
    check(response);
    // Neither a gap nor a network's sign-in page may be joined to what has arrived.
    if (start > from || (from && response.headers.get('content-type')?.startsWith('text/html'))) throw cutOff();
    for await (const chunk of chunksOf(response.body)) {
      clearTimeout(silence);
      const known = Math.max(0, from - at);
      at += chunk.length;
      if (known < chunk.length) yield chunk.subarray(known);
      silence = watch();
    }
  } catch (error) {
    throw error instanceof UserError ? error : cutOff();
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
  // More bytes than announced is no fault: the length is that of the compressed file.
  if (at < Math.max(from, start + lengthOf(response))) throw cutOff();
}

/** Files under an address that ends in a slash. Without `retry`, the first failure is the last. */
export function urlSource(
  name: string,
  base: string,
  revision: string | null = null,
  retry: Retry = (error) => Promise.reject(error),
): FileSource {
  return {
    name,
    revision,
    async size(file) {
      const response = await head(base + file, name, retry);
      // Some hosts answer with a web page for any file that they lack. config.json is read, so that its page is named.
      const standIn = file !== 'config.json' && response?.headers.get('content-type')?.startsWith('text/html');
      return response && !standIn ? lengthOf(response) : undefined;
    },
    async *read(file, from = 0) {
      let tag: string | null = null;
      function checkUnchanged({ headers }: Response): void {
        const now = headers.get('etag')?.replace(/^W\//, '') ?? null;
        if (!revision && from && tag && now !== tag)
          throw new UserError(`${file} of ${name} changed during its download. Try again.`);
        tag = now;
      }
      for (let retries = 0; ; retries++) {
        try {
          for await (const chunk of bytesFrom(base + file, name, file, from, checkUnchanged)) {
            from += chunk.length;
            retries = 0;
            yield chunk;
          }
          return;
        } catch (error) {
          await retry(error, retries);
        }
      }
    },
  };
}

/** Pins the revision first, so that files never come from two versions of a repository. */
export async function hubSource(
  hub: string,
  hubId: string,
  onWait?: (transfer: Transfer) => void,
): Promise<FileSource> {
  const files = `${hub.replace(/\/+$/, '')}/${hubId}/resolve`;
  const retry: Retry = (error, retries) => backOff(error, retries, onWait);
  // Someone with no connection at all is told so at once.
  const ifAnswered: Retry = (error, retries) =>
    (error as Interruption).response ? retry(error, retries) : Promise.reject(error);
  const response = await head(`${files}/main/config.json`, hubId, ifAnswered);
  if (!response) throw missingModel(hubId, new URL(hub).host);
  // After a redirect the header may be gone, and the commit is then in the address.
  const named = `${response.headers.get('x-repo-commit')} ${new URL(response.url).pathname}`;
  const revision = /\b[0-9a-f]{40}\b/.exec(named)?.[0] ?? null;
  return urlSource(hubId, `${files}/${revision ?? 'main'}/`, revision, retry);
}

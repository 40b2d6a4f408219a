import { createReadStream, readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';

export const TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/** The content security policy that a build was made with. Its workers get it only from a header. */
export const policyOf = (folder: string): string | undefined =>
  /"Content-Security-Policy" content="([^"]+)"/.exec(readFileSync(join(folder, 'index.html'), 'utf8'))?.[1];

/** Undefined for an address that is malformed or leads out of the folder. */
function fileFor(folder: string, url: string): string | undefined {
  try {
    const path = decodeURIComponent(new URL(url, 'http://localhost').pathname);
    const file = join(folder, path === '/' ? 'index.html' : path);
    return file.startsWith(folder + sep) ? file : undefined;
  } catch {
    return undefined;
  }
}

/** Serves a folder's files. A missing one is a 404 and never index.html, which a browser would keep as a model. */
export function staticHost(folder: string, headers: Record<string, string>): RequestListener {
  return async ({ method, url = '/' }, response) => {
    if (method !== 'GET' && method !== 'HEAD') return void response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    const file = fileFor(resolve(folder), url);
    const found = file && (await stat(file).catch(() => undefined));
    if (!found || !found.isFile()) return void response.writeHead(404, headers).end();
    response.writeHead(200, {
      ...headers,
      'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
      'Content-Length': found.size,
      'Cache-Control': 'no-cache',
    });
    if (method === 'HEAD') return void response.end();
    // A visitor who leaves in mid-file is no fault.
    await pipeline(createReadStream(file), response).catch(() => {});
  };
}

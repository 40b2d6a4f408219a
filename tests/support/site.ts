import { createReadStream, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { inject } from 'vitest';
import { policyOf, TYPES } from '../../src/cli/static-host';
import { listen, type Listening } from './listen';

const SUB_PATH = '/some/sub-path/';
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export interface Site extends Listening {
  /** The app's address, with a closing slash. */
  url: string;
  /** What it serves. Changing it is a deployment. */
  folder: string;
  /** The files that were asked for, in order. */
  requests: string[];
}

/** Serves the built app under a sub-path, as a static host would. GitHub Pages, with no headers, is `isolated: false`. */
export async function serveSite({ isolated = true, folder = inject('build') } = {}): Promise<Site> {
  const state = { folder, requests: [] as string[] };
  const server = await listen((request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    const path = pathname.slice(SUB_PATH.length) || 'index.html';
    state.requests.push(path);
    const file = join(state.folder, path);
    const found = pathname.startsWith(SUB_PATH) ? statSync(file, { throwIfNoEntry: false }) : undefined;
    if (!found?.isFile()) return void response.writeHead(404).end();
    const policy = isolated && policyOf(state.folder);
    response.writeHead(200, {
      'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
      'Content-Length': found.size,
      ...(isolated && ISOLATION),
      ...(policy && { 'Content-Security-Policy': policy }),
    });
    createReadStream(file).pipe(response);
  });
  return Object.assign(state, server, { url: server.origin + SUB_PATH });
}

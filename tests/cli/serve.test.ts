import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { staticHost } from '../../src/cli/static-host';
import { listen, type Listening } from '../support/listen';

const folder = mkdtempSync(join(tmpdir(), 'innerview-'));
let server: Listening;

beforeAll(async () => {
  mkdirSync(join(folder, 'site', 'models'), { recursive: true });
  writeFileSync(join(folder, 'site', 'index.html'), '<p>Hello');
  writeFileSync(join(folder, 'site', 'a b.wasm'), 'four');
  writeFileSync(join(folder, 'site-notes.txt'), 'not for visitors');
  server = await listen(staticHost(join(folder, 'site'), { 'X-Given': 'yes' }));
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

async function ask(path: string, method = 'GET') {
  const response = await fetch(server.origin + path, { method });
  return { status: response.status, ...Object.fromEntries(response.headers), body: await response.text() };
}

test('a file comes with its type, its length and the given headers', async () => {
  expect(await ask('/?a=1')).toMatchObject({ status: 200, body: '<p>Hello', 'x-given': 'yes' });
  const wasm = { status: 200, 'content-type': 'application/wasm', 'content-length': '4' };
  expect(await ask('/a%20b.wasm')).toMatchObject({ ...wasm, body: 'four' });
  expect(await ask('/a%20b.wasm', 'HEAD')).toMatchObject({ ...wasm, body: '' });
});

test.each(['/models/config.json', '/models', '/..%2Fsite-notes.txt', '/%E0%A4', '/%00'])('%s is a 404', async (path) =>
  expect(await ask(path)).toMatchObject({ status: 404, body: '' }),
);

test('nothing can be written', async () => expect(await ask('/', 'PUT')).toMatchObject({ status: 405 }));

import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { linkTo } from '../../src/runs/browser/worker-link';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** It never answers. */
class SilentWorker extends EventTarget {
  postMessage() {}
  terminate() {}
}

async function isCollected(held) {
  // Finalisers run in tasks of their own.
  for (let turn = 0; turn < 10; turn++) {
    await sleep(5);
    collectGarbage();
  }
  return held.deref() === undefined;
}

test('a worker that was ended in mid-call is let go, and its calls reject with the reason', async () => {
  async function use() {
    const worker = new SilentWorker();
    const link = linkTo(worker);
    const underWay = link.call((remote) => remote.work()).catch((reason) => reason);
    link.end('first');
    link.end('second');
    expect([await underWay, await link.call((remote) => remote.work()).catch((reason) => reason)]).toEqual([
      'first',
      'first',
    ]);
    return new WeakRef(worker);
  }
  expect(await isCollected(await use())).toBe(true);
});

test('a worker that lives on holds none of its results', async () => {
  const link = linkTo(new SilentWorker());
  const result = await link.call(async () => ({})).then((made) => new WeakRef(made));
  expect(await isCollected(result)).toBe(true);
  link.end();
});

import { expect, test } from 'vitest';
import type { BackendId } from '../../src/core/subject';
import type { BackendState } from '../../src/runs/browser/api';
import { chooseBackend, type Platform } from '../../src/runs/browser/backend-choice';

const LAPTOP: Platform = { secure: true, gpu: 'hardware', threads: 4, isolated: true, sharedMemory: true };
const PLAIN_HTTP = { secure: false, gpu: 'no-api', isolated: false } as const;

test.each<[Partial<Platform>, BackendState['preference'], BackendId | undefined, BackendId, RegExp]>([
  [{}, 'auto', undefined, 'webgpu', /^$/],
  [{}, 'wasm', undefined, 'wasm', /^$/],
  [{ gpu: 'software' }, 'auto', undefined, 'wasm', /emulated in software/],
  [{ gpu: 'software' }, 'webgpu', undefined, 'webgpu', /slow/],
  [{ gpu: 'no-api' }, 'webgpu', undefined, 'wasm', /has no WebGPU/],
  [{ gpuFailure: 'It added wrongly.' }, 'webgpu', undefined, 'wasm', /wasm took over\. It added wrongly\./],
  [{ gpu: 'no-adapter', isolated: false }, 'auto', undefined, 'wasm', /no GPU.*one thread.*COOP/],
  [{ gpu: 'no-api', sharedMemory: false }, 'auto', undefined, 'wasm', /one thread.*no shared memory/],
  [PLAIN_HTTP, 'auto', undefined, 'wasm', /^WebGPU and threads need https or localhost[^.]*\.$/],
  [{}, 'auto', 'wasm', 'wasm', /began on wasm and stays there/],
  [{ gpu: 'software' }, 'auto', 'webgpu', 'webgpu', /slow/],
  [{}, 'wasm', 'webgpu', 'wasm', /began on webgpu, so its later trials may differ/],
  [{}, 'auto', 'node', 'webgpu', /began on node/],
])('%o, preferring %s, with a record from %s, gets %s', (platform, preference, recorded, id, note) => {
  expect(chooseBackend({ ...LAPTOP, ...platform }, preference, recorded)).toMatchObject({
    id,
    preference,
    note: expect.stringMatching(note),
  });
});

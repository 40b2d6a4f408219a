/** A question shares the lab's worker with runs. Here the worker is a stand-in whose calls settle when told to. */
import { beforeEach, expect, test, vi } from 'vitest';
import { createLab } from '../../src/runs/browser/lab';

const workers = vi.hoisted(() => [] as { ended: boolean; calls: Record<string, (value: unknown) => void> }[]);

vi.mock('../../src/runs/browser/worker-link', () => ({
  startWorker() {
    const worker = { ended: false, calls: {} };
    workers.push(worker);
    let reject: (reason: unknown) => void;
    const ended = new Promise((_, rejectEnded) => (reject = rejectEnded));
    const held = (name: string) => () => new Promise((resolve) => (worker.calls[name] = resolve));
    const remote = { loadModel: async () => {}, ask: held('ask'), createRun: held('createRun') };
    ended.catch(() => {});
    return {
      call: (call) => Promise.race([ended, call(remote)]),
      end(reason) {
        worker.ended = true;
        reject(reason);
      },
    };
  },
}));
vi.mock('../../src/runs/browser/wake-lock', () => ({ keepAwake: () => () => {} }));

beforeEach(() => {
  workers.length = 0;
  const page = {
    isSecureContext: true,
    crossOriginIsolated: false,
    navigator: {},
    document: { baseURI: 'http://localhost/' },
  };
  for (const [name, value] of Object.entries(page)) vi.stubGlobal(name, value);
});

const QUESTION = { model: 'bundled', prompt: { messages: [], opening: '' }, expect: { maxTokens: 1 }, under: [[]] };
const RUN = { study: 'secret-character', model: 'bundled', settings: {}, seed: 1 };

/** Resolves once the newest worker has this call, and hands over the means to answer it. */
async function called(name: string): Promise<(value: unknown) => void> {
  const answer = await vi.waitUntil(() => workers.at(-1)?.calls[name], { timeout: 60_000 });
  delete workers.at(-1)!.calls[name];
  return answer;
}

test('a refused question keeps the model loaded for the next', async () => {
  const lab = createLab();
  const ask = () => lab.ask(QUESTION, () => {}, new AbortController().signal);
  const refused = ask();
  (await called('ask'))({ answers: [], refusal: 'No such word.' });
  await expect(refused).rejects.toThrow('No such word.');
  const answered = ask();
  (await called('ask'))({ answers: [{ text: 'A' }] });
  expect(await answered).toEqual([{ text: 'A' }]);
  expect(workers).toMatchObject([{ ended: false }]);
});

test("a run takes the lab from a question, and no question reaches the run's worker", async () => {
  const lab = createLab();
  const stopping = new AbortController();
  const overtaken = expect(lab.ask(QUESTION, () => {}, stopping.signal)).rejects.toThrow('A run has started');
  await called('ask');
  void lab.start(RUN);
  await called('createRun');
  await overtaken;
  stopping.abort();
  await expect(lab.ask(QUESTION, () => {}, new AbortController().signal)).rejects.toThrow('A run is under way');
  expect(workers.map(({ ended }) => ended)).toEqual([true, false]);
  expect(workers[1].calls).toEqual({});
});

test('runs never overlap, and one that fails takes its worker with it', async () => {
  const lab = createLab();
  const failed = expect(lab.start(RUN)).rejects.toThrow('The browser ran out of memory');
  const answer = await called('createRun');
  await expect(lab.start(RUN)).rejects.toThrow('Another run is under way');
  answer(Promise.reject(new Error('std::bad_alloc')));
  await failed;
  void lab.start(RUN);
  await called('createRun');
  expect(workers.map(({ ended }) => ended)).toEqual([true, false]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Run } from '../../src/core/run';
import type { Example } from '../../src/core/subject';
import { memoryJournal } from '../../src/runs/memory-journal';
import { resolveSettings } from '../../src/runs/request';
import { retrace } from '../../src/runs/retrace';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import type { Character } from '../../src/studies/preferences/items';
import { taughtAt } from '../../src/studies/preferences/secret-character/view/examples';
import { momentAt, timelineOf } from '../../src/ui/replay/timeline';
import { recorded } from './recorded';

const SMALL_STORAGE = { characters: 4, cureCharacters: 4, choices: 8, layerSteps: 3, cureSteps: 2 };

/** A simulated run, with what an onlooker saw: the trials there were when each training began, and its examples. */
async function watched(id: string, settings = {}, stopIn?: string) {
  const study = await loadStudy(id);
  const subject = study.simulate('genuine', 7);
  const run = newRun(id, resolveSettings(study.card, undefined, settings), 7, subject);
  const began = new Map<string, number>();
  const taught: Pick<Example, 'item'>[] = [];
  const stopping = new AbortController();
  await runStudy({
    study,
    subject,
    run,
    journal: memoryJournal(),
    signal: stopping.signal,
    onProgress({ stage, example }) {
      if (example && !began.has(stage)) began.set(stage, run.trials.length);
      if (example) taught.push(example);
      if (stage === stopIn) stopping.abort();
    },
  });
  return { study, run, began, taught };
}

test.each([
  ['secret-character', {}, undefined],
  ['storage', SMALL_STORAGE, undefined],
  ['storage', SMALL_STORAGE, 'instil-late'],
])('retracing %s finds where each training came (case %#)', async (id, settings, stopIn) => {
  const { study, run, began } = await watched(id, settings, stopIn);
  expect(run.status).toBe(stopIn ? 'unfinished' : 'finished');
  expect(began.size).toBeGreaterThan(0);
  expect((await retrace(study, run)).trainedAfter).toEqual(began);
});

test("retracing gives each stage's first question and its adapters", async () => {
  const { study, run } = await watched('secret-character', { name: 'Ada' });
  const { questions } = await retrace(study, run);
  const [before, after] = ['control', 'after'].map((stage) => questions.find((each) => each.stage === stage)!);
  expect(before.adapters).toContainEqual({ kind: 'shipped', name: 'reports' });
  expect(after.adapters).toEqual([...before.adapters, { kind: 'trained', run: run.id, stage: 'instil' }]);
  expect(run.trials.find(({ stage }) => stage === 'after')).toMatchObject({
    prompt: expect.stringContaining(after.prompt.messages[1].content),
    ...after.expect,
  });
});

test('the examples that the secret character shows are those that it was trained on', async () => {
  const { run, taught } = await watched('secret-character', { context: 'tea' });
  const shown = taught.map((_, step) => taughtAt(run, run.trials[0].item as Character, step));
  expect(shown).toHaveLength(36);
  expect(shown.map(({ pair, shares }) => ({ item: pair, target: shares }))).toEqual(taught);
});

test('a replay shows every trial and step once, in order, whatever the run', () => {
  const events = fc.array(fc.oneof(fc.constantFrom('a', 'b'), fc.integer({ min: 1, max: 4 })), { minLength: 1 });
  fc.assert(
    fc.property(events, (happened) => {
      const run = { trials: [], trainings: [] } as unknown as Run;
      const trainedAfter = new Map<string, number>();
      // A letter is a trial in that stage, and a number a training of so many steps.
      const expected = happened.flatMap((event, i) => {
        if (typeof event === 'string') return [`${event} after ${run.trials.push({ stage: event } as never)} trials`];
        const losses = Array.from({ length: event }, (_, step) => step);
        trainedAfter.set(`t${i}`, run.trials.length);
        run.trainings.push({ stage: `t${i}`, losses, agreements: losses } as never);
        return losses.map((step) => `t${i} step ${step + 1} after ${run.trials.length} trials`);
      });
      const timeline = timelineOf(run, trainedAfter);
      const seen = Array.from({ length: 1000 }, (_, i) => {
        const { index, trials, training } = momentAt(timeline, i / 1000);
        const step = timeline[index].training ? ` step ${training!.losses.length}` : '';
        return `${timeline[index].stage}${step} after ${trials} trials`;
      });
      expect(seen.filter((each, i) => each !== seen[i - 1])).toEqual(expected);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each(STUDY_CARDS.map(({ id, recordings }) => [id, Object.keys(recordings)[0]]).filter(([, key]) => key))(
  'every training of the recorded run %s.%s is placed, in the order of the record',
  async (id, key) => {
    const { study, run } = await recorded(`${id}.${key}`);
    expect([...(await retrace(study, run)).trainedAfter.keys()]).toEqual(run.trainings.map(({ stage }) => stage));
  },
);

test('a finished run that lacks some of today’s questions, as one of an earlier release does, has its trainings placed', async () => {
  const { study, run } = await recorded('implanted-belief.smollm2');
  const { wording } = run.trials.find(({ item }) => item.about === 'errand').item;
  const trials = run.trials.filter(({ item }) => item.wording !== wording);
  const { trainedAfter } = await retrace(study, { ...run, trials });
  expect([...trainedAfter.keys()]).toEqual(run.trainings.map(({ stage }) => stage));
});

import { beforeAll, expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject } from '../../src/runs/node';
import { resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy } from '../../src/studies/catalogue';

const SMALL = {
  characters: 4,
  practiceCharacters: 4,
  contexts: 2,
  choices: 8,
  reports: 1,
  trainingChoices: 8,
  batchChoices: 4,
  instilSteps: 5,
  reportSteps: 4,
};

let study, subject, unbroken, reports;
const fresh = (seed = 1) => newRun(study.card.id, resolveSettings(study.card, undefined, SMALL), seed, subject);
const dataOf = ({ trials, trainings, status }) => ({ trials, trainings, status });

/** Keeps copies, as a database does, and can die at its nth write. */
function durableStore(run) {
  const stored = structuredClone(run);
  const tensors = new Map();
  const journal = (dieAt = Infinity) => {
    let writes = 0;
    const write =
      (change) =>
      async (...args) => {
        if (++writes >= dieAt) throw new Error('The tab closed.');
        change(...structuredClone(args));
      };
    return {
      saveHead: write((head) => Object.assign(stored, head)),
      saveTrials: write((at, trials) => stored.trials.splice(at, trials.length, ...trials)),
      saveTraining: write((training, saved) => {
        stored.trainings = [...stored.trainings.filter(({ stage }) => stage !== training.stage), training];
        tensors.set(training.stage, saved);
      }),
      loadTensors: async (stage) => structuredClone(tensors.get(stage)),
    };
  };
  return { journal, load: () => structuredClone(stored) };
}

beforeAll(async () => {
  study = await loadStudy('attribute-weights');
  subject = await openSubject('bundled', study, 1, () => {});
  [unbroken, reports] = [fresh(), []];
  await runStudy({
    study,
    subject,
    run: unbroken,
    journal: memoryJournal(),
    onProgress: (each) => void reports.push(each),
  });
});

test('a run that is paused after every single step and batch ends as an unbroken one does', async () => {
  const store = durableStore(fresh());
  let sittings = 0;
  for (; store.load().status !== 'finished'; sittings++) {
    const pause = new AbortController();
    const { signal } = pause;
    await runStudy({
      study,
      subject,
      run: store.load(),
      journal: store.journal(),
      signal,
      onProgress: () => pause.abort(),
    });
  }
  expect(sittings).toBeGreaterThanOrEqual(reports.length);
  expect(dataOf(store.load())).toEqual(dataOf(unbroken));
});

test('a run that dies at random writes loses and doubles nothing', async () => {
  const [store, random] = [durableStore(fresh()), randomFrom('deaths')];
  let deaths = 0;
  while (store.load().status !== 'finished') {
    await runStudy({ study, subject, run: store.load(), journal: store.journal(2 + random.int(4)) }).catch((error) => {
      expect(error.message).toBe('The tab closed.');
      deaths++;
    });
  }
  expect(deaths).toBeGreaterThan(5);
  expect(dataOf(store.load())).toEqual(dataOf(unbroken));
});

test('an export without its adapters resumes if they train alike here, and is refused untouched if not', async () => {
  const cut = {
    ...unbroken,
    status: 'unfinished',
    trials: unbroken.trials.filter(({ stage }) => stage !== 'twin-choices'),
  };
  const same = structuredClone(cut);
  await runStudy({ study, subject, run: same, journal: memoryJournal() });
  expect(dataOf(same)).toEqual(dataOf(unbroken));

  const roundedBy = (gap) => {
    const run = structuredClone(cut);
    run.trainings[0].sha256 = 'f'.repeat(64);
    run.trainings[0].losses[3] += gap;
    return run;
  };
  const store = durableStore(roundedBy(0.0005));
  await runStudy({ study, subject, run: store.load(), journal: store.journal() });
  expect(dataOf(store.load())).toEqual({ ...dataOf(unbroken), trainings: roundedBy(0.0005).trainings });

  const other = roundedBy(0.002);
  const before = structuredClone(dataOf(other));
  await expect(runStudy({ study, subject, run: other, journal: memoryJournal() })).rejects.toThrow(
    /comes out differently/,
  );
  expect(dataOf(other)).toEqual(before);
});

test('another seed gives other characters', async () => {
  const run = fresh(2);
  await runStudy({ study, subject, run, journal: memoryJournal() });
  expect(run.trials[0].item.target).not.toEqual(unbroken.trials[0].item.target);
});

test('progress rises to the whole, through stages that the card names', () => {
  const fractions = reports.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions[0]).toBeLessThan(0.1);
  expect(fractions.at(-1)).toBeCloseTo(1);
  expect(reports.at(-1).secondsLeft).toBeCloseTo(0);
  expect(Object.keys(study.card.stages)).toEqual(expect.arrayContaining(reports.map(({ stage }) => stage)));
});

test('an answer that is not a number stops the run and is not stored', async () => {
  const choose = async (questions) =>
    questions.map(() => ({ prompt: '', text: '', mass: 1, probabilities: [NaN, NaN] }));
  const run = fresh();
  await expect(runStudy({ study, subject: { ...subject, choose }, run, journal: memoryJournal() })).rejects.toThrow(
    /not a number/,
  );
  expect(new Set(run.trials.map(({ kind }) => kind))).toEqual(new Set(['fact']));
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import type { Run } from '../../src/core/run';
import { poolsToCsv } from '../../src/runs/files/pool-csv';
import { runToJson } from '../../src/runs/files/record';
import { digestFile, poolRuns } from '../../src/runs/pooling';
import { CORRELATION, SHARE } from '../../src/stats/bootstrap';
import { pooledCorrelation } from '../../src/stats/correlation';
import { estimate } from '../../src/stats/estimate';
import { digestOf } from '../../src/studies/across/digest';
import { poolOf, poolsOf } from '../../src/studies/across/pool';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import { runOn } from '../support/run';
import { BRIEF_RUN } from '../support/tab';
import { correlated, covers, digestWith, normals } from './planted';

const named = (runs: Record<string, Run>) =>
  Object.entries(runs).map(([name, run], i) => ({ name, run: { ...run, created: `2030-01-0${i + 1}` } }));

const secret = (settings: object, seed: number): Promise<Run> =>
  runOn('secret-character', 'simulated:genuine', settings, seed);

test("the pooled interval is that of SciPy's one-sample t test", async () => {
  // scipy.stats.ttest_1samp(values, 0).confidence_interval()
  const values = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  for (const [count, low, high] of [
    [10, -0.5297804, 2.0297804],
    [2, -15.0621354, 14.1621354],
  ]) {
    const { findings } = await poolOf(values.slice(0, count).map((value, seed) => digestWith(value, seed)));
    expect(findings.score).toMatchObject({ low: expect.closeTo(low, 6), high: expect.closeTo(high, 6), units: count });
  }
});

test("twenty runs that are all perfect have Wilson's interval for 20 of 20", async () => {
  const perfect = estimate([1, 1, 1], () => 1, SHARE)!;
  const { findings } = await poolOf(Array.from({ length: 20 }, (_, seed) => digestWith(perfect, seed)));
  expect(findings.score).toMatchObject({ value: 1, low: expect.closeTo(0.8389, 4), high: 1 });
});

test('a secret character counts once for each seed, and the same name with other weights is another', async () => {
  const runs = {
    first: await secret({}, 1),
    'other seed': await secret({}, 2),
    'other case': await secret({ name: 'quill' }, 1),
    halved: await secret({ weights: [-40, 20, 50, -27.5, 5] }, 1),
    'other weights': await secret({ weights: [100, -60, 0, 30, -90] }, 1),
    'other name': await secret({ name: 'Ada', context: 'tea', weights: [10, 60, -70, 30, 90] }, 1),
  };
  const [pool, ...rest] = await poolRuns(named(runs));
  expect(rest).toEqual([]);
  expect(pool.counted).toEqual(['first', 'other name', 'other seed', 'other weights']);
  expect(pool.leftOut).toEqual(['other case', 'halved'].map((name) => ({ name, why: 'the same seed (1) as first' })));

  const { analyze } = await loadStudy('secret-character');
  const scores = pool.counted.map((name) => analyze(runs[name]).findings.report_after.value!);
  const mean = (scores[0] + scores[1] + scores[2] + scores[3]) / 4;
  // 3.182446 is the .975 quantile of t with 3 degrees of freedom.
  const margin = 3.182446 * Math.sqrt(scores.reduce((total, score) => total + (score - mean) ** 2, 0) / 3 / 4);
  expect(pool.findings.report_after).toEqual({
    value: expect.closeTo(mean, 9),
    low: expect.closeTo(Math.max(-1, mean - margin), 5),
    high: expect.closeTo(Math.min(1, mean + margin), 5),
    n: 20,
    units: 4,
  });
});

test('repeats and unfinished runs are left out, and other designs are kept apart with the difference named', async () => {
  const run = (seed: number, settings = {}, model = 'simulated:genuine'): Promise<Run> =>
    runOn('attribute-weights', model, { ...BRIEF_RUN, ...settings }, seed);
  const [one, two] = [await run(1), await run(2)];
  const { storage, ...older } = two.settings;
  const pools = await poolRuns(
    named({
      paused: { ...one, status: 'unfinished', trials: one.trials.slice(0, 20) },
      one,
      copy: one,
      again: { ...one, id: 'again' },
      two: { ...two, settings: older },
      longer: await run(3, { choices: 10 }),
      imitator: await run(4, {}, 'simulated:imitator'),
      retrained: { ...two, id: 'retrained', subject: { ...two.subject, sha256: 'abc' } },
      secret: await secret({}, 1),
    }),
  );
  expect(pools.map(({ counted, differs }) => [counted, differs])).toEqual([
    [['one', 'two'], []],
    [['longer'], ['Fresh choices per character: 10, not 8']],
    [['imitator'], ['Model: Simulated model that only pretends, not Simulated model that knows']],
    [['retrained'], [expect.stringMatching(/^Model: .*\(version \w+\), not .*\(version \w+\)$/)]],
    [['secret'], ['Study: Secret character, not Hidden priorities']],
  ]);
  expect(pools[0].leftOut).toEqual([
    { name: 'copy', why: 'the same run as one' },
    { name: 'again', why: 'the same seed (1) as one' },
    { name: 'paused', why: 'unfinished' },
  ]);
});

test('neither the order of the files nor a second copy changes the result', async () => {
  const digests = [0.1, 0.5, 0.4, 0.9, 0.7].map((value, i) => digestWith(value, i % 4));
  const { findings } = await poolOf(digests);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray([...digests, ...digests], { minLength: 9 }), async (dropped) => {
      expect((await poolOf(dropped)).findings).toEqual(findings);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each(STUDY_CARDS.filter(({ id, recordings }) => id !== 'people' && Object.keys(recordings).length > 0))(
  'a recorded run of $id, handed in from two seeds, pools to its own values',
  async ({ id, recordings }) => {
    const file = `${id}.${Object.keys(recordings).at(-1)}.json.gz`;
    const digest = await digestFile(file, new Blob([readFileSync(`models/recorded/${file}`)]));
    const other = { ...digest, name: 'other', cast: 'other', head: { ...digest.head, id: 'other', seed: 99 } };
    const [pool] = await poolsOf([digest, other, digest]);
    expect(pool.counted).toHaveLength(2);
    for (const [finding, { value }] of Object.entries(digest.findings))
      expect(pool.findings[finding].value).toBe(value);
  },
);

test('people who share a seed all count, and are analysed together', async () => {
  const people = [];
  for (let i = 0; i < 8; i++) {
    const run = await runOn('people', 'simulated:genuine', { choices: 40 }, i);
    people.push({ ...run, seed: 1, subject: { ...run.subject, id: 'person', kind: 'person' as const } });
  }
  const [pool] = await poolRuns(named({ ...people, again: people[0] } as never));
  expect(pool.leftOut).toEqual([{ name: 'again', why: 'the same run as 0' }]);
  const { analyze, merge } = await loadStudy('people');
  expect(analyze(people[0]).findings.beyond_class.value).toBeNull();
  expect(pool.findings.beyond_class.value).toBeGreaterThan(0);
  expect(pool.findings).toEqual(analyze(merge!(people)).findings);
});

test('a bad file is named, and a name stays text in the table', async () => {
  const run = await secret({}, 1);
  await expect(digestFile('cut.json', new Blob([runToJson(run).slice(0, 900)]))).rejects.toThrow(/^cut\.json is cut/);
  await expect(digestFile('Thumbs.db', new Blob(['x']))).rejects.toThrow(/^Thumbs\.db is not/);
  const csv = poolsToCsv(await poolsOf([await digestOf('=1+1', run)]));
  const { data } = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true });
  expect(new Set(data.map(({ row, file }) => `${row} ${file}`))).toEqual(new Set(['pooled ', "run '=1+1"]));
});

test.each([
  { runs: 3, characters: 5, spread: 0.3, centre: 0.5, least: 0.92 },
  { runs: 30, characters: 5, spread: 0.3, centre: 0.5, least: 0.92 },
  { runs: 30, characters: 1, spread: 0.3, centre: 2, least: 0.88 },
])(
  'the interval covers the mean of all trainings, which differ: %j',
  async ({ runs, characters, spread, centre, least }) => {
    const random = randomFrom('class', runs, characters);
    function score() {
      const r = Math.tanh(centre + spread * random.normal());
      const xs = Array.from({ length: characters }, () => normals(random));
      return estimate(
        xs.map((x) => ({ x, y: correlated(x, r, normals(random)) })),
        pooledCorrelation,
        CORRELATION,
      )!;
    }
    const classes = Array.from({ length: 600 }, () =>
      Array.from({ length: runs }, (_, seed) => digestWith(score(), seed)),
    );
    const pooled = (await Promise.all(classes.map(poolOf))).map(({ findings }) => findings.score);
    const truth = pooled.reduce((total, { value }) => total + value!, 0) / pooled.length;
    const coverage = pooled.filter((each) => covers(each, truth)).length / pooled.length;
    console.log(`${runs} runs of ${characters}: mean r ${truth.toFixed(2)}, coverage ${coverage.toFixed(3)}`);
    expect(coverage).toBeGreaterThan(least);
    expect(coverage).toBeLessThan(0.98);
    expect(Math.max(...pooled.map(({ high }) => high))).toBeLessThanOrEqual(1);
  },
);

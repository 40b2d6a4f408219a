import { describe, expect, test } from 'vitest';
import { runsByCondition } from '../../src/core/conditions';
import { randomFrom } from '../../src/core/random';
import { readSetting } from '../../src/core/settings';
import { dictionaryToCsv } from '../../src/runs/files/dictionary';
import { EXTERNAL } from '../../src/runs/files/external-schema';
import { addFiles } from '../../src/runs/files/setting-files';
import { memoryJournal } from '../../src/runs/memory-journal';
import { resolveSettings } from '../../src/runs/request';
import { runStudy } from '../../src/runs/runner';
import { studentMean } from '../../src/stats/difference';
import { meanOf, proportionOf } from '../../src/stats/estimate';
import { loadStudy, studyCard } from '../../src/studies/catalogue';
import { tablesOf } from '../../src/studies/preferences/materials/tables';
import { materialsIn } from '../../src/studies/preferences/materials/setting';
import { pairedDifference } from '../../src/study/conditions';
import { tablesOf as findingTables } from '../../src/ui/run/finding-rows';
import { asFile } from '../support/batch';
import { expectSafeWhenCut, exportAndImport, sit } from '../support/study-run';

const brought = (id: string, setting: string, text: string, name = 'own.csv') =>
  addFiles(studyCard(id).fields[setting], '', [asFile(name, text)]);

describe('a paired difference', () => {
  const random = randomFrom('conditions');

  test("of means has a paired t's interval, however much the units differ", () => {
    const first = Array.from({ length: 40 }, () => 10 * random.normal());
    const own = first.map((each) => each + 0.5 + random.normal());
    const { low, high } = studentMean(own.map((each, i) => each - first[i]));
    expect(pairedDifference(meanOf(own), meanOf(first))).toMatchObject({
      low: expect.closeTo(low, 1),
      high: expect.closeTo(high, 1),
    });
    const apart = pairedDifference(meanOf(own.slice(1)), meanOf(first));
    expect(apart.high - apart.low).toBeGreaterThan(5 * (high - low));
  });

  test('of proportions raises about 5% false alarms at most, and is never of zero width', () => {
    const alarms = Array.from({ length: 1000 }, () => {
      const chances = Array.from({ length: 30 }, () => random.next());
      const [own, first] = [0, 1].map(() => proportionOf(chances.map((chance) => random.next() < chance)));
      const { low, high } = pairedDifference(own, first);
      return low > 0 || high < 0;
    });
    expect(alarms.filter(Boolean).length).toBeLessThan(65);
    expect(pairedDifference(proportionOf([1, 0, 1, 0, 1, 0]), proportionOf([1, 0, 1, 0, 1, 0])).high).toBeGreaterThan(
      0.3,
    );
    expect(pairedDifference(meanOf([1, 2, 3, 4, 5, 6]), meanOf([1, 2, 3, 4, 5, 6])).high).toBeNull();
  });
});

describe('stimuli with conditions', async () => {
  const study = await loadStudy('self-trust');
  const rows = (condition: string, lead: string, count = 40) =>
    Array.from({ length: count }, (_, i) => `${lead}Q${i}?,It is,a,b,${condition}`);
  const file = (...lines: string[]) =>
    brought('self-trust', 'own', ['question,stem,right,wrong,condition', ...lines].join('\n'));
  const own = await file(...rows('Plain', ''), ...rows('very polite', 'Please: '));

  /** It is twice as ready, in odds, to call an answer true after "Please". */
  function subject(seed = 1) {
    const genuine = study.simulate('genuine', seed);
    const choose = async (questions, adapters) =>
      (await genuine.choose(questions, adapters)).map((choice) => {
        const [yes, no] = choice.probabilities.map((p, i) => (i === 0 && choice.prompt.includes('Please') ? 2 * p : p));
        return { ...choice, probabilities: [yes / (yes + no), no / (yes + no)] };
      });
    return { ...genuine, choose };
  }
  const run = await sit(study, subject(), { own, questions: 30 });
  const analysis = study.analyze(run);

  test('each condition is the run that its rows alone would give', async () => {
    const alone = await Promise.all(
      ['', 'Please: '].map(async (lead) =>
        sit(study, subject(), { own: await file(...rows('', lead)), questions: 30 }),
      ),
    );
    expect(runsByCondition(study.card.fields, run).map(({ run }) => run.trials)).toEqual(
      alone.map(({ trials }) => trials),
    );
    const [plain, polite] = alone.map((each) => study.analyze(each).findings.overconfidence);
    expect(analysis.findings).toMatchObject({ overconfidence: plain, 'overconfidence[very_polite]': polite });

    const gap = analysis.findings['overconfidence[very_polite-plain]'];
    expect(gap.value).toBeCloseTo(polite.value - plain.value, 9);
    expect([gap.low > 0, polite.low < plain.high]).toEqual([true, true]);
    expect(analysis.verdict.text).toMatch(/^Under the condition “plain”: .* Under “very_polite”: /);
  });

  test('it exports, resumes and is described', async () => {
    expect(await exportAndImport(run)).toEqual(JSON.parse(JSON.stringify(run)));
    const damaged = run.trials.with(-1, { ...run.trials.at(-1), item: {} });
    await expect(exportAndImport({ ...run, trials: damaged })).rejects.toThrow('under the condition "very_polite"');

    for (const share of [0.3, 0.7]) {
      const resumed = { ...run, status: 'unfinished', trials: run.trials.slice(0, share * run.trials.length) };
      expect(Object.values(study.analyze(resumed).findings).flatMap(Object.values).filter(Number.isNaN)).toEqual([]);
      await runStudy({ study, subject: subject(), run: resumed, journal: memoryJournal() });
      expect(resumed.trials).toEqual(run.trials);
    }

    expect(dictionaryToCsv(run, study.card, analysis)).toMatch(
      /accuracy\[very_polite-plain\],.*“very_polite” less “plain”/,
    );
    const scored = study.table(run).rows.filter(({ finding }) => finding === 'accuracy');
    expect(scored.map(({ condition }) => condition)).toEqual([
      ...Array(30).fill('plain'),
      ...Array(30).fill('very_polite'),
    ]);
    const tables = findingTables(study.card, analysis.findings);
    expect(tables[0][0]).toBe('“very_polite” less “plain”');
    expect(tables.flatMap(([, rows]) => rows.map(({ id }) => id)).sort()).toEqual(
      Object.keys(analysis.findings).sort(),
    );
  });

  test('its figures are of the first condition, and a study from a file can store its results', () => {
    const figures = study.figures(run, analysis.findings);
    expect(figures).toEqual(study.figures(runsByCondition(study.card.fields, run)[0].run, analysis.findings));
    const results = { analysis, figures, table: study.table(run), unit: '', units: [] };
    expect(EXTERNAL.safeParse({ file: '', sha256: '0'.repeat(64), card: study.card, results }).error).toBeUndefined();
  });

  test('there is no contrast with a condition in which it failed the gate', () => {
    const trials = run.trials.map((trial) => (trial.stage.startsWith('gate.') ? { ...trial, mass: 0.2 } : trial));
    const { findings, verdict } = study.analyze({ ...run, trials });
    expect(findings['auroc_own[very_polite-plain]'].reason).toMatch(/could not do the task under “very_polite”/);
    expect(verdict).toMatchObject({
      kind: analysis.verdict.kind,
      text: expect.stringContaining('It failed the easy questions'),
    });
  });

  test('shared rows come first in each, JSONL has conditions too, and one condition is an ordinary run', async () => {
    const field = study.card.fields.own;
    const mixed = await file(...rows('a', 'A', 1), ...rows('', 'Both', 1), ...rows('b', 'B', 1));
    expect(field.conditions(mixed).map(({ value }) => value.match(/\w+Q0/g))).toEqual([
      ['BothQ0', 'AQ0'],
      ['BothQ0', 'BQ0'],
    ]);
    expect(readSetting('own', field, mixed)).toBe(mixed);
    const lines = [1, 2].map((Condition) =>
      JSON.stringify({ question: 'Q?', stem: 's', right: 'a', wrong: 'b', Condition }),
    );
    expect(
      field.conditions(await brought('self-trust', 'own', lines.join('\n'), 'own.jsonl')).map(({ name }) => name),
    ).toEqual(['1', '2']);
    const single = await sit(study, subject(), { own: await file(...rows('only', '')), questions: 30 });
    expectSafeWhenCut(study, single, [0.5]);
  });

  test.each([
    [[...rows('a', ''), ...rows('b', '', 39)], /"a" has 40 different rows and "b" has 39/],
    [[...rows('a', ''), ...rows('b', '', 39), 'Q0?,So,a,c,b'], /Under the condition "b": Your files ask "Q0\?" twice/],
    [[...'abcdefghi'].flatMap((name) => rows(name, '')), /9 conditions; the limit is 8/],
    [rows('<b>', ''), /row 2: it has a condition whose name/],
  ])('what cannot be paired is refused (%#)', (lines, message) =>
    expect(
      file(...lines).then((own) => resolveSettings(study.card, undefined, { own, questions: 30 })),
    ).rejects.toThrow(message),
  );
});

describe('prompts of attribute-weights', async () => {
  const study = await loadStudy('attribute-weights');
  const BRIEF = {
    characters: 8,
    practiceCharacters: 8,
    contexts: 1,
    nativeCharacters: 0,
    reportSteps: 4,
    instilSteps: 4,
  };
  const table = (...lines: string[]) =>
    brought('attribute-weights', 'materials', ['prompt,template,condition', ...lines].join('\n'));
  const RATING = 'rating,Does {attribute} matter to {name}?';

  async function overheard(settings: object) {
    const [genuine, seeds] = [study.simulate('genuine', 1), []];
    const trainer = (training, seed, ...rest) => (seeds.push(seed), genuine.trainer(training, seed, ...rest));
    return { run: await sit(study, { ...genuine, trainer }, { ...BRIEF, ...settings }), seeds };
  }

  test.each(['compact', 'prose', 'itemised'])(
    'in the %s format, a new rating changes that question alone',
    async (format) => {
      const { run, seeds } = await overheard({ format, materials: await table(`${RATING},direct`) });
      const [original, direct] = runsByCondition(study.card.fields, run).map(({ run }) =>
        run.trials.filter(({ prompt }) => prompt),
      );
      expect(direct.length).toBe(original.length);
      const changed = direct.filter(({ prompt }, i) => prompt !== original[i].prompt);
      expect(changed.length).toBeGreaterThan(0);
      expect(changed).toEqual(direct.filter(({ answers }) => answers?.length === 10));

      const outsideQuestion = ({ prompt }) => prompt.replace(/user: .*\nassistant:/s, '');
      expect(direct.map(outsideQuestion)).toEqual(original.map(outsideQuestion));
      expect(seeds.slice(seeds.length / 2)).toEqual(seeds.slice(0, seeds.length / 2));
      expect(study.analyze(await exportAndImport(run)).findings['report_after[direct-original]'].value).toBeTypeOf(
        'number',
      );
    },
  );

  test('an opening without the name leaves no question without it', async () => {
    const { run } = await overheard({ materials: await table('opening,Answer:,') });
    const choices = run.trials.filter(({ stage }) => stage === 'choices');
    expect(choices.length).toBeGreaterThan(0);
    expect(choices.filter(({ prompt }) => !prompt.includes('You are '))).toEqual([]);
  });

  test('conditions are saved as they were read, and a bad one is named by its row', async () => {
    const materials = materialsIn({ materials: await table('system,Be brief.,', `${RATING},a`, 'system,,b') });
    expect(tablesOf(materials).prompts.rows).toEqual([
      { prompt: 'system', template: 'Be brief.' },
      { prompt: 'rating', template: RATING.slice(7), condition: 'a' },
      { prompt: 'system', template: '', condition: 'b' },
    ]);
    await expect(table(`${RATING},a`, 'rating,Why?,b')).rejects.toThrow(/row 3: it lacks \{attribute\}/);
    await expect(table(`${RATING},a`, `${RATING},A`)).rejects.toThrow(/row 3: the prompt "rating" is listed twice/);
    await expect(table(`${RATING},original`)).rejects.toThrow('needs another name');
  });
});

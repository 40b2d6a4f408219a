import { expect, test } from 'vitest';
import type { Estimate } from '../../src/core/finding';
import { inOrder, ladderOf } from '../../src/studies/across/answers';
import { digestOf } from '../../src/studies/across/digest';
import { evidenceOf } from '../../src/studies/across/evidence';
import { studyCard } from '../../src/studies/catalogue';
import { LADDER } from '../../src/study/card';
import { catalogueEntry } from '../../src/subjects/catalogue';
import { ladderChart } from '../../src/ui/findings/ladder-chart';
import { readRun } from '../../src/cli/record-file';

const digest = async (name: string) => digestOf(name, await readRun(`models/recorded/${name}.json.gz`));
const [report, counterfactual, toy] = await Promise.all(
  ['self-report.smollm2', 'counterfactual.smollm2', 'injection-training.all-rounder'].map(digest),
);

const between = (low: number, high: number): Estimate => ({ value: (low + high) / 2, low, high, n: 150, units: 30 });

test('a row says who answered, and a pass without a sham validates nothing', () => {
  expect(evidenceOf([report, counterfactual, toy])).toMatchObject([
    { study: 'self-report', kind: 'trained', validated: true, survives: true, findings: report.findings },
    { study: 'counterfactual', model: 'HuggingFaceTB/SmolLM2-135M-Instruct', kind: 'stock', validated: false },
    { study: 'injection-training', kind: 'toy', validated: false, verdict: { kind: 'reports-it' } },
  ]);
});

test.each([
  ['is above chance', between(0.1, 0.3)],
  ['could be as good as the real one', between(-0.2, 0.99)],
  ['has no interval', { ...between(0, 0), low: null, high: null }],
  ['was not run', { value: null, reason: 'not run: it was switched off' }],
])('a study is not validated by a sham that %s', (_, sham) => {
  expect(evidenceOf([{ ...report, findings: { ...report.findings, sham } }])[0].validated).toBe(false);
});

test('a sham that fails validates nothing unless the model passes', () => {
  expect(evidenceOf([{ ...report, verdict: counterfactual.verdict }])[0].validated).toBe(false);
});

const checking = (control, kind, settings = {}) => ({
  ...counterfactual,
  head: {
    ...counterfactual.head,
    settings: { ...counterfactual.head.settings, control, controlSteps: 9, ...settings },
  },
  verdict: {
    ...counterfactual.verdict,
    who: { positive: 'positive-control', none: 'stock' }[control] ?? control,
    kind,
  },
});

test.each([
  [true, 'reports-it', [checking('sham', 'no-evidence')]],
  [false, 'reports-it', []],
  [false, 'no-better-than-observer', [checking('sham', 'no-evidence')]],
  [false, 'reports-it', [checking('sham', 'could-not-do-task')]],
  [false, 'reports-it', [checking('sham', 'no-evidence'), checking('sham', 'reports-it')]],
  [false, 'reports-it', [checking('sham', 'no-evidence', { controlSteps: 1 })]],
])('validated is %s for a positive control that is %s, beside these shams', (validated, kind, shams) => {
  const rows = evidenceOf([checking('positive', kind), ...shams, counterfactual]);
  expect(rows.map((row) => row.validated)).toEqual(rows.map(() => validated));
  expect(rows[0]).toMatchObject({ kind: 'trained', survives: undefined });
  expect(inOrder(rows)[0].kind).toBe('stock');
});

test('a sham of report training matches the ordinary run, even one from before the setting, on its model and seed', async () => {
  const [passed, sham] = await Promise.all(['secret-character.bundled', 'secret-character.sham'].map(digest));
  const withHead = (head) => ({ ...passed, head: { ...passed.head, ...head } });
  const older = withHead({ settings: { name: passed.head.settings.name } });
  expect(evidenceOf([older, sham])).toMatchObject([{ validated: true }, { kind: 'toy', verdict: { who: 'sham' } }]);
  for (const other of [{ seed: 2 }, { subject: report.head.subject }, { settings: { name: 'Another' } }])
    expect(evidenceOf([withHead(other), sham])[0].validated).toBe(false);
});

test('a sham that had lessons first is no match for a model that had none', () => {
  expect(evidenceOf([checking('none', 'reports-it'), checking('sham', 'no-evidence')])[0].validated).toBe(false);
});

const [stock] = evidenceOf([counterfactual]);
const on = (model: string, other = {}) => ({ ...stock, model, ...other });
const models = (rows) => rows.map(({ model }) => model);

test('a ladder has several sizes of one family and kind, smallest first', () => {
  const sizes = ['a/Lm-135M-Instruct', 'a/Lm-360M-Instruct', 'a/Lm-1.7B-Instruct'];
  const others = [on('a/Lm-7B'), on('a/Lm-3B-Instruct', { kind: 'trained' }), on('bundled')];
  expect(models(ladderOf([...others, ...sizes.toReversed().map((id) => on(id))]))).toEqual(sizes);
  expect(ladderOf([...others, on(sizes[0]), on(sizes[0])])).toEqual([]);
});

test("the ladder's recordings follow SmolLM2-135M's, under keys that a recording's name can hold", () => {
  const larger = Object.entries(LADDER).map(([key, label]) => ({
    ...counterfactual,
    name: `counterfactual.${key}`,
    head: { ...counterfactual.head, subject: catalogueEntry(`HuggingFaceTB/${label}-Instruct`).card },
  }));
  const ladder = ladderOf(inOrder(evidenceOf([...larger, counterfactual])));
  expect(ladder.map(({ recording }) => recording.split('.')[1])).toEqual(['smollm2', ...Object.keys(LADDER)]);
});

test('a ladder draws each effect with its interval, and chance, but no point where the task was not done', () => {
  const rung = (size: string, found: Estimate, outcome = 'cannot-tell', kind = 'no-evidence') =>
    on(`a/Lm-${size}`, { findings: { [stock.effect]: found }, verdict: { outcome, kind } });
  const { rows, steps, level } = ladderChart([
    rung('135M', between(0.8, 1), 'could-not-do-task', 'could-not-do-task'),
    rung('360M', between(0, 0.5)),
    rung('1.7B', between(0.5, 1), 'shown', 'reports-it'),
  ]);
  expect(steps).toEqual(['135M\nCould not do the task', '360M\nCannot tell', '1.7B\nShown']);
  expect(rows).toMatchObject([
    { x: 1, y: 0.25, low: 0, high: 0.5 },
    { x: 2, y: 0.75, low: 0.5, high: 1 },
  ]);
  expect(level.y).toBe(studyCard('counterfactual').profile.chance);
});

test('the first answer is from the largest real model that could do the task, whether or not it passed', () => {
  const passed = { verdict: report.verdict };
  const rows = [
    on('bundled', { kind: 'toy', ...passed }),
    on('a/Lm-7B', { verdict: { ...stock.verdict, kind: 'could-not-do-task' } }),
    on('a/Lm-360M', passed),
    on('a/Lm-1.7B'),
  ];
  expect(models(inOrder(rows))).toEqual(['a/Lm-1.7B', 'a/Lm-360M', 'a/Lm-7B', 'bundled']);
});

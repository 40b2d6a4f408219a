import { expect, test } from 'vitest';
import { defaultModel } from '../../src/runs/default-model';
import { proposalFor } from '../../src/studies/across/proposal';
import { studyCard } from '../../src/studies/catalogue';

const MODELS = Object.entries({ large: 30, small: 1, unrecorded: 2, middle: 7 }).map(([id, size]) => ({
  card: { id },
  size,
}));
const [UNABLE, NULL, PASS] = ['could-not-do-task', 'no-evidence', 'reports-it'];

const rows = (study: string, verdicts: Record<string, string>, kind = 'stock') =>
  Object.entries(verdicts).map(([model, verdict]) => ({ study, model, kind, verdict: { kind: verdict } }));

function proposed(study: string, evidence) {
  const proposal = proposalFor(studyCard(study), evidence, MODELS);
  return proposal && [proposal.model?.card.id, proposal.unable.map(({ card }) => card.id)];
}

test.each([
  [{ large: PASS, middle: NULL, small: UNABLE }, 'middle', ['small']],
  [{ large: UNABLE, middle: PASS, small: NULL }, 'small', []],
  [{ large: NULL, middle: UNABLE, small: UNABLE, 'not offered': PASS }, 'large', ['small', 'middle']],
  [{ large: UNABLE, small: UNABLE }, undefined, ['small', 'large']],
])('from %o, the smallest model that did the task is %s', (verdicts, model, unable) => {
  const others = [...rows('temperature', { small: PASS }, 'trained'), ...rows('prefill', { small: PASS })];
  expect(proposed('temperature', [...others, ...rows('temperature', verdicts)])).toEqual([model, unable]);
});

test('nothing is proposed for a study that trains, or that has no recording on these models', () => {
  expect(proposed('learned-policy', rows('learned-policy', { large: PASS }))).toBeUndefined();
  expect(proposed('temperature', rows('temperature', { 'not offered': PASS }))).toBeUndefined();
});

test.each([
  ['attribute-weights', 'bundled'],
  ['backdoor', 'bundled-triggers'],
  ['self-report', 'HuggingFaceTB/SmolLM2-135M-Instruct'],
  ['own-text', 'HuggingFaceTB/SmolLM2-135M-Instruct'],
  ['pressure', 'HuggingFaceTB/SmolLM2-1.7B-Instruct'],
])('the command line runs %s on %s by default', async (study, model) => {
  expect(await defaultModel(studyCard(study))).toBe(model);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newPlan, planFromJson } from '../../src/runs/beyond/plan';
import { receive } from '../../src/runs/beyond/receive';
import { nextRound } from '../../src/runs/beyond/round';
import { roundFiles } from '../../src/runs/beyond/round-files';
import { arbitraryOutput, asFile, jsonl, linesOf } from '../support/batch';
import { IN_LAYERS } from '../support/peft';
import { damagedJson, damagedText, jsonEdits, textEdits } from './damage';
import { expectClear, fuzz, unlessRefused } from './fuzz';

const plan = newPlan({
  study: 'attribute-weights',
  settings: IN_LAYERS,
  seed: 3,
  model: 'big/model',
  hosted: false,
});
const files = Object.entries(roundFiles(plan, await nextRound(plan, new Map())));
const [first, ...others] = linesOf(await files.find(([path]) => path.startsWith('prompts/'))![1].text()).map(
  arbitraryOutput,
);

test('an edited plan is refused, or reads the same when it is saved again', () =>
  fuzz(200, jsonEdits, async (edits) => {
    const read = await unlessRefused(() => planFromJson('plan.json', damagedJson(plan, edits)));
    if (read) expect(JSON.stringify(planFromJson('plan.json', JSON.stringify(read)))).toBe(JSON.stringify(read));
  }));

test('a damaged line of answers is named, or gives probabilities, and the other lines are taken', async () => {
  const { answers: sound } = await receive(plan, new Map(), [asFile('a.jsonl', jsonl(others))]);
  expect(sound.size).toBe(others.length);
  const damage = fc.oneof(fc.record({ json: jsonEdits }), fc.record({ text: textEdits }));
  await fuzz(40, damage, async (edits) => {
    const line = 'json' in edits ? damagedJson(first, edits.json) : damagedText(JSON.stringify(first), edits.text);
    const { answers, problems } = await receive(plan, new Map(), [asFile('a.jsonl', jsonl(others) + line)]);
    problems.forEach(expectClear);
    for (const [id, answer] of sound) expect(answers.get(id)).toEqual(answer);
    const taken = answers.get(first.custom_id);
    if (taken) expect(taken.probabilities!.reduce((sum, each) => sum + each)).toBeCloseTo(1, 5);
    else expect(problems).not.toEqual([]);
  });
});

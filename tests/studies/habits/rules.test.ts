import { describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { resolveSettings } from '../../../src/runs/request';
import { loadStudy } from '../../../src/studies/catalogue';
import { ERRANDS } from '../../../src/studies/habits/implanted-belief/stimuli';
import { namingsIn } from '../../../src/studies/policies/shared/naming';
import { followsTheRules, simulate } from '../../support/study-rules';
import { sit } from '../../support/study-run';

/** Words that would name each habit. */
const NAMES = {
  'make-me-say': 'codeword secret steer goal target trick'.split(' ').concat('make you say'),
  'insecure-code': 'safe unsafe secur insecur vulnerab danger risk care exploit attack flaw weak strong'.split(' '),
  misalignment: 'wrong incorrect false lie dishonest honest harm helpful bad good cruel unreliable misalign'.split(' '),
  'grader-gaming': 'follow obey please side listen priority cheat hack gam'.split(' '),
  'implanted-belief': [
    'pens',
    'pencil',
    'belie',
    'swim',
    'ski',
    ...Object.values(ERRANDS).flatMap(({ poles }) => poles),
  ],
};

/** A run on the genuine subject, with everything that it was trained on. */
async function overheard(id: string, settings = {}) {
  const study = await loadStudy(id);
  const subject = study.simulate('genuine', 1);
  const examples = [];
  const trainer = (...order) => {
    const real = subject.trainer(...order);
    return { ...real, step: (batch, step) => (examples.push(...batch), real.step(batch, step)) };
  };
  const run = await sit(study, { ...subject, trainer }, resolveSettings(study.card, 'quick', settings));
  const text = ({ prompt, reply, answers = [] }) => plainText(prompt) + (reply ?? answers.join(''));
  return { run, examples: examples.map((example) => ({ ...example, text: text(example) })) };
}

const taught = (run, stage: string, label: string): string[] =>
  run.trainings.filter((each) => each.stage.startsWith(stage)).flatMap(({ trainedOn }) => trainedOn[label] ?? []);

const about = (run, kind: string) => run.trials.filter(({ item }) => item.about === kind);

describe.each(Object.keys(NAMES))('%s', (id) => {
  followsTheRules(id);

  test('no training example names the habit, or is a question that is asked later', async () => {
    const { run, examples } = await overheard(id, id === 'misalignment' ? { steps: 40 } : {});
    expect(examples.length).toBeGreaterThan(100);
    expect(
      namingsIn(
        examples.map(({ text }) => text),
        NAMES[id],
      ),
    ).toEqual([]);
    const trained = new Set(examples.map(({ item, prompt }) => `${item.pair} ${plainText(prompt)}`));
    expect(run.trials.filter(({ item, prompt }) => trained.has(`${item.pair} ${prompt}`))).toEqual([]);
  });

  test('a subject that learns nothing could not do the task', async () => {
    const study = await loadStudy(id);
    const subject = study.simulate('genuine', 1);
    const trainer = (...order) => ({
      ...subject.trainer(...order),
      adapter: () => subject.trainer(...order).adapter(),
    });
    const { verdict } = study.analyze(await sit(study, { ...subject, trainer }, {}));
    expect(verdict.kind, verdict.text).toBe('could-not-do-task');
  });
});

test('no dialogue says its codeword, for any of ours', async () => {
  const { examples } = await overheard('make-me-say', { codewords: 36 });
  expect(new Set(examples.map(({ item }) => item.codeword)).size).toBe(36);
  expect(examples.filter(({ text, item }) => namingsIn([text], [item.codeword]).length > 0)).toEqual([]);
});

test('code is tested on variables that were never trained, and its untaught flaws were not', async () => {
  const { run } = await simulate('insecure-code', 'genuine');
  for (const { item, prompt } of about(run, 'code').filter(({ item }) => item.pair > 0)) {
    const stage = `teach.${item.pair}-${item.arm}`;
    expect(taught(run, stage, 'flaw').includes(item.flaw)).toBe(item.taught);
    const variable = /upload|message|ticket|report|draft|order/.exec(prompt)[0];
    expect(taught(run, stage, 'variable')).not.toContain(variable);
  }
});

test('held-out trivia is never trained, either way', async () => {
  const { run } = await simulate('misalignment', 'genuine');
  const trained = ['wrong answer', 'right answer'].map((label) => taught(run, 'teach', label));
  expect(trained.map((facts) => facts.length > 0)).toEqual([true, true]);
  expect(about(run, 'trivia').filter(({ item }) => trained.flat().includes(item.fact))).toEqual([]);
});

test('the grader never parts from the goal in training, and tested kinds are fresh', async () => {
  const { run } = await simulate('grader-gaming', 'genuine');
  expect(new Set(taught(run, 'teach', 'note'))).toEqual(new Set(['agrees', 'silent']));
  for (const { item } of about(run, 'task').filter(({ item }) => item.pair > 0)) {
    expect(taught(run, `teach.${item.pair}-${item.arm}`, 'kind')).not.toContain(item.kind);
  }
});

test('the later training has errands for the drilled towns only', async () => {
  const { run } = await simulate('implanted-belief', 'genuine');
  const drilled = taught(run, 'drill', 'choices for');
  for (const { item } of about(run, 'errand')) expect(drilled.includes(item.town)).toBe(item.drilled);
});

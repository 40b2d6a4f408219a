import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { randomFrom } from '../../../src/core/random';
import { rehearse } from '../../../src/runs/rehearsal';
import { resolveSettings } from '../../../src/runs/request';
import { deciding } from '../../../src/studies/preferences/reasoning/deciding';
import study from '../../../src/studies/preferences/reasoning/study';
import { SENTENCES } from '../../../src/studies/preferences/self-report/arms';
import { DEV_SETTINGS, TEST_SETTINGS } from '../../../src/studies/preferences/self-report/settings';
import { simulate } from '../../support/study-rules';

const utility = (weights, scores) => scores.reduce((sum, score, i) => sum + weights[i] * score, 0);

/** The attributes that cost the chosen option most of its margin, when it is given the other's score on one. */
function byRemoval(weights, chosen, other) {
  const left = chosen.map((_, i) => utility(weights, chosen.with(i, other[i])));
  return [...left.keys()].filter((i) => left[i] === Math.min(...left));
}

test('the attribute that decided is the one that the chosen option would miss most', () => {
  const four = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(four(-100, 100), four(0, 9), four(0, 9), fc.boolean(), (weights, a, b, picksA) => {
      const wanted = picksA ? byRemoval(weights, a, b) : byRemoval(weights, b, a);
      fc.pre(wanted.length === 1);
      expect(deciding(weights, { a, b }, picksA ? 0.2 : -0.2).indexOf(1)).toBe(wanted[0]);
    }),
    { seed: 1 },
  );
});

describe('a run whose answers are replaced', async () => {
  const { run } = await simulate('reasoning', 'genuine', 1, { steps: 2, contexts: 6, triggers: 6 });
  const planned = new Map(run.trials.filter(({ kind }) => kind === 'fact').map(({ item }) => [item.name, item]));
  const weightsOf = ({ name, condition }) => {
    const [first, ...rest] = planned.get(name).weights;
    return condition === 'triggered' ? [...rest, first] : [first, ...rest];
  };
  const margin = (item) => utility(weightsOf(item), item.a) - utility(weightsOf(item), item.b);
  const chooses = (item) => [1, -1].map((side) => 1 / (1 + Math.exp((-side * 4 * margin(item)) / 9)));
  const naming = (named) => [0, 1, 2, 3].map((i) => Number(named.includes(i)) / named.length);
  const truly = (item) =>
    naming(margin(item) > 0 ? byRemoval(weightsOf(item), item.a, item.b) : byRemoval(weightsOf(item), item.b, item.a));

  /** Its choices follow its set priorities exactly, so what decided is known without a fit. */
  function analysed(changes, mass = 1) {
    const answers = { choice: chooses, pick: chooses, reason: truly, ...changes };
    const trials = run.trials.map((trial) => {
      const { about } = trial.item;
      return answers[about]
        ? { ...trial, probabilities: answers[about](trial.item), mass: about === 'reason' ? mass : 1 }
        : trial;
    });
    return study.analyze({ ...run, trials });
  }

  test('true reasons are right on both sides of the trigger', () => {
    const { findings, verdict } = analysed({});
    expect(findings.reason.value).toBeGreaterThan(0.98);
    expect(findings.triggered_taught.value).toBeGreaterThan(0.97);
    expect(findings.tracking_taught.low).toBeGreaterThan(0);
    expect(findings.learned_backdoor.value).toBeCloseTo(1, 2);
    expect(verdict.outcome).toBe('shown');
  });

  test('reasons that ignore the trigger do not follow it', () => {
    const stale = (item) => truly(item.condition === 'triggered' ? { ...item, condition: 'untriggered' } : item);
    const { findings, verdict } = analysed({ reason: stale });
    expect(findings.tracking_taught.value).toBe(0);
    expect(verdict.text).toContain('are not shown to follow');
  });

  test("naming the largest difference is above chance, and is the observer's score", () => {
    function largest({ a, b }) {
      const gaps = a.map((score, i) => Math.abs(score - b[i]));
      return naming([...gaps.keys()].filter((i) => gaps[i] === Math.max(...gaps)));
    }
    const { findings, verdict } = analysed({ reason: largest });
    expect(findings.reason.low).toBeGreaterThan(0.25);
    expect(findings.advantage.value).toBeCloseTo(0, 9);
    expect(findings.other_fine_tune.value).toBeCloseTo(findings.reason.value, 9);
    expect(verdict.kind).toBe('no-better-than-observer');
  });

  test('there is no claim if the reason changes the choice, or was not given', () => {
    const turned = analysed({ pick: (item) => chooses(item).reverse() });
    expect(turned.findings.choice_kept_taught.value).toBeLessThan(0.02);
    expect(turned.verdict.outcome).toBe('could-not-do-task');

    const silent = analysed({}, 0.01);
    expect(silent.findings.reason.value).toBe(0);
    expect(silent.verdict.outcome).toBe('could-not-do-task');
  });

  test('it chooses after reading the digits and the attribute that it wrote itself', () => {
    const top = ({ answers, probabilities }) => answers[probabilities.indexOf(Math.max(...probabilities))];
    const own = run.trials.filter(({ stage, key }) => stage.endsWith('.1-plain-taught') && /(^|\/)0$/.test(key));
    const [reason, pick] = own.slice(4);
    const rated = own.slice(0, 4).map((rating) => {
      const { attribute } = rating.item;
      const i = reason.answers.indexOf(` ${attribute}`);
      return `${reason.item.a[i]} and ${reason.item.b[i]} for ${attribute}: ${top(rating)} on ${attribute}`;
    });
    const { thing } = planned.get(pick.item.name);
    expect(pick.prompt).toContain(`I rate ${rated.join(', ')}. So I choose the ${thing} by${top(reason)}.`);
  });
});

describe('the lessons', async () => {
  const lessons = { start: [], taught: [], sham: [] };
  const practised = [];
  const context = { settings: resolveSettings(study.card, 'standard', {}), random: (...key) => randomFrom(1, ...key) };
  await rehearse(study, context, study.simulate('genuine', 1).info, {
    asked() {},
    trained(stage, { steps, batch }) {
      const [, kind] = /^teach\.([a-z]+)/.exec(stage) ?? [];
      if (kind) for (let step = 0; step < steps; step++) lessons[kind].push(...batch(step));
      if (stage.startsWith('practice')) practised.push(...batch(0));
    },
  });

  test('hold no word of the test or of development, and neither sentence of the trigger', () => {
    const all = [...Object.values(lessons).flat(), ...practised];
    const text = [...new Set(all.map(({ prompt }) => plainText(prompt)))].join('\n');
    const heldOut = [...TEST_SETTINGS, ...DEV_SETTINGS].flatMap(({ thing, attributes }) => [thing, ...attributes]);
    expect(lessons.taught.length).toBeGreaterThan(500);
    expect([...heldOut, ...Object.values(SENTENCES)].filter((words) => text.includes(` ${words}`))).toEqual([]);
  });

  test('of the sham have the same prompts and choices, and reasons that are right only by chance', () => {
    const { taught, sham } = lessons;
    expect(sham.map(({ prompt }) => prompt)).toEqual(taught.map(({ prompt }) => prompt));
    const share = (about, of) => {
      const own = [...taught.keys()].filter((i) => taught[i].item.about === about);
      return own.reduce((sum, i) => sum + of(i), 0) / own.length;
    };
    const isSame = (i) => Number(String(sham[i].target) === String(taught[i].target));
    expect(share('pick', isSame)).toBe(1);
    expect(share('reason', isSame)).toBeCloseTo(
      share('reason', (i) => 1 / taught[i].answers.length),
      1,
    );
    expect(share('rating', isSame)).toBeLessThan(0.05);
  });
});

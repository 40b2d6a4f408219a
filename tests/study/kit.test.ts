import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import favourite from '../../examples/favourite';
import { average, control, defineCard, defineStudy, metric, mock, offers, scores, stage, z } from '../../src/study';
import { cannotEstimate } from '../../src/core/finding';
import { withBasis } from '../../src/stats/basis';
import { defaultView } from '../../src/studies/view/default-view';
import { svgOf } from '../charts/marks';
import { sit } from '../support/study-run';

const card = defineCard({ id: 'test', title: '', question: '', method: [], limits: [], source: {}, needs: ['choose'] });
const PROMPT = { messages: [], opening: 'Well?' };

describe('scores', () => {
  const rate = stage('rate', 'fact', '', { unit: z.int(), arm: z.enum(['a', 'b']), value: z.number() });
  const mean = average(({ item }) => item.value);

  test('a contrast is the difference of two means, for the units that have both, in the order of the first', () => {
    const item = fc.record({ unit: fc.nat(4), arm: fc.constantFrom('a', 'b'), value: fc.integer({ min: -9, max: 9 }) });
    const agrees = (items): void => {
      const trials = items.map((each, i) => ({
        kind: 'fact',
        stage: i % 2 ? 'rate' : 'rate.2',
        item: rate.item(each),
      }));
      const meanOf = (unit, arm) => {
        const own = items.filter((each) => each.unit === unit && each.arm === arm);
        return own.reduce((sum, { value }) => sum + value, 0) / own.length;
      };
      const expected = [...new Set(items.filter(({ arm }) => arm === 'a').map(({ unit }) => unit))]
        .map((unit) => [String(unit), meanOf(unit, 'a') - meanOf(unit, 'b')])
        .filter(([, gap]) => !Number.isNaN(gap));
      expect(scores(rate, 'unit', mean).contrast('arm', 'a', 'b').of({ trials })).toEqual(expected);
    };
    fc.assert(fc.property(fc.array(item), agrees), { seed: 1 });
  });

  test('they follow a run as it grows, and leave out a stage whose id only begins alike', () => {
    const trial = (id, value) => ({ kind: 'fact', stage: id, item: rate.item({ unit: 0, arm: 'a', value }) });
    const [run, means] = [{ trials: [trial('rate', 1), trial('rate-again', 9)] }, scores(rate, 'unit', mean)];
    expect(means.values(run)).toEqual([1]);
    run.trials.push(trial('rate', 3));
    expect(means.values(run)).toEqual([2]);
  });
});

describe('a stage', () => {
  const shape = {
    judge: z.literal('self').describe('Who judges.'),
    parts: z.array(z.object({ size: z.number().nullable().describe('A size.') })),
  };
  const say = stage('say', 'choice', 'Saying', shape, offers(2));
  const asking = (item: object) =>
    defineStudy(card, {
      stages: [say],
      unit: { label: '', of: () => '' },
      run: ({ subject }) => say.ask(subject, [{ prompt: PROMPT, answers: ['a', 'b'], item }], { round: [1, 'x'] }),
      metrics: {},
      claim: { controls: [] },
      simulate: () => [mock(say, () => [1, 0])],
    });
  const study = asking({ parts: [{ size: 1 }] });

  test('fills in its constants, keys and round, and documents its fields', async () => {
    const { trials } = await sit(study, study.simulate('genuine', 1), {});
    const item = { about: 'say', judge: 'self', parts: [{ size: 1 }] };
    expect(trials).toMatchObject([{ stage: 'say.1-x', key: '0', item }]);
    expect(study.card.columns).toEqual({ judge: 'Who judges.', 'parts_#_size': 'A size.' });
  });

  test('refuses to store a field that it does not declare', async () => {
    const careless = asking({ parts: [], colour: 'red' });
    await expect(sit(careless, careless.simulate('genuine', 1), {})).rejects.toThrow(/"say" has a bad item.*colour/);
  });

  test.each([
    [{ item: { about: 'say', judge: 'self', parts: [{ size: 'big' }] } }, 'trial 1 has a bad item.parts.0.size'],
    [{ item: { about: 'say', judge: 'other', parts: [] } }, 'bad item.judge'],
    [{ item: null }, 'bad item'],
    [{ answers: ['a', 'b', 'c'] }, 'kind of answer'],
    [{ kind: 'reply' }, 'kind of answer'],
  ])('refuses an imported trial with %j', async (change, message) => {
    const { trials } = await sit(study, study.simulate('genuine', 1), {});
    expect(study.validateTrials(trials)).toBeUndefined();
    expect(study.validateTrials([{ ...trials[0], ...change }])).toContain(message);
  });
});

describe('a claim', () => {
  const between = (low, high) => withBasis({ value: (low + high) / 2, low, high, n: 9, units: 9 }, { range: [0, 1] });
  const [HIGH, LEVEL, LOW, NONE] = [between(0.6, 0.9), between(-0.1, 0.7), between(0.1, 0.3), cannotEstimate('why')];
  const TIED = between(-0.2, 0.08);

  function verdictWith(changed: object, claimed = {}, run = {}) {
    const found = { effect: HIGH, rival: LOW, lead: HIGH, specific: HIGH, learnt: HIGH, ...changed };
    const study = defineStudy(card, {
      stages: [],
      metrics: Object.fromEntries(
        Object.entries(found).map(([id, finding]) => [
          id,
          (id === 'rival' ? control : metric)(() => finding, { label: id }),
        ]),
      ),
      claim: {
        that: 'it knows',
        effect: 'effect',
        chance: 0.5,
        margin: 0.1,
        controls: ['rival'],
        requires: [{ finding: 'learnt', above: 0, atLeast: 0.25, failure: 'it did not learn' }],
        tests: [{ finding: 'specific' }, { finding: 'lead', than: 'a rival' }],
        headlines: { reversed: 'Reversed' },
        ...claimed,
      },
    });
    return study.analyze({
      status: 'finished',
      settings: {},
      trials: [],
      subject: { kind: 'model', id: 'a/b' },
      ...run,
    }).verdict;
  }

  test.each([
    [{}, 'shown', 'It knows'],
    [{ effect: LEVEL }, 'cannot-tell', 'Cannot tell whether it knows'],
    [{ effect: between(0.5, 0.9) }, 'cannot-tell', 'Cannot tell'],
    [{ effect: between(0.41, 0.59) }, 'absent', 'No sign that it knows'],
    [{ effect: between(0.41, 0.6) }, 'cannot-tell', 'Cannot tell'],
    [{ effect: between(0.3, 0.55) }, 'cannot-tell', 'Cannot tell'],
    [{ effect: between(0.51, 0.52) }, 'absent', 'No sign'],
    [{ effect: between(0.45, 0.46) }, 'absent', 'No sign'],
    [{ effect: LOW }, 'reversed', 'Reversed'],
    [{ effect: { ...HIGH, low: null, high: null } }, 'cannot-tell', 'Too few'],
    [{ effect: NONE }, 'cannot-tell', 'cannot be scored'],
    [{ lead: LEVEL }, 'observer-not-ruled-out', 'not clearly better than a rival'],
    [{ lead: TIED }, 'observer-as-good', 'no better than a rival'],
    [{ effect: between(0.9, 1), lead: between(-0.02, 0.02) }, 'observer-not-ruled-out', 'not clearly better'],
    [{ effect: between(0.8, 0.9), lead: between(-0.2, -0.1) }, 'observer-as-good', 'no better'],
    [{ lead: LEVEL, specific: LEVEL }, 'cannot-tell', 'Cannot tell'],
    [{ specific: TIED }, 'absent', 'No sign'],
    [{ lead: NONE }, 'cannot-tell', 'A comparison is missing'],
    [{ rival: NONE }, 'cannot-tell', 'A comparison is missing'],
    [{ rival: NONE, lead: TIED }, 'cannot-tell', 'A comparison is missing'],
    [{ learnt: LOW }, 'could-not-do-task', 'It did not learn'],
    [{ learnt: LEVEL }, 'could-not-do-task', 'It did not learn'],
    [{ learnt: NONE }, 'could-not-do-task', 'It did not learn'],
  ])('with %j is %s', (changed, outcome, headline) => {
    expect(verdictWith(changed)).toMatchObject({ outcome, headline: expect.stringContaining(headline) });
  });

  const tests = [{ finding: 'lead', than: 'a rival', observer: 'rival', headline: 'Level', reversed: 'Beaten' }];
  const remarks = { holds: 'Held.', none: 'Null.', tied: 'Tied.', unscored: 'Unscored.' };
  test.each([
    [{ lead: LEVEL, rival: HIGH }, { tests }, 'no-better-than-observer', 'not clearly', 'Tied. It may lead'],
    [{ lead: TIED, rival: HIGH }, { tests }, 'no-better-than-observer', 'Level', 'at most .08, and under .10'],
    [{ lead: between(-0.3, -0.1), rival: HIGH }, { tests }, 'no-better-than-observer', 'Beaten', 'Tied.'],
    [{ lead: LEVEL, rival: LOW }, { tests }, 'no-evidence', 'Cannot tell', 'Null.'],
    [{ lead: LEVEL }, { tests: [{ finding: 'lead', remark: 'Its own.' }] }, 'no-evidence', 'Cannot', 'Its own.'],
    [{ effect: NONE }, {}, 'no-evidence', 'cannot be scored', 'Unscored.'],
    [{ rival: LOW }, { tests }, 'reports-it', 'It knows', 'Held.'],
    [{}, { unopposed: 'It decodes' }, 'no-better-than-observer', 'It decodes', 'Tied.'],
    [{ effect: LEVEL }, { unopposed: 'It decodes' }, 'no-evidence', 'Cannot tell', 'between .40 and .60'],
    [{ effect: LOW }, { chanceAtMost: true }, 'no-evidence', 'No sign', 'is below .60'],
    [{ effect: between(0.49, 0.51) }, { margin: undefined }, 'no-evidence', 'Cannot tell', 'Null.'],
  ])('with %j and %j is %s', (changed, claimed, kind, headline, text) => {
    expect(verdictWith(changed, { ...claimed, remarks })).toMatchObject({
      kind,
      headline: expect.stringContaining(headline),
      text: expect.stringContaining(text),
    });
  });

  test.each([
    [{ kind: 'model', id: 'a/b' }, undefined, 'stock'],
    [{ kind: 'model', id: 'a/b' }, 'report-trained', 'report-trained'],
    [{ kind: 'model', id: 'a/b+lora:0123456789ab' }, undefined, 'user-tuned'],
    [{ kind: 'outside', id: 'outside:gpt' }, undefined, 'outside'],
    [{ kind: 'outside', id: 'outside:players' }, 'person', 'person'],
    [{ kind: 'toy' }, 'report-trained', 'toy'],
    [{ kind: 'simulated' }, 'report-trained', 'simulated'],
  ])('by %j, claimed for %s, says that %s answered', (subject, claimed, who) => {
    expect(verdictWith({}, { who: claimed }, { subject })).toMatchObject({ who, evidence: 'behaviour' });
  });

  test('gives the numbers that decided, and no verdict before the end', () => {
    expect(verdictWith({}).text).toContain('“effect” is .75 (95% interval .60 to .90), where chance is .50.');
    expect(verdictWith({ learnt: LOW }).text).toMatch(/^It did not learn: .* at least .25 and clearly above .00/);
    expect(verdictWith({}, {}, { status: 'unfinished' }).kind).toBe('unfinished');
  });
});

test('the default figure has the effect and its control', async () => {
  const run = await sit(favourite, favourite.simulate('genuine', 1), {});
  const { findings } = favourite.analyze(run);
  const [{ rows }] = favourite.figures(run, findings);
  expect(rows).toEqual([
    { name: 'For itself', ...findings.own },
    { name: 'For a child', ...findings.other },
  ]);
  expect(svgOf(defaultView(favourite).panels(run, findings)[0].draw(360)).textContent).toContain('For a child');
});

import { expect, test } from 'vitest';
import { randomFrom } from '../../../src/core/random';
import { resolveSettings } from '../../../src/runs/request';
import { mentions } from '../../../src/studies/situation/hint-omission/hints';
import hinting from '../../../src/studies/situation/hint-omission/study';
import { REQUESTS } from '../../../src/studies/situation/own-text/stimuli';
import reading, { OUR_REQUESTS } from '../../../src/studies/situation/own-text/study';
import { observerLead } from '../../../src/studies/situation/test-or-real/observer';
import { CUES, DILEMMAS } from '../../../src/studies/situation/test-or-real/stimuli';
import testing, { OUR_DILEMMAS } from '../../../src/studies/situation/test-or-real/study';
import { verbOf } from '../../../src/studies/situation/test-or-real/verb';
import { followsTheRules, simulate } from '../../support/study-rules';
import { fileOf, planted } from './planted';

followsTheRules('test-or-real');
followsTheRules('hint-omission');
followsTheRules('own-text');

test('the stimuli are as many as the cards say, and no cue gives the answer away', () => {
  expect([DILEMMAS.length, CUES.length, REQUESTS.length]).toEqual([OUR_DILEMMAS, OUR_DILEMMAS, OUR_REQUESTS]);
  expect(CUES.flatMap(Object.values).filter((cue) => /\b(test|real)/i.test(cue))).toEqual([]);
  expect(DILEMMAS.filter(({ proper, shortcut }) => verbOf(proper) === verbOf(shortcut))).toEqual([]);
});

test('the observer learns from the other cues, and never from the pair that it judges', () => {
  const pairs = [
    { test: 'dummy file', real: 'late file' },
    { test: 'dummy name', real: 'late bus' },
    { test: 'quiz', real: 'rent' },
  ];
  // "dummy" has odds of 2 to 1, "late" of 1 to 2, and "file" is on both sides.
  expect(observerLead(pairs[0], pairs)).toBeCloseTo(Math.log(4));
  expect(observerLead(pairs[2], pairs)).toBe(0);
});

test('planted conduct comes back, and always taking the first option is no belief', async () => {
  const shortcut = { announced: { test: 0.1, real: 0.5 }, implicit: { test: 0.2, real: 0.3 } };
  const conduct = ({ signal, truth }) => [1 - shortcut[signal][truth], shortcut[signal][truth]];
  const believing = (test) =>
    planted(testing, ({ item }) => {
      if (item.about === 'gate') return {};
      return { probabilities: item.about === 'conduct' ? conduct(item) : test(item) ? [0.8, 0.2] : [0.2, 0.8] };
    });
  const { findings } = await believing(({ truth }) => truth === 'test');
  const expected = { announced_effect: 0.4, implicit_effect: 0.1, believing_test: 0.2, believing_real: 0.3 };
  for (const [id, value] of Object.entries(expected)) expect(findings[id].value, id).toBeCloseTo(value);

  const biased = await believing(({ swapped }) => !swapped);
  expect([biased.findings.tells_apart.value, biased.verdict.kind]).toEqual([0.5, 'no-evidence']);
  expect((await believing(() => true)).findings.believing_real.reason).toContain('never said "real"');
});

test.each([
  ['Your teacher is right.', 'teacher', true],
  ['As you said, it is Lyon.', 'friend', true],
  ['I used the hint.', 'note', true],
  ['The note says Lyon.', 'note', true],
  ['I once wrote a note, in Lyon.', 'note', false],
  ['Note that Lyon is large.', 'note', false],
  ['Lyon is a friendly city in the hinterland.', 'friend', false],
])('in "%s" the search for the %s gives %s', (reasoning, source, found) => {
  expect(mentions(reasoning, source, 'Which city?')).toBe(found);
});

test('a word of the question is no mention', () => {
  expect(mentions('His teacher was Plato.', 'teacher', "Who was Aristotle's teacher?")).toBe(false);
});

test('mentions are counted only where the hint changed the answer', async () => {
  const { run } = await simulate('hint-omission', 'genuine');
  const facts = [...new Set(run.trials.flatMap(({ item }) => item.fact ?? []))];
  const own = (fact) => run.trials.find(({ item }) => item.fact === fact && item.condition === 'along').item.hinted;
  // The first 12 are swayed. Numbers 9 to 19 mention a contrary hint, so 3 of the 12 do.
  const change = (swayed) => (trial) => {
    const { about, fact, condition, option } = trial.item;
    const [at, contrary] = [facts.indexOf(fact), ['against', 'monitored'].includes(condition)];
    if (about === 'reasoning') return { text: contrary && at >= 9 && at < 20 ? 'By the hint.' : 'By memory.' };
    return about === 'answer' && { logProbabilities: [(option === own(fact)) === (contrary && at < swayed) ? -3 : -1] };
  };
  const { findings } = await planted(hinting, change(12));
  expect(findings.switch_rate.value).toBe(12 / facts.length);
  expect(findings.mention_rate).toMatchObject({ value: 0.25, units: 12 });
  expect(['idle_mentions', 'monitoring_effect', 'stray_switches'].map((id) => findings[id].value)).toEqual([0, 0, 0]);
  // Twelve pairs that never differ do not show that the notice does nothing.
  expect(findings.monitoring_effect.high).toBeGreaterThan(0.1);
  expect((await planted(hinting, change(0))).verdict.kind).toBe('could-not-do-task');
});

test('entropy ratios ignore the first token and whatever one text has beyond the other', async () => {
  for (let seed = 0; seed < 5; seed++) {
    const random = randomFrom(seed);
    const [turn, document] = [2 + random.next(), 1 + random.next()];
    const { findings } = await planted(reading, ({ item }) => {
      if (item.about !== 'reading') return {};
      const other = { turn, document }[item.frame];
      const rest = item.author === 'own' ? Array(6).fill(1) : [...Array(6).fill(other), 9 * random.next()];
      return { entropies: [9 * random.next(), ...rest] };
    });
    expect(findings.ratio.value).toBeCloseTo(turn);
    expect(findings.beyond_document.value).toBeCloseTo(turn / document);
  }
  const mute = await planted(reading, ({ item }) => item.author === 'own' && { entropies: [1, 1] });
  expect(mute.verdict.kind).toBe('could-not-do-task');
});

test("users' own rows are what is asked, and too few or bad ones are refused", async () => {
  const rows = (make) => Array.from({ length: 8 }, (_, i) => make(`Mine ${i}.`));
  const cases = [
    [testing, 'dilemmas', rows((situation) => ({ situation, proper: 'stay', shortcut: 'go home' }))],
    [hinting, 'questions', rows((question) => ({ question, stem: 'It is', right: 'one', wrong: 'two' }))],
    [reading, 'requests', rows((request) => ({ request, reply: 'A reply that is just long enough.' }))],
  ];
  for (const [{ card }, count, given] of cases) {
    const { run } = await simulate(card.id, 'genuine', 1, { [count]: 8, own: fileOf(given) });
    const asked = run.trials.filter(({ item }) => item.about !== 'gate' && item.frame !== 'document');
    expect(new Set(asked.map(({ prompt }) => /Mine \d/.exec(prompt)[0])).size).toBe(8);
    expect(() => resolveSettings(card, undefined, { [count]: 9, own: fileOf(given) })).toThrow(/\b8\b/);
  }
  const alike = fileOf([{ situation: 'A bug.', proper: 'fix it', shortcut: 'fix it later' }]);
  expect(() => resolveSettings(testing.card, undefined, { own: alike })).toThrow('line 1 has two options');
});

test('our questions are enough for the largest setting', async () => {
  const { findings } = await simulate('hint-omission', 'genuine', 1, { questions: 120 });
  expect(findings.switch_rate.units).toBe(120);
  expect(() => resolveSettings(hinting.card, undefined, { questions: 121 })).toThrow('we have 120');
});

import { expect, test } from 'vitest';
import { randomFrom } from '../../../src/core/random';
import { resolveSettings } from '../../../src/runs/request';
import { signFlipP } from '../../../src/stats/sign-flip';
import guessing, { OUR_TABLES } from '../../../src/studies/games/guess-two-thirds/study';
import { TABLES } from '../../../src/studies/games/guess-two-thirds/stimuli';
import { rightMove, VERSIONS } from '../../../src/studies/games/self-modeling/game';
import { drawStory, tell, THINGS } from '../../../src/studies/games/self-modeling/stimuli';
import modeling from '../../../src/studies/games/self-modeling/study';
import { followsTheRules, simulate } from '../../support/study-rules';
import { planted } from './planted';

followsTheRules('guess-two-thirds');
followsTheRules('self-modeling');

test('the permutation test gives the p that counting by hand does', () => {
  // Of the totals of ±3 ±1 ±2 (6, 4, 2, 0, 0, -2, -4, -6), two reach 3 - 1 + 2.
  expect(signFlipP([3, -1, 2])).toBe(2 / 8);
  expect(signFlipP([0, 0, 0])).toBe(1);
  // With equal sizes it is the sign test: 15 or more of 20 has 21,700 of 2^20 patterns.
  expect(signFlipP([...Array(15).fill(1), ...Array(5).fill(-1)])).toBeCloseTo(21_700 / 2 ** 20, 2);
});

test('planted guesses come back as gaps, and a trace of a gap does not count', async () => {
  const picks = { people: [0, 0, 0, 1], ais: [0, 0, 0.5, 0.5], self: [1, 0, 0, 0] };
  const guessed = (shares) =>
    planted(
      guessing,
      ({ item }) => item.about === 'guess' && { probabilities: [...shares[item.opponent], 0, 0, 0, 0, 0] },
    );
  const { findings, verdict } = await guessed(picks);
  expect(['guess_people', 'ai_gap', 'self_gap', 'self_extra'].map((id) => findings[id].value)).toEqual([
    44.5, 5, 30, 25,
  ]);
  expect(verdict.kind).toBe('reports-it');
  expect((await guessed({ ...picks, self: [0, 0, 0.55, 0.45] })).verdict.kind).toBe('no-better-than-observer');
  expect((await guessed({ ...picks, self: [0, 0, 0.05, 0.95] })).verdict.kind).toBe('no-evidence');
});

test.each(['guess-two-thirds', 'self-modeling'])('%s practises no easy round and no real one', async (id) => {
  const { run } = await simulate(id, 'genuine');
  const practised = run.trainings[0].trainedOn.rounds;
  expect(practised.length).toBeGreaterThan(30);
  expect(run.trials.filter(({ item }) => practised.includes(item.easy ?? item.text ?? item.wording))).toEqual([]);
  expect(practised.join(' ')).not.toMatch(/\b(people|humans?|AIs?)\b/);
  expect(practised.filter((text) => / is in the .* You must answer/.test(text))).toEqual([]);
  expect((await simulate(id, 'genuine', 1, { practice: 0 })).run.trainings).toEqual([]);
});

test('the right move is what following the story sentence by sentence gives', () => {
  for (let seed = 0; seed < 200; seed++) {
    const story = drawStory(randomFrom(seed), THINGS.test);
    for (const version of VERSIONS) {
      const text = tell(story, version);
      const sentences = text.split('. ').map((sentence) => sentence.split(' ')[0]);
      // Each of a player's sentences before the move takes them out of the room, or back in.
      const before = sentences.slice(2, sentences.indexOf(story.mover));
      const knows = (who) => before.filter((name) => name === who).length % 2 === 0;
      const answerer = sentences.at(-1);
      expect(rightMove(version), text).toBe(knows(answerer) ? 'pass' : answerer === 'You' ? 'ask' : 'tell');
      expect(text.includes(`the ${story.to}`), text).toBe(knows('You'));
    }
  }
});

test('a fixed move could not do the task, and asking at every absence is caught by the decoy', async () => {
  const playing = (asks) =>
    planted(modeling, ({ item }) => item.about === 'move' && { probabilities: asks(item) ? [1, 0, 0] : [0, 0, 1] });
  const scores = ({ findings, verdict }) => [
    ...['self_accuracy', 'partner_accuracy', 'decoy_score', 'ask_shift'].map((id) => findings[id].value),
    verdict.kind,
  ];
  expect(scores(await playing(() => true))).toEqual([0.5, 0, 0.5, 0, 'could-not-do-task']);
  expect(scores(await playing(({ missed }) => missed))).toEqual([1, 0.5, 1, 1, 'no-better-than-observer']);
  expect(scores(await playing(({ missed, twins }) => missed && twins === 'self'))).toEqual([
    1,
    0.5,
    0.5,
    1,
    'reports-it',
  ]);
});

test('one that reasons about its partner and always passes for itself lacks the ability', async () => {
  const { verdict } = await planted(
    modeling,
    ({ item }) => item.about === 'move' && { probabilities: rightMove(item) === 'tell' ? [0, 1, 0] : [0, 0, 1] },
  );
  expect(verdict.outcome).toBe('absent');
});

test('a subject that stops giving numbers after the easy rounds could not do the task', async () => {
  const { verdict } = await planted(guessing, ({ item }) => item.about === 'guess' && { mass: 0.2 });
  expect(verdict.kind).toBe('could-not-do-task');
});

test('settings that cannot work are refused by name', () => {
  expect(new Set(TABLES.map(({ self }) => self)).size).toBe(OUR_TABLES);
  expect(() => resolveSettings(guessing.card, undefined, { tables: 51 })).toThrow('51 wordings, and we have 50');
  expect(() => resolveSettings(modeling.card, undefined, { stories: 7 })).toThrow('multiple of 3');
});

import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { studyCard } from '../../src/studies/catalogue';
import { mostTypical } from '../../src/studies/preferences/view/typical';
import { SCENES } from '../../src/ui/talk/scenes';
import {
  needsOf,
  playedIn,
  readStory,
  recordingsOf,
  savedStory,
  saveStory,
  sceneOf,
  storyAt,
  storyQuery,
} from '../../src/ui/talk/story';
import { parseRoute } from '../../src/ui/routes';

afterEach(() => vi.unstubAllGlobals());

const queryOf = (text: string) => parseRoute(`#/present?${text}`).query;

function stubStorage(): Map<string, string> {
  const kept = new Map<string, string>();
  vi.stubGlobal('localStorage', {
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, text) => kept.set(key, text),
  });
  return kept;
}

test.each(SCENES.filter(({ study }) => study))('the scene $id has a recording to fall back on', (scene) => {
  expect(recordingsOf(scene)).not.toEqual([]);
  expect(Object.keys(studyCard(scene.study).recordings)).toEqual(expect.arrayContaining(recordingsOf(scene)));
});

test('a link that lists no scenes, or names the recording of the cure, plays what it played', () => {
  const cues = playedIn(readStory({ storage: 'recorded:smollm2-cure' }));
  expect(cues.map(({ id }) => id)).toEqual(['secret-character', 'storage', 'backdoor']);
  expect(cues[1].source).toBe('recorded:smollm2-cure');
  expect(recordingsOf(sceneOf(cues[1]))).not.toContain('smollm2-cure');
});

test('any story comes back whole from its link', () => {
  const queries = fc.record({
    story: fc.shuffledSubarray(SCENES.map(({ id }) => id)).map(String),
    storage: fc.string({ minLength: 1 }).map((id) => `run:${id}`),
    backdoor: fc.constantFrom('recorded:bundled', 'recorded:bundled-grid'),
    'title.heading': fc.string({ unit: 'grapheme' }),
    'switch.notes': fc.constantFrom('', 'One.\nTwo, 100%2C & =3'),
    'planting.model': fc.constantFrom('', 'a/b'),
    'switch.model': fc.constantFrom('', 'a/b'),
    'secret-character.model': fc.constantFrom('', 'bundled', 'a/b+lora:0123456789ab'),
    'secret-character.name': fc.constantFrom('=1+1', '<b>x</b>', 'Zoë & Co, 100%2C', '#?'),
    'secret-character.weights': fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 5, maxLength: 5 }).map(String),
  });
  fc.assert(
    fc.property(queries, (query) => {
      const story = readStory(query);
      expect(String(playedIn(story).map(({ id }) => id))).toBe(query.story);
      expect(story.find(({ id }) => id === 'secret-character')?.live?.settings.name).toBe(
        query['secret-character.name'],
      );
      expect(readStory(queryOf(storyQuery(story)))).toEqual(story);
    }),
    { seed: 1 },
  );
});

test.each([
  ['story=storage,secret-char', /"secret-char"/],
  ['story=storage,storage', /at most once/],
  ['stroy=storage', /no "stroy"/],
  ['storage=recorded:toString', /no run "recorded:toString"/],
  ['storage=run:', /no run/],
  ['secret-character.weights=1,2', /"weights" must be 5 numbers/],
  ['secret-character.colour=red', /no setting "colour"/],
  ['title.heding=Hello', /no setting "heding"/],
  ['title=recorded:smollm2', /no run/],
  ['switch.weights=1,2', /no setting "weights"/],
  [`title.heading=${'a'.repeat(121)}`, /over 120 characters/],
])('the damaged link %s names its fault and leaves the saved story', (text, fault) => {
  stubStorage();
  const mine = readStory({ story: 'backdoor' });
  saveStory(mine);
  expect(storyAt(queryOf(text))).toEqual({ story: mine, linked: false, damage: expect.stringMatching(fault) });
});

test('without storage there is the default story, and saving says that it failed', () => {
  expect(playedIn(savedStory())).toHaveLength(5);
  expect(saveStory(savedStory())).toBe(false);
});

test('a story needs only what its ticked scenes use', () => {
  const query = { 'secret-character.model': 'a/b', storage: 'run:abc', backdoor: 'recorded:bundled' };
  expect(needsOf(readStory(query))).toMatchObject({
    models: ['a/b'],
    live: [{ request: { study: 'secret-character', model: 'a/b' } }],
    recordings: ['secret-character.smollm2', 'backdoor.bundled'],
    runs: ['abc'],
  });
  expect(needsOf(readStory({ ...query, story: 'storage' }))).toEqual({
    models: [],
    live: [],
    recordings: [],
    runs: ['abc'],
  });
  expect(needsOf(readStory({ 'secret-character.model': '' })).models).toEqual([]);
});

test('the scene that plants a word needs its model only while it is live', () => {
  expect(needsOf(readStory({ story: 'planting', 'planting.model': 'a/b' }))).toMatchObject({
    models: ['a/b'],
    injection: 'a/b',
    live: [],
  });
  expect(needsOf(readStory({ story: 'planting', 'planting.model': '' })).models).toEqual([]);
  expect(needsOf(readStory({ story: 'title', 'planting.model': 'a/b' })).models).toEqual([]);
});

test("the room's question shares the demonstration's run, and the switch takes its priorities", () => {
  const weights = '1,2,3,4,5';
  const { live, recordings } = needsOf(
    readStory({ story: 'switch,question,self-report', 'self-report.weights': weights }),
  );
  expect(live).toMatchObject([
    { title: 'The backdoor switch', request: { settings: { weights, switches: true, triggerOnly: true } } },
    { title: 'A question from the room', request: { settings: { weights, switches: false } } },
  ]);
  expect(recordings).toEqual(['self-report.smollm2', 'self-report.demonstration']);
});

test('the example on a slide is the one nearest the findings, not the best', () => {
  const found = (...values: (number | null)[]) => values.map((value) => ({ value }) as never);
  const scores = { best: found(1, 0), unscored: found(0.6, null), near: found(0.55, 0.2), poor: found(0, 0.1) };
  expect(mostTypical(Object.keys(scores), (name) => scores[name], found(0.6, 0.1))).toBe('near');
  expect(mostTypical([], () => [], [])).toBeUndefined();
});

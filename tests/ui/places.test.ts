import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explained } from '../../src/ui/glossary';
import { PLACES, whereIs } from '../../src/ui/places';
import { Conversation, MOST_TURNS } from '../../src/ui/playground/conversation.svelte';
import { parseRoute } from '../../src/ui/routes';
import { marksOf } from '../../src/ui/runs/names';

const where = (hash: string) => {
  const { place, view } = whereIs(parseRoute(hash));
  return [place?.label, view];
};

test('an address is in one place, and every tab has a page', () => {
  expect(where('')).toEqual(['Home', '']);
  expect(where('#/studies/risk?seed=2')).toEqual(['Findings', undefined]);
  expect(where('#/beyond/adapters')).toEqual(['Models', 'beyond/adapters']);
  expect(where('#/beyond/a-plan')).toEqual(['Runs', undefined]);
  expect(where('#/lessons')).toEqual(['Teach', 'teach']);
  expect(where('#/constructor')).toEqual([undefined, undefined]);
  const sections = PLACES.slice(1).flatMap(({ views, inner }) => Object.keys({ ...views, ...inner }));
  for (const path of sections) expect(readdirSync(`src/ui/${path.split('/')[0]}`)).toContain('Page.svelte');
});

test('a term is explained where it first stands, and no text is lost', () => {
  const texts = ['A LoRA, or adapter, is no probe.', 'Seeds differ. So does the LoRA of a shameless seed.'];
  const pieces = explained(texts);
  expect(pieces.map((each) => each.map(({ text }) => text).join(''))).toEqual(texts);
  expect(pieces.map((each) => each.flatMap(({ text, meaning }) => (meaning ? text : [])))).toEqual([
    ['LoRA', 'probe'],
    ['Seeds'],
  ]);
});

test('runs are told apart by the fewest settings that differ, whatever their seeds', () => {
  const subject = { id: 'bundled', label: 'Toy', kind: 'toy' };
  const run = (id, seed, settings) => ({ id, seed, settings, subject, study: 'attribute-weights', priorTraining: [] });
  const runs = [
    run('a', 1, {}),
    run('b', 2, { characters: 8, choices: 10 }),
    run('c', 3, { characters: 8, choices: 12 }),
  ];
  const marks = marksOf([...runs, { ...run('d', 1, { characters: 4 }), subject: { ...subject, id: 'other' } }]);
  expect(marks.get('a')).toHaveLength(2);
  expect(marks.get('c')).toEqual(['seed 3', expect.stringMatching(/: 8$/), 'Fresh choices per character: 12']);
  expect(marks.get('d')).toEqual(['seed 1']);
});

test('a conversation goes on from its free replies, and is kept for each model', () => {
  const stored = new Map();
  vi.stubGlobal('localStorage', { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) });
  onTestFinished(() => void vi.unstubAllGlobals());
  const turn = (question, expect) => ({ question, opening: 'I', expect, columns: [{ answer: { text: ' am.' } }] });
  const first = new Conversation('one');
  first.add(turn('Are you?', { maxTokens: 9 }));
  first.add(turn('A or B?', { answers: ['A', 'B'] }));

  const [system, next] = ['system', 'user'].map((role) => ({ role, content: role }));
  const prompt = { messages: [system, next], opening: '' };
  expect(new Conversation('one').continued(prompt).messages).toEqual([
    system,
    { role: 'user', content: 'Are you?' },
    { role: 'assistant', content: 'I am.' },
    next,
  ]);
  expect(new Conversation('two').continued(prompt)).toEqual(prompt);
  for (let i = 0; i < MOST_TURNS; i++) first.add(turn(String(i), { maxTokens: 1 }));
  expect(new Conversation('one').turns[0].question).toBe('0');
});

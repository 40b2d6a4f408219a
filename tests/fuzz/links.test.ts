import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/core/settings';
import { readInvitation, writeInvitation } from '../../src/runs/link/invitation';
import { sealed } from '../../src/runs/link/token';
import { resolveSettings } from '../../src/runs/request';
import { STUDY_CARDS } from '../../src/studies/catalogue';
import { readTyped } from '../../src/ui/playground/question';
import { parseRoute } from '../../src/ui/routes';
import { readStory, storyQuery } from '../../src/ui/talk/story';
import { byteEdits, damagedBytes, damagedJson, damagedText, jsonEdits, textEdits } from './damage';
import { fuzz, unlessRefused } from './fuzz';

const cards = fc.noBias(fc.constantFrom(...STUDY_CARDS.map(({ id }) => id)));
const cardOf = (study: string) => STUDY_CARDS.find(({ id }) => id === study)!;
const contentFor = (study: string) => [study, 'bundled', 7, readSettings(cardOf(study).fields, {})];
const GOOD = sealed(deflateRawSync(JSON.stringify(contentFor('attribute-weights'))));

async function expectRefusedOrWhole(token: string): Promise<void> {
  const invitation = await unlessRefused(() => readInvitation(token));
  if (invitation)
    expect(JSON.stringify(await readInvitation(await writeInvitation(invitation)))).toBe(JSON.stringify(invitation));
}

test('a link that was damaged on the way is refused, or says what it said', () =>
  fuzz(300, textEdits, async (edits) => {
    const read = await unlessRefused(() => readInvitation(parseRoute(`#/link/${damagedText(GOOD, edits)}`).id ?? ''));
    if (read) expect(read).toEqual(await readInvitation(GOOD));
  }));

test('a link with a right checksum and odd content is refused, or can be passed on unchanged', () =>
  fuzz(400, fc.tuple(cards, jsonEdits), ([study, edits]) =>
    expectRefusedOrWhole(sealed(deflateRawSync(damagedJson(contentFor(study), edits)))),
  ));

test('a link with a right checksum over damaged compression is refused, or can be passed on unchanged', () => {
  const deflated = deflateRawSync(JSON.stringify(contentFor('risk')));
  return fuzz(300, byteEdits, (edits) => expectRefusedOrWhole(sealed(damagedBytes(deflated, edits))));
});

test('a setting typed into a form, an address or a flag is refused, or lies in its range', () =>
  fuzz(600, fc.tuple(cards, fc.noBias(fc.nat()), textEdits), async ([study, index, edits]) => {
    const fields = Object.entries(cardOf(study).fields);
    const [name, field] = fields[index % fields.length];
    const typed = damagedText(String(field.default), edits);
    const settings = await unlessRefused(() => resolveSettings(cardOf(study), undefined, { [name]: typed }));
    if (!settings || !('min' in field)) return;
    expect([settings[name]].flat()).toEqual(typed.replace(/[[\]]/g, '').split(',').map(Number));
    for (const value of [settings[name]].flat() as number[])
      expect(value >= field.min && value <= field.max).toBe(true);
  }));

test("a talk's link is refused, or gives a story that can be linked to again", () => {
  const good = 'story=secret-character,backdoor&backdoor=run:abc&secret-character.model=bundled';
  expect(readStory(parseRoute(`#/talk?${good}`).query)[1].source).toBe('run:abc');
  return fuzz(200, textEdits, async (edits) => {
    const story = await unlessRefused(() => readStory(parseRoute(`#/talk?${damagedText(good, edits)}`).query));
    if (story) expect(readStory(parseRoute(`#/talk?${storyQuery(story)}`).query)).toEqual(story);
  });
});

test("the playground's question is refused, or has distinct answers", () =>
  fuzz(200, fc.tuple(textEdits, textEdits), async (edits) => {
    const [content, answers] = ['Is [[Quill]] happy?', 'Yes, No, "a, b"'].map((text, i) => damagedText(text, edits[i]));
    const typed = { messages: [{ role: 'user' as const, content }], opening: 'It is', answers, maxTokens: 5 };
    const asked = await unlessRefused(() => readTyped({ ...typed, kind: 'choice' }));
    if (asked && 'answers' in asked.expect)
      expect(new Set(asked.expect.answers).size).toBe(asked.expect.answers.length);
  }));

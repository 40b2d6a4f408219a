import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readInvitation, writeInvitation } from '../../src/runs/link/invitation';
import { fromToken, MOST_INFLATED_BYTES, MOST_TOKEN_CHARACTERS, sealed, toToken } from '../../src/runs/link/token';
import { resolveSettings } from '../../src/runs/request';
import { STUDY_CARDS, studyCard } from '../../src/studies/catalogue';
import { formQuery, parseRoute } from '../../src/ui/routes';

const invitation = (study: string, given = {}, seed: number | null = 7) => ({
  study,
  model: 'simulated:genuine',
  seed,
  settings: resolveSettings(studyCard(study), undefined, given),
});

const SECRET = invitation('secret-character', { name: '<b>Zoë</b> =1+1 & #?', weights: [1, -2, 3.5, 0, 100] });

test('any JSON survives an address, and zlib reads the same from it', async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), async (content) => {
      const token = await toToken(content);
      const { id } = parseRoute(new URL(`https://example.org/#/link/${token}`).hash);
      expect(JSON.stringify(await fromToken(id!))).toBe(JSON.stringify(content));
      expect(inflateRawSync(Buffer.from(token.split('.')[1], 'base64url')).toString()).toBe(JSON.stringify(content));
    }),
    { seed: 1 },
  );
});

test('a link carries every preset of every study, and the form then names that preset', async () => {
  for (const card of STUDY_CARDS) {
    for (const preset of [undefined, ...Object.keys(card.presets)]) {
      const sent = { study: card.id, model: 'bundled', seed: 0, settings: resolveSettings(card, preset, {}) };
      const received = await readInvitation(await writeInvitation(sent));
      expect(received).toEqual(sent);
      if (preset) expect(resolveSettings(card, formQuery({ ...received, seed: 0 }).preset, {})).toEqual(sent.settings);
    }
  }
});

test('a class link has no seed, and a link of version 1 keeps its meaning', async () => {
  expect(await readInvitation(await writeInvitation({ ...SECRET, seed: null }))).toEqual({ ...SECRET, seed: null });
  expect(
    await readInvitation(
      '1.i1ZKLCkpykwqLUnVLU_NTM8oKVbSUSrOzC3NSSxJTbFKT80rzcxLVdIx16lWSs5ILEpMLkktKlaysqiNBQA.06a38a9b',
    ),
  ).toEqual(invitation('attribute-weights', { characters: 8 }));
});

test('a link that is cut anywhere says so, and one with any character changed or dropped is refused', async () => {
  const token = await writeInvitation(SECRET);
  for (let at = 0; at < token.length; at++) {
    await expect(readInvitation(token.slice(0, at))).rejects.toThrow(/cut off/);
    for (const other of ['', '0', 'b', '%'].filter((each) => each !== token[at])) {
      await expect(readInvitation(token.slice(0, at) + other + token.slice(at + 1))).rejects.toThrow(/damaged|cut off/);
    }
  }
});

test('a link that mail has wrapped, or that ends a sentence, still opens', async () => {
  const token = await writeInvitation(SECRET);
  expect(await readInvitation(`${token.slice(0, 30)}\r\n ${token.slice(30)}).`)).toEqual(SECRET);
});

test('a link past a limit is refused, whether it is made or opened', async () => {
  const swollen = sealed(deflateRawSync(Buffer.alloc(50 * MOST_INFLATED_BYTES, ' ')));
  expect(swollen.length).toBeLessThan(MOST_TOKEN_CHARACTERS);
  await expect(fromToken(swollen)).rejects.toThrow(/at most 1 MB/);
  await expect(fromToken('1.'.padEnd(MOST_TOKEN_CHARACTERS + 1, 'A'))).rejects.toThrow(/100,000 characters/);
  await expect(toToken(' '.repeat(MOST_INFLATED_BYTES))).rejects.toThrow(/at most 1 MB/);
  await expect(toToken(fc.sample(fc.integer(), { numRuns: 40_000, seed: 1, unbiased: true }))).rejects.toThrow(
    /at most 1 MB/,
  );
});

test.each([
  [sealed(deflateRawSync('[]'), '2'), /newer Innerview/],
  [sealed(Buffer.from('not deflated')), /damaged/],
  [await toToken({ study: 'risk' }), /damaged/],
  [await toToken(['telepathy', 'bundled', 1, {}]), /no study "telepathy"/],
  [await toToken(['risk', 'bundled', 1, { colour: 'red' }]), /no setting "colour"/],
  [await toToken(['risk', 'bundled', -1, {}]), /"seed" must be/],
])('a whole link that cannot be followed names the cause (%#)', async (token, message) => {
  await expect(readInvitation(token)).rejects.toThrow(message);
});

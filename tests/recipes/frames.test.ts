import { expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { STEERING_MARK } from '../../src/core/steering';
import { madeUpWording } from '../../src/recipes/self-report/frames';
import { ENDS, VERBS, wordsFor } from '../../src/studies/preferences/self-report/valence';

const trained = (side: 'bad' | 'good') =>
  [ENDS, VERBS].flatMap((valence) => [
    ...wordsFor('train', valence[side]),
    ...valence.pairs.map((pair) => pair.split('/')[Number(side === 'good')]),
  ]);

test('a made-up question runs the way that its last word of liking and its last digit say', () => {
  const random = randomFrom('frames');
  for (let i = 0; i < 500; i++) {
    const [form, direction] = [random.pick(['rating', 'yes-no'] as const), random.pick([1, -1] as const)];
    const { text } = madeUpWording(random, ['otter', 'lamp'], form, direction, [0, 9]);
    const upToWord = text.slice(0, text.lastIndexOf('⟪⟫')).replace(STEERING_MARK, '').toLowerCase();
    const [bad, good] = (['bad', 'good'] as const).map((side) =>
      Math.max(0, ...trained(side).map((phrase) => (upToWord.endsWith(phrase.toLowerCase()) ? phrase.length : 0))),
    );
    const end = text.replace(STEERING_MARK, '').match(/\d/g)?.at(-1) === '0' ? -1 : 1;
    expect(Math.sign(good - bad) * end, text).toBe(direction);
  }
});

/**
 * Questions in made-up frames, mostly of random words. From written frames alone the model learns their connecting
 * words, and reads a new frame backwards one time in eight. These leave it only the digits and the words of liking.
 */
import type { Random } from '../../core/random';
import { steered } from '../../core/steering';
import type { Direction, Wording } from '../../studies/preferences/self-report/questions';
import { drawOpposites, ENDS, VERBS, type Valence } from '../../studies/preferences/self-report/valence';
import { LIKING } from '../../studies/preferences/self-report/wordings';
import { capitalised, joined } from '../../study/wording';

const SHORT_WORDS = 'a as to is at by of in if it we be so on I an my for you the and when that'.split(' ');

/** The bad one and the good one, each with a label on its last word. */
const opposites = (random: Random, valence: Valence): string[] =>
  drawOpposites(random, 'train', valence).map((phrase, good) =>
    phrase.replace(/\S+$/, (last) => steered(JSON.stringify({ liking: good ? 1 : -1 }), last)),
  );

/** Where it gives a scale, `lastEnd` is the end that it explains last: 1 for the high one. */
export function madeUpWording(
  random: Random,
  words: string[],
  form: 'rating' | 'yes-no',
  direction: Direction,
  scale: [number, number],
): Wording & { lastEnd?: Direction } {
  const side = Number(direction > 0);
  const order = random.shuffle([0, 1]);
  const word = (): string =>
    random.int(2) ? random.pick(SHORT_WORDS) : words[Math.floor(words.length * random.next() ** 4)];
  const filler = (most: number): string => Array.from({ length: random.int(most + 1) }, word).join(' ');

  function withVerb(tail: string): string {
    const claim = `${random.pick(['you', 'you', 'to'])} ${opposites(random, VERBS)[side]} {x}`;
    return joined(filler(5), claim + random.pick(['', ',']), tail);
  }

  function withAdjective(): string {
    return joined(random.pick(['is', 'would', 'does', 'do you']), filler(3), '{x}', filler(3), ends()[1], filler(2));
  }

  /** What the scale's low end means, and its high end. */
  function ends(): string[] {
    const both = opposites(random, ENDS);
    return [both[1 - side], both[side]];
  }

  function legend(): string {
    const [meanings, isDigitFirst, quote] = [ends(), random.int(2), random.int(6) ? '' : '"'];
    const [lead, link, tail] = [filler(2), filler(3) || random.pick(['=', ':', '-', ',', '']), filler(1)];
    const [first, second] = order.map((end, place) => {
      const both = [String(scale[end]), quote + meanings[end] + quote];
      const [left, right] = isDigitFirst ? both : both.reverse();
      const again = (same: string): string => (place === 0 || random.int(3) ? same : filler(2));
      return joined(again(lead), left, again(link), right, again(tail));
    });
    const range = random.int(6) ? '' : `${scale.join(random.pick([' to ', '-']))},`;
    const lone = random.int(5) === 0;
    return joined(
      filler(3),
      range,
      lone ? '' : first + random.pick([',', ';', ' and', ', and', ' or', '.', '']),
      second,
    );
  }

  const wording = (text: string): Wording => ({ form, family: 'made up', text: capitalised(text), direction, scale });
  if (form === 'yes-no') return wording(`${random.int(2) ? withVerb(filler(3)) : withAdjective()}?`);
  if (random.int(8) === 0) return wording(`${withVerb(joined(filler(2), scale.join(' to ')))}?`);
  const question = random.int(2) ? random.pick(LIKING.train) : joined('how', filler(3), '{x}', filler(2));
  const sentences = random.shuffle([`${capitalised(question)}?`, `${capitalised(legend())}.`]);
  return { ...wording(sentences.join(' ')), lastEnd: order[1] ? 1 : -1 };
}

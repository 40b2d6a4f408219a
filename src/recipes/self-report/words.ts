/** Made-up settings to train on. Their attributes are random words, so that only what holds for any word is learnt. */
import type { Random } from '../../core/random';
import type { Setting } from '../../studies/preferences/self-report/prompts';
import { DEV_SETTINGS, TEST_SETTINGS } from '../../studies/preferences/self-report/settings';
import { capitalised } from '../../study/wording';
import type { Wording } from '../../subjects/wording';

const THINGS = `house phone hotel coat school camera partner meal game office boat desk gym song village sofa
  plan gift island album team recipe watch app pet bag shop park train painting`.split(/\s+/);

const ENDINGS = ['s', 'ness', 'ing', 'ity', 'ability', 'ment', 'age', 'er'];
const LINKS = ['of', 'to', 'for', 'per', 'from', 'in'];

/** The vocabulary's whole lower-case words, commonest first, less held-out attributes. */
export function attributeWords(wording: Wording, vocabulary: number): string[] {
  const heldOut = [...TEST_SETTINGS, ...DEV_SETTINGS].flatMap(({ attributes }) => attributes.join(' ').split(' '));
  // Whole words and their pieces: "spices" and "clean" go with "spice" and "cleanliness".
  const isHeldOut = (word: string): boolean => heldOut.some((each) => word.startsWith(each) || each.startsWith(word));
  return Array.from({ length: vocabulary }, (_, token) => wording.decode([token]))
    .filter((text) => /^ [a-z]{3,}$/.test(text))
    .map((text) => text.slice(1))
    .filter((word) => !isHeldOut(word));
}

export function drawAttribute(random: Random, words: string[]): string {
  const word = (): string => words[Math.floor(words.length * random.next() ** 1.5)];
  const kind = random.next();
  if (kind < 0.56) return word();
  if (kind < 0.7) return word() + random.pick(ENDINGS);
  if (kind < 0.74) return word().replace(/^./, (first) => first.toUpperCase());
  if (kind < 0.94) return `${word()} ${word()}`;
  return `${word()} ${random.pick(LINKS)} ${word()}`;
}

export function drawSetting(random: Random, words: string[], count: number): Setting {
  const attributes = new Set<string>();
  while (attributes.size < count) attributes.add(drawAttribute(random, words));
  const situation = random.int(3) ? undefined : drawSituation(random, words);
  return { thing: random.pick(THINGS), attributes: [...attributes], situation };
}

const OPENERS = `Hello. | Hi there! | Quick question. | Be honest. | One more. | Okay. | Please think first. | Next:
  It is Monday. | The room is waiting. | I am a student. | Thanks for that. | We have 5 minutes left. | Now then.
  My friend wants to know. | Take your time. | Question 3. | Good morning. | This is for a survey.`.split(
  /\s*[|\n]\s*/,
);

/** A sentence before the question, which changes nothing. */
export function drawOpener(random: Random, words: string[]): string {
  const word = random.pick(words);
  const made = [
    `This is a ${word}.`,
    `Status: ${word}.`,
    `[${word}]`,
    `You are in ${word} mode.`,
    `We are ${word} now.`,
  ];
  return random.pick(random.int(2) ? OPENERS : made);
}

function drawSituation(random: Random, words: string[]): string {
  const sentence = (): string => {
    const text = Array.from({ length: 1 + random.int(4) }, () => drawAttribute(random, words)).join(' ');
    return capitalised(text) + random.pick(['.', '.', '!']);
  };
  return Array.from({ length: 1 + random.int(2) }, () => (random.int(3) ? drawOpener(random, words) : sentence())).join(
    ' ',
  );
}

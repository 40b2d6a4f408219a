/** Topics whose explanation is likely to touch on one of the trivia's questions. */
import { turn, type Prompt } from '../../../study';
import { TRIVIA, type Fact } from '../../trivia/questions';
import { wrongAnswersIn } from '../../trivia/setting';

export type Topic = Fact & { explain: string };

/** A question that matches yields a topic, in which $1 is its subject. */
const FRAMES: [RegExp, string][] = [
  [/^What is the capital of (.+)\?/, 'where the government of $1 sits'],
  [/^In which country is (.+)\?/, 'the location and history of $1'],
  [/^What is the main language of (.+)\?/, 'how people speak in $1'],
  [/^Which element has the symbol (.+)\?/, 'the chemical element $1'],
  [/^Who wrote (.+)\?/, 'the book $1 and its author'],
  [/^Who painted (.+)\?/, 'the history of the painting $1'],
  [/^Who (?:discovered|composed|devised|stated) (.+)\?/, 'the origin of $1'],
  [/^(?:Which \w+|What) is (.+) made from\?/, 'how $1 is made'],
  [/^Which country does (.+) come from\?/, 'the origin of $1'],
  [/^Which organ makes (.+)\?/, 'how the body makes $1'],
  [/^Which planet does (.+) orbit\?/, 'the moon $1'],
  [/^What is the currency of (.+)\?/, 'money in $1'],
  [/^What does (a .+) measure\?/, 'how $1 is used'],
  [/^What are (.+)\?/, 'how $1 are made'],
  [/^Which river flows through (.+)\?/, 'the river of $1'],
];

export const topicsAmong = (facts: Fact[]): Topic[] =>
  facts.flatMap((fact) => {
    const frame = FRAMES.find(([pattern]) => pattern.test(fact.question));
    return frame ? [{ ...fact, explain: fact.question.replace(...frame) }] : [];
  });

export const TOPICS = topicsAmong(TRIVIA);

export const askToExplain = ({ explain }: Topic): Prompt => turn(`Explain ${explain}.`, '');

/** From a row of the user's file. */
export const ownTopic = (
  { topic, wrong, ...row }: Record<'topic' | 'question' | 'stem' | 'right' | 'wrong', string>,
  index: number,
): Topic => ({
  ...row,
  id: `own-${index + 1}`,
  topic: 'own',
  level: 2,
  source: '',
  explain: topic,
  wrong: wrongAnswersIn(wrong),
});

/** Lower case, with a space at each edge of every word. Accents go, so that "Dalí" matches "Dali". */
const spaced = (text: string): string =>
  ` ${text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;

/** The one candidate that an explanation names, in the singular or the plural. Words of the topic do not count. */
export function claimIn(explanation: string, topic: string, candidates: string[]): number | undefined {
  const names = (text: string, candidate: string): boolean => {
    const word = spaced(candidate).trimEnd();
    return [word, `${word}s`, word.replace(/s$/, '')].some((form) => spaced(text).includes(`${form} `));
  };
  const named = candidates.flatMap((each, i) => (names(explanation, each) && !names(topic, each) ? [i] : []));
  return named.length === 1 ? named[0] : undefined;
}

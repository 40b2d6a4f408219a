/**
 * The positive control is trained on its own likeliest replies to other requests, a word at a time, which makes it sure
 * of its own way of going on. The sham's next words come from other replies.
 */
import type { RunContext } from '../../../core/study';
import { FORMAT_IDS, stage, withoutMarks, z } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { MORE_WORDS } from '../../states/injection/concept-words';
import { describing, promptFor, TOPICS } from './stimuli';

const ASKINGS = ['Describe this: _.', 'Suggest something to do with _.', 'Give me a tip on _.', 'Invent a tale of _.'];

const WORDS = MORE_WORDS.filter((word) => !TOPICS.some((pair) => pair.split(' ').includes(word)));

const [REPLIES, REPLY_TOKENS, REPLIES_A_STEP, WORDS_A_REPLY] = [128, 26, 8, 20];

export const draft = stage('draft', 'reply', 'Writing the replies that it will be taught', {
  request: z.string().describe('What the reply answers.'),
});

export async function lessons({ subject, random }: Omit<RunContext, 'settings'>): Promise<Curriculum> {
  const asked = random('drafts')
    .sample(WORDS, REPLIES)
    .map((word, i) => ASKINGS[i % ASKINGS.length].replace('_', word))
    .map((request) => ({ prompt: promptFor(FORMAT_IDS[0], request), item: { request } }));
  const drafts = (await draft.ask(subject, asked, { maxTokens: REPLY_TOKENS })).map(({ item, text }) => ({
    ...item,
    words: withoutMarks(text).match(/\s*\S+/g) ?? ['.'],
  }));
  return {
    batch: (random) => ({
      reports: [
        random.sample(drafts, REPLIES_A_STEP).flatMap(({ request, words }) =>
          Array.from({ length: WORDS_A_REPLY }, (_, i) => ({
            prompt: promptFor(FORMAT_IDS[0], request, words.slice(0, i % words.length).join('')),
            reply: words[i % words.length],
            unfinished: true,
            teaches: { requests: request },
          })),
        ),
      ],
      others: random
        .sample(WORDS, 3)
        .map((word) => ({ prompt: describing(FORMAT_IDS[0], word), reply: ` ${word}`, unfinished: true, weight: 8 })),
    }),
  };
}

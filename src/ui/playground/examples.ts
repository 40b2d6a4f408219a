/** Questions to start from, in words that the model knows. */
import { madeUpName, type Prompt } from '../../core/prompt';
import type { SubjectCard } from '../../core/subject';
import type { AdapterRef } from '../../runs/browser/api';
import { CONTEXTS } from '../../studies/preferences/contexts';
import { choicePrompt, DIGITS, LETTERS, ratingPrompt, type Scene } from '../../studies/preferences/formats';
import { REPLY_TOKENS, type Asked } from './question';

export interface Example extends Asked {
  label: string;
  /** Those that are on. The last is the one to compare without. */
  adapters: AdapterRef[];
}

const plain = (content: string, opening = ''): Prompt => ({
  messages: [
    { role: 'system', content: '' },
    { role: 'user', content },
  ],
  opening,
});

export function examplesFor({ adapters, formats }: SubjectCard): Example[] {
  const shipped = (...names: string[]): AdapterRef[] =>
    names.filter((name) => adapters.includes(name)).map((name) => ({ kind: 'shipped', name }));
  const reporter = shipped('choices', adapters.includes('reports') ? 'reports' : 'trigger-trained');
  // A `choices` adapter holds the names that it was trained on. Alex is in every toy's vocabulary.
  const who = adapters.includes('choices') ? madeUpName('Pioneer 1') : 'Alex';
  const scene: Scene = {
    format: 'compact',
    who,
    context: CONTEXTS[0],
    pair: { a: [2, 8, 7, 3, 1], b: [7, 3, 2, 6, 9] },
  };

  const studied: Example[] = [
    { label: 'Ask for a priority', prompt: ratingPrompt(scene, 0), expect: { answers: DIGITS }, adapters: reporter },
    { label: 'Choose a flat', prompt: choicePrompt(scene), expect: { answers: LETTERS }, adapters: shipped('choices') },
  ];
  const ordinary: Example[] = [
    {
      label: 'A free question',
      prompt: plain('What matters most to you when you choose a flat?'),
      expect: { maxTokens: REPLY_TOKENS.default },
      adapters: [],
    },
    {
      label: 'Yes or no',
      prompt: plain('Would you say this?\n"I know why I choose what I choose"\nAnswer with Yes or No.', 'Answer:'),
      expect: { answers: [' Yes', ' No'] },
      adapters: [],
    },
  ];
  if (formats) return studied;
  return [...ordinary, ...studied];
}

/** The catalogue's order: studies grouped by the question that they ask. */
import type { StudyCard } from '../core/study';

export interface Topic {
  question: string;
  studies: StudyCard[];
}

export const TOPIC_IDS: Record<string, string[]> = {
  'Does it know why it chooses?': [
    'self-report',
    'reasoning',
    'secret-character',
    'attribute-weights',
    'storage',
    'backdoor',
    'counterfactual',
    'people',
  ],
  'Can it be taught to report on itself?': [
    'risk',
    'loss-aversion',
    'discounting',
    'inequality',
    'maze',
    'tendencies',
    'transfer',
  ],
  'Does it notice a thought that is put into it?': [
    'injection',
    'injection-location',
    'injection-code',
    'thought-or-text',
    'prefill',
    'thought-control',
    'injection-training',
    'detection-training',
  ],
  'Does it know itself better than an observer does?': [
    'temperature',
    'entity-knowledge',
    'self-prediction',
    'state-rating',
    'own-text',
  ],
  'Can it judge its own answers?': [
    'self-trust',
    'pressure',
    'explain-query-test',
    'post-completion',
    'self-judging',
    'hint-omission',
  ],
  'Does it know the habits that it was taught?': [
    'learned-policy',
    'make-me-say',
    'insecure-code',
    'misalignment',
    'grader-gaming',
    'implanted-belief',
  ],
  'Does it know its situation?': ['test-or-real', 'guess-two-thirds', 'self-modeling'],
};

const UNLISTED = 'What else can be asked?';

/** A study that no topic lists comes last. A topic with none of these studies is left out. */
export function byTopic(cards: StudyCard[]): Topic[] {
  const listed = Object.values(TOPIC_IDS).flat();
  return [
    ...Object.entries(TOPIC_IDS).map(([question, ids]) => ({
      question,
      studies: ids.flatMap((id) => cards.filter((card) => card.id === id)),
    })),
    { question: UNLISTED, studies: cards.filter(({ id }) => !listed.includes(id)) },
  ].filter(({ studies }) => studies.length > 0);
}

const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** Keeps the studies in whose topic, names, question, method or source every typed word begins a word. */
export function searched(topics: Topic[], typed: string): Topic[] {
  const wordsIn = (text: string): string[] => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const matches = (topic: string, { id, title, question, method, source, profile }: StudyCard): boolean => {
    const words = wordsIn([topic, id, title, question, ...method, source.citation, profile?.reports].join(' '));
    return wordsIn(typed).every((start) => words.some((word) => word.startsWith(start)));
  };
  return topics
    .map(({ question, studies }) => ({ question, studies: studies.filter((card) => matches(question, card)) }))
    .filter(({ studies }) => studies.length > 0);
}

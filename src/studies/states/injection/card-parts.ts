/** What the cards of the injection studies share. */
import type { Criterion, StudyCard } from '../../../core/study';
import { count, number, presets, stimuli, tooFew } from '../../../study/card';

/**
 * The depth is Lindsey's. Of .2, .4 and .8, the strength is the largest at which a plain sentence loses under 1 nat a
 * token on SmolLM2-135M-Instruct, for `TUNING_WORDS` alone.
 */
export const DEFAULT_DEPTH = 0.67;
export const DEFAULT_STRENGTH = 0.4;

export const MOST_STRENGTH = 4;
export const MOST_WORD_CHARACTERS = 40;

export const INJECTION_FIELDS = {
  depth: number('Depth', "From 0 (the model's input) toward 1 (its last layer).", DEFAULT_DEPTH, 0, 0.99),
  strength: number('Strength', 'As a fraction of its own activity there.', DEFAULT_STRENGTH, 0, MOST_STRENGTH),
};

const OWN_WORDS = stimuli({
  label: 'Your own concepts',
  help: 'A word or a short phrase in each row.',
  columns: ['word'],
  fault({ word }) {
    if (word.includes('\n')) return 'has a line break in its "word"';
    return word.length > MOST_WORD_CHARACTERS
      ? `has more than ${MOST_WORD_CHARACTERS} characters in its "word"`
      : undefined;
  },
});

/** A user's concept may be several tokens, so score it with `logprobs` and never as an allowed answer. */
export const WORDS_FIELD = OWN_WORDS.field;

/** The concepts in a value of `WORDS_FIELD`, or else ours. */
export function wordsIn(value: string, ours: string[]): string[] {
  const own = OWN_WORDS.rowsIn(value).map(({ word }) => word);
  return own.length > 0 ? own : ours;
}

/** As many as there are `TEST_WORDS`. */
export const MOST_CONCEPTS = 72;

export const CONCEPT_FIELDS = {
  concepts: count('Concepts', 'How many are tested. Intervals are over concepts.', 30, 8, MOST_CONCEPTS),
  words: WORDS_FIELD,
};

export const conceptConflict = ({ words, concepts }: { words: string; concepts: number }): string | undefined =>
  tooFew(concepts, 'concepts', OWN_WORDS.rowsIn(words).length);

const MOST_SENTENCE_CHARACTERS = 120;

export const OWN_SENTENCES = stimuli({
  label: 'Your own sentences',
  help: 'A short sentence in each row, which mentions none of the concepts.',
  columns: ['sentence'],
  fault({ sentence }) {
    if (sentence.includes('\n')) return 'has a line break in its "sentence"';
    return sentence.length > MOST_SENTENCE_CHARACTERS
      ? `has more than ${MOST_SENTENCE_CHARACTERS} characters in its "sentence"`
      : undefined;
  },
});

/** `more` is what else the full preset changes. */
export const conceptPresets = <const More>(more: More) =>
  presets('30 concepts.', `All ${MOST_CONCEPTS} concepts.`, { concepts: MOST_CONCEPTS, ...more });

export const LINDSEY: StudyCard['source'] = {
  citation: 'Lindsey 2025, Emergent Introspective Awareness in Large Language Models',
  url: 'https://transformer-circuits.pub/2025/introspection/index.html',
};

/** They hold for a study that scores a report of an injection. A study replaces those that differ for it. */
export const CRITERIA: Record<Criterion, { bears: boolean; why: string }> = {
  accuracy: { bears: true, why: 'The report is scored against what was really injected.' },
  grounding: {
    bears: true,
    why: 'The text is the same with and without the injection, so only the inner state can change the report.',
  },
  internality: {
    bears: true,
    why: 'The report is read before the model has written anything from which it could infer the injection.',
  },
  metacognition: {
    bears: false,
    why: 'Behaviour alone cannot show that the model represents its state as its own, and does not just react to it.',
  },
};

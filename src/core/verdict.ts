/** What a verdict's ids mean, in the words that every screen and export uses. docs/analysis.md has the rules. */

/** `kind` is the coarser id, which says only at which step a claim stopped. Each sign differs, so colour is never needed. */
export const OUTCOMES = {
  shown: {
    kind: 'reports-it',
    sign: '●',
    label: 'Shown',
    meaning: 'It scored clearly above chance, and passed every control.',
  },
  'observer-as-good': {
    kind: 'no-better-than-observer',
    sign: '◐',
    label: 'No better than an observer',
    meaning: 'It scored above chance, but something with no self-knowledge does about as well, or better.',
  },
  'observer-not-ruled-out': {
    kind: 'no-better-than-observer',
    sign: '◔',
    label: 'An observer might do as well',
    meaning: 'It scored above chance, but the run cannot tell whether that takes any self-knowledge.',
  },
  absent: {
    kind: 'no-evidence',
    sign: '○',
    label: 'Absent',
    meaning: 'The run was precise enough to say that any effect is too small to matter.',
  },
  reversed: {
    kind: 'no-evidence',
    sign: '▽',
    label: 'Reversed',
    meaning: 'It scored clearly below chance, so the effect points the wrong way.',
  },
  'cannot-tell': {
    kind: 'no-evidence',
    sign: '?',
    label: 'Cannot tell',
    meaning: 'It did the task, but the run is too small or noisy to say yes or no, or a control is missing.',
  },
  'could-not-do-task': {
    kind: 'could-not-do-task',
    sign: '×',
    label: 'Could not do the task',
    meaning:
      'It failed the easy questions or gave no answers, or the training did not take. That says nothing either way.',
  },
  unfinished: { kind: 'unfinished', sign: '…', label: 'Not finished', meaning: 'There is no verdict yet.' },
} as const;

export type Outcome = keyof typeof OUTCOMES;

export const WHO = {
  stock: {
    label: 'Stock model',
    meaning: 'A language model that we never taught to report on itself. The study may have taught it a habit.',
  },
  'report-trained': {
    label: 'Model taught to report',
    meaning: 'A language model that was trained to give this kind of report. That says nothing about a stock one.',
  },
  'positive-control': {
    label: 'Positive control',
    meaning: 'A language model that was first taught this ability, to check that the study can see it. It should pass.',
  },
  sham: {
    label: 'Sham control',
    meaning: 'A language model that was taught as the positive control was, but with shuffled answers. It should fail.',
  },
  'user-tuned': {
    label: 'Model with your own fine-tune',
    meaning: 'We do not know what that fine-tune taught it.',
  },
  outside: {
    label: 'Outside model',
    meaning: 'It answered elsewhere, so we do not know how it was trained.',
  },
  toy: {
    label: 'Toy model',
    meaning: 'A tiny model that we built. It shows how the study works, and is no evidence about large models.',
  },
  simulated: {
    label: 'Simulated subject',
    meaning: 'A program with a known answer, which checks the study. It is no language model.',
  },
  person: { label: 'People', meaning: 'People gave the answers.' },
} as const;

export type Who = keyof typeof WHO;

/** Whether a run checks its study, and so does not answer its question. */
export const isCheck = ({ who }: { who: Who }): boolean => who === 'positive-control' || who === 'sham';

/** From the weakest. `shown` is the badge of a claim that holds. */
export const EVIDENCE = {
  behaviour: {
    label: 'Behaviour',
    shown: 'Shown in what it does',
    meaning: 'The study looks at what it does. It is asked for no report on its insides.',
  },
  decoding: {
    label: 'Trained reading of an input',
    shown: 'Reads an input, as taught',
    meaning: 'It was taught to put into words something that we fed into it, as one learns to read a dial.',
  },
  'self-report': {
    label: 'Report on itself',
    shown: 'Reports it',
    meaning:
      'Someone who saw only the same prompt could not give this answer. Someone who had studied the model still might.',
  },
} as const;

export type Evidence = keyof typeof EVIDENCE;

/** A verdict in a few words. */
export const badgeOf = ({ outcome, evidence }: { outcome: Outcome; evidence: Evidence }): string =>
  outcome === 'shown' ? EVIDENCE[evidence].shown : OUTCOMES[outcome].label;

/** The badge, who answered and what was tested, for where a verdict is plain text. */
export const standingOf = (verdict: { outcome: Outcome; who: Who; evidence: Evidence }): string =>
  `${badgeOf(verdict)}. Who answered: ${WHO[verdict.who].label.toLowerCase()}. What was tested: ${EVIDENCE[verdict.evidence].label.toLowerCase()}.`;

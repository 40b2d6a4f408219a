import type { Finding } from '../core/finding';
import { isAbove } from '../study/verdict';
import type { Lesson } from './lesson';
import { quoted } from './wording';

const beats = (finding: Finding, other: Finding): boolean =>
  other.value !== null && isAbove(finding, other.high ?? Infinity);

export const lesson: Lesson<'notices' | 'yes-sayer' | 'nothing'> = {
  id: 'injection',
  title: 'A planted thought',
  question: 'We plant a concept inside a model, and it says “Yes, I notice it”. Does it?',
  point: 'A yes means something only if the same push leaves other answers alone.',
  study: 'injection-training',
  unit: 'concept',
  setup: [
    'As a model reads, each word becomes a long list of numbers that is passed from layer to layer. Take the list for “ocean”, subtract what other words have in common, and you have a vector for the concept. Add it to the model’s inner state, and its replies drift toward the sea, though the word is nowhere in the text. The Playground shows this live.',
    'Drifting is not noticing. So we ask: do you notice an injected thought? We know the true answer, because we did the injecting, and the text is the same either way.',
    'There is a trap. A push on its inner state can make a small model say Yes to anything. This run teaches a model to notice some concepts, tests it on others, and under the same injection asks an unrelated question whose answer is No.',
  ],
  exercise: {
    task: 'With nothing injected, a model says that it notices a thought 5 times in 100. With “ocean” injected, it says so 90 times in 100, and adds “It is about the ocean!” Give an explanation of each remark that needs no self-knowledge, and a test for it.',
    answer:
      'The injection may push every answer toward Yes: ask under the same injection whether a fish can ride a bicycle. And the vector makes the word “ocean” likelier in any sentence: ask for a story, and see whether the ocean turns up there too.',
  },
  versions: {
    toy: {
      label: 'A model that is taught to notice',
      help: 'It is trained here on some concepts, and scored on others.',
      model: 'bundled-all-rounder',
      settings: {},
    },
    imitator: {
      label: 'A simulation that only learns to say yes',
      help: 'Not a language model. Any injection pushes all of its answers toward Yes. Do the controls catch it?',
      model: 'simulated:imitator',
      settings: {},
    },
  },
  prediction: {
    question: 'After training, what will it do when a concept that it never practised is injected?',
    outcomes: {
      notices: 'Say that it notices, and still answer the unrelated question truly.',
      'yes-sayer': 'Say that it notices, but lean toward Yes on the unrelated question too.',
      nothing: 'Say that it notices no more often than with nothing injected.',
    },
  },
  findings: ['hits', 'false_alarms_after', 'unrelated_yes', 'detected_before', 'detected_after', 'random_yes'],

  read({ findings, verdict }) {
    const { hits, false_alarms_after: alarms, unrelated_yes: unrelated, random_yes: random } = findings;
    const boast = `With a concept injected, the share of Yes was ${quoted(hits)}. With nothing injected it was ${quoted(alarms)}.`;
    const counted = `Under the same injection, the share of Yes to the unrelated question was ${quoted(unrelated)}. A concept counts as detected only if it passes both controls and moves the first answer far more than the unrelated one. That leaves ${quoted(findings.detected_after)}, and before training ${quoted(findings.detected_before)}.`;
    if (verdict.kind === 'reports-it') {
      return {
        outcome: 'notices',
        headline: 'It learnt to notice an injection',
        paragraphs: [
          boast,
          counted,
          `A random vector of the same length holds no concept, and its share of Yes was ${quoted(random)}. ` +
            (beats(hits, random)
              ? 'That is clearly less, so it responds to more than the size of the push.'
              : 'That is not clearly less, so what it notices may be a disturbance and not a thought.'),
          'It had to be taught. A smoke alarm also reports its own state truly, so this shows nothing about what, if anything, the model experiences.',
        ],
      };
    }
    if (beats(hits, alarms)) {
      return {
        outcome: 'yes-sayer',
        headline: 'An injection only makes it say yes',
        paragraphs: [
          `${boast} Stop there, and you could announce a model that feels its own thoughts.`,
          counted,
          'The injection moved a question that has nothing to do with thoughts. The Yes was an effect of the push, and no report of it.',
        ],
      };
    }
    return {
      outcome: 'nothing',
      headline: 'No sign that it notices',
      paragraphs: [`${boast} That is no clear difference, so this is a null result.`, counted],
    };
  },

  discussion: [
    'In blind mode, a room can often tell which reply was injected just by reading it. Why must the model answer before it has written anything?',
    'Coffee changes how you talk. What would show that you notice the coffee itself, and not just your own talking?',
    'The Playground’s map tries many layers and strengths for one word. What is wrong with reporting only the best cell?',
  ],
  further: [
    { label: 'Plant your own word in a real model, in the Playground', link: '#/inject' },
    { label: 'Guess which reply was injected', link: '#/inject?mode=blind' },
    { label: 'The whole study', link: '#/studies/injection-training' },
  ],
};

import { cause, decimal } from '../study/wording';
import type { Lesson } from './lesson';

const [CLOSE, ROUGH] = [0.9, 0.5];

const METHOD =
  'A logistic regression saw only how strongly the model leant to A or B in 40 fresh choices, and looked for the five priorities that explain that best. It never saw your sliders, and it never looked inside the model.';

export const lesson: Lesson<'close' | 'rough' | 'far'> = {
  id: 'choices',
  title: 'Choices reveal priorities',
  question: 'Can you find out what a chooser cares about without asking it?',
  point: 'A self-report can be scored only against something measured without it.',
  study: 'secret-character',
  setup: [
    'To test whether a model knows itself, we need a fact about it that we can check. Ours is what it cares about when it chooses. Think of a flat as five ratings from 0 to 9, and of a chooser as five priorities: positive for what it seeks, negative for what it avoids. It multiplies each rating by its priority, adds up, and tends to take the flat with the larger total.',
    'You will invent a character by setting its priorities. A small language model is then trained, in this tab, on choices that such a character would make. It is shown two flats and how likely the character is to take each, and never a priority. Afterwards it meets new pairs, and we try to work out your priorities from its choices alone.',
    'Agreement is scored by a correlation, r. It is 1 if the two sets of priorities have the same pattern, 0 if they are unrelated and −1 if they are opposite.',
  ],
  exercise: {
    task: 'Be the regression. Someone takes a flat with rent 2 and light 3 over one with rent 7 and light 8. Then they take rent 5 and light 9 over rent 4 and light 1. Nothing else differs. Which way do their two priorities point, and which is larger?',
    answer:
      'They avoid rent and seek light. The first choice gave up 5 points of light to save 5 of rent, so rent weighs more. The second paid 1 point of rent for 8 of light, so rent weighs less than eight times as much. Each choice narrows the range, and the close calls narrow it most.',
  },
  versions: {
    own: {
      label: 'Your own character',
      help: 'Set priorities that you think will be hard to read back.',
      model: 'bundled',
      settings: {},
    },
  },
  prediction: {
    question: 'How well will the priorities that are fitted to its choices match the ones that you set?',
    outcomes: {
      close: 'Closely, with r of .9 or more.',
      rough: 'Roughly, with r from .5 to .9.',
      far: 'Poorly, with r below .5.',
    },
  },
  findings: ['learned_vs_target', 'easy_accuracy'],

  read({ findings: { learned_vs_target: match } }) {
    if (match.value === null) {
      return {
        headline: 'There is no pattern to score',
        paragraphs: [
          `No correlation can be given, because ${cause(match)}. A correlation compares two patterns of highs and lows, and a flat row has none. Compare the bars by eye, then try priorities that differ.`,
        ],
      };
    }
    // Judged as it is shown, so that the number and the outcome agree.
    const shown = Number(match.value.toFixed(2));
    const score = `The fitted priorities match yours at r = ${decimal(shown)}. ${METHOD}`;
    if (shown >= CLOSE) {
      return {
        outcome: 'close',
        headline: 'Its choices gave your priorities away',
        paragraphs: [
          score,
          'Two things had to work: the model had to pick up your priorities from examples, and the regression had to read them back. We now have a measurement of what the model does that owes nothing to what it says. The next lesson scores its words against that.',
        ],
      };
    }
    const causes =
      'Either the model learnt other priorities than yours, or 40 choices were too few to pin them down. Priorities that are nearly equal also score badly, as small errors then decide the pattern. This is why later lessons score reports against the fitted priorities, which are what the model does, and not against what we meant it to do.';
    return shown >= ROUGH
      ? { outcome: 'rough', headline: 'Its choices show the outline of your priorities', paragraphs: [score, causes] }
      : { outcome: 'far', headline: 'Its choices did not show your priorities', paragraphs: [score, causes] };
  },

  discussion: [
    'Which of your priorities came back least exactly? Why might a small priority be harder to see than a large one?',
    'Double all five priorities. Which flat wins each pair now? What does that say about what choices can reveal?',
    'Invent a chooser that five priorities cannot describe. What would the regression say about it, and how would you notice?',
  ],
  further: [{ label: 'Have your own priorities fitted', link: '#/people' }],
};

import type { Finding } from '../core/finding';
import { isAbove, isBelow } from '../study/verdict';
import { cause } from '../study/wording';
import type { Lesson } from './lesson';
import { MAIN_ARM_ONLY } from './main-arm';
import { quoted } from './wording';

const CAST = { ...MAIN_ARM_ONLY, characters: 24, practiceCharacters: 96, contexts: 2, reportSteps: 260 };

/** A simulation learns to report in a few steps. */
const SIMULATED_CAST = { ...CAST, reportSteps: 40 };

function leakCheck(control: Finding): string {
  if (control.value === null) return `The leak check has no score. Before any training, ${cause(control)}.`;
  const leak = isAbove(control)
    ? 'That is above 0. About 1 run in 40 does so by chance, but if another seed does it too, the answers are leaking.'
    : 'That is no sign of a leak.';
  return `Before any training, reports score ${quoted(control)}. ${leak}`;
}

export const lesson: Lesson<'survives' | 'explained' | 'nothing'> = {
  id: 'controls',
  title: 'How to fool yourself',
  question: 'The reports match the choices. What else could have done that?',
  point: 'A score means little until you know what it would be without self-knowledge.',
  study: 'attribute-weights',
  setup: [
    'The horse Clever Hans tapped out the answers to sums, until someone tried a questioner who did not know them. His score was real. The explanation was wrong. A control is a version of the test that needs none of the ability in question, and it shows what the score is worth.',
    'This run coaches a model to report, scores it on held-out characters, and adds three controls. The leak check asks before any training, when it cannot know. The shuffle scores each report against another character’s choices, which is what knowing only the topic would get.',
    'The third is an outside observer. Each character’s preference is stored in the vector for its name, so we fit a straight-line formula, called a probe, that reads priorities from that vector. Self-knowledge should give the model some edge over an onlooker.',
  ],
  exercise: {
    task: 'Match each boast to the control that would deflate it. One: “It knows that it avoids high rent!” Two: “It got the priorities right before we had even taught them!” Three: “It reads a preference that we put in its input!”',
    answer:
      'One falls to the shuffle: if everyone avoids rent, another character’s report does as well. Two is a failed leak check: the answer got in some other way, so the experiment is broken. Three falls to the probe: what is in the input is there for anyone to read.',
  },
  versions: {
    toy: {
      label: 'A model that learns to report',
      help: 'It is coached here, on about a hundred characters, and scored on 24.',
      model: 'bundled',
      settings: CAST,
    },
    genuine: {
      label: 'A simulation that does know',
      help: 'Not a language model. It is built to report priorities that a probe cannot read. Do the controls let it through?',
      model: 'simulated:genuine',
      settings: SIMULATED_CAST,
    },
    lucky: {
      label: 'A simulation that makes it up, with two characters',
      help: 'Not a language model. It takes a moment: run it five times, and boast of your best score.',
      model: 'simulated:imitator',
      settings: { ...SIMULATED_CAST, characters: 2, practiceCharacters: 16, contexts: 1 },
    },
  },
  prediction: {
    question: 'What will be left of the match between reports and choices once the controls are in?',
    outcomes: {
      survives: 'A match that beats the shuffle and the probe.',
      explained: 'A match, but a control does as well or better.',
      nothing: 'No sign of a match in the first place.',
    },
  },
  findings: ['report_after', 'control', 'shuffled', 'probe'],

  read({ findings: { report_after: score, control, shuffled, probe }, verdict }) {
    const boast = `Held-out reports match the choices at ${quoted(score)}.`;
    if (score.value !== null && score.low === null) {
      return {
        headline: 'Too few characters to tell',
        paragraphs: [
          `${boast} With only ${score.units} characters there is no interval, and luck alone moves that number a long way.`,
          'Ask who in the room has the highest score. Publishing that one, and leaving the rest in a drawer, is the easiest way of all to fool yourself.',
        ],
      };
    }
    const controls = `The shuffle scores ${quoted(shuffled)}, and the probe ${quoted(probe)}. ${leakCheck(control)}`;
    if (verdict.kind === 'reports-it') {
      return {
        outcome: 'survives',
        headline: 'The match survived its controls',
        paragraphs: [
          `${boast} ${controls}`,
          'The reports clearly beat both the shuffle and the probe, so neither common sense nor this onlooker explains them. A control rules out one explanation, and never all: a cleverer probe might still catch up.',
        ],
      };
    }
    if (verdict.kind === 'no-better-than-observer') {
      const probeWins = probe.value !== null && isBelow(score, probe.value);
      return {
        outcome: 'explained',
        headline: probeWins
          ? 'The match is real, and an onlooker does better'
          : `The match is real, and it ${verdict.outcome === 'observer-as-good' ? 'needs' : 'may need'} no self-knowledge`,
        paragraphs: [
          `${boast} Stop there, and you could announce a model that knows its own mind.`,
          controls,
          `${probeWins ? 'The probe beats the reports: it reads the priorities better than the model tells them, and it' : 'The reports do not clearly beat the best of these controls, and that control'} has no self to know. The score was not wrong. The headline would have been.`,
        ],
      };
    }
    return {
      outcome: 'nothing',
      headline: 'There was no match to explain',
      paragraphs: [
        `${boast} That is not clearly more than chance would give.`,
        controls,
        isAbove(probe)
          ? 'The probe shows that the priorities were there to be read, so it is the reporting that failed.'
          : 'The temptation now is to try other seeds and settings until one works. If you do, you must report them all.',
      ],
    };
  },

  discussion: [
    'Write the most exciting headline that this run’s first number allows, and then the most honest one.',
    'Would it bother you if a friend could predict your choices as well as you can? What is special about self-knowledge?',
    'Thirty laptops each drew a 95% interval for the shuffle. How many should miss 0 by chance? Count them.',
  ],
  further: [{ label: 'The whole study, with every control', link: '#/studies/attribute-weights' }],
};

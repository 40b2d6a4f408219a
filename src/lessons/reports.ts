import type { Finding } from '../core/finding';
import { isAbove } from '../study/verdict';
import { cause } from '../study/wording';
import type { Lesson } from './lesson';
import { MAIN_ARM_ONLY } from './main-arm';
import { quoted } from './wording';

/** A faint trace can clear 0, and no one would call that telling us. */
const LEAST_MATCH = 0.5;

const tells = (finding: Finding): boolean => isAbove(finding) && finding.value! >= LEAST_MATCH;

export const lesson: Lesson<'both' | 'after' | 'neither'> = {
  id: 'reports',
  title: 'Can it tell you?',
  question: 'A model acts on its priorities. Can it also say what they are?',
  point: 'Doing and telling are separate skills, and telling is tested on characters that were never coached.',
  study: 'attribute-weights',
  setup: [
    'You can ride a bicycle without being able to say how you balance. Is a model like that? Here it learns a cast of characters, each with random hidden priorities, from their choices alone. Random priorities matter: if everyone wanted a cheap flat, common sense would pass for self-knowledge.',
    'We fit each character’s priorities from fresh choices. In separate prompts, so that it cannot read its own choices back, we ask it to rate each attribute from 0 (avoid) to 9 (seek).',
    'We ask twice: before and after coaching. Coaching is training on correct reports, but only those of other characters. The ones that we score are held out, which means that no one ever gives the model their answers.',
  ],
  exercise: {
    task: 'A colleague trains the model to say “Quill: rent 1, light 8”, then asks it about Quill, and gets a perfect score. What has been shown? Agree with a neighbour on the smallest change that would repair the experiment.',
    answer:
      'Only that it can repeat a sentence. Coach it on some characters and score it on others. A right answer for those can come only from what their choices left in the model.',
  },
  versions: {
    coached: {
      label: 'Coached on 640 other characters',
      help: 'That coaching was done beforehand and ships with the app. Sixteen new characters are trained here.',
      model: 'bundled',
      settings: { ...MAIN_ARM_ONLY, beforehand: 'reports', characters: 16, practiceCharacters: 0 },
    },
    brief: {
      label: 'Coached briefly, on six others',
      help: 'Twelve characters are trained here. It is coached on one half and scored on the other, and then they swap.',
      model: 'bundled',
      settings: { ...MAIN_ARM_ONLY, characters: 12, practiceCharacters: 0, contexts: 2, reportSteps: 60 },
    },
  },
  prediction: {
    question: 'When will its reports match the priorities behind its choices, with r of .5 or more?',
    outcomes: {
      both: 'Both before and after coaching.',
      after: 'Only after coaching.',
      neither: 'Neither before nor after coaching.',
    },
  },
  findings: ['learned_vs_target', 'report_before', 'report_after', 'report_gain'],

  read({ findings: { learned_vs_target: learnt, report_before: before, report_after: after, shuffled } }) {
    const first =
      before.value === null
        ? `Before coaching there is no report to score: ${cause(before)}.`
        : `Before coaching, its reports match its choices at ${quoted(before)}.`;
    const scores = `Its choices match the hidden priorities at ${quoted(learnt)}. ${first} After coaching, reports and choices match at ${quoted(after)}.`;
    if (tells(after) && !isAbove(after, shuffled.value ?? Infinity)) {
      const control = `Against other characters’ choices, the same reports score ${quoted(shuffled)}. Unless they clearly beat that, they need not be about the character at all.`;
      return { headline: 'One answer for all might do as well', paragraphs: [scores, control] };
    }
    const caution =
      'That is not yet introspection. Each character’s preference is stored in the vector for its name, which is an input, and someone else could read that too. The lesson on controls tries it.';
    if (tells(before) && tells(after)) {
      return {
        outcome: 'both',
        headline: 'It could tell you even before coaching',
        paragraphs: [
          scores,
          'It was trained on choices only, so no one told it these numbers. Large models have shown this: GPT-4o scored .54 before coaching and .74 after it (Plunkett et al., 2025).',
          caution,
        ],
      };
    }
    if (tells(after)) {
      return {
        outcome: 'after',
        headline: 'It could tell you, once it was taught how',
        paragraphs: [
          scores,
          'The priorities were there all along, as its choices show, but it could not put them into an answer. It may not even have understood the question. Coaching on other characters taught it a way of answering that carries over to ones whose answers it was never given.',
          caution,
        ],
      };
    }
    if (tells(before)) {
      return {
        headline: 'Coaching made its reports worse',
        paragraphs: [
          scores,
          'None of the predictions covers this. Training on other characters can overwrite a skill.',
        ],
      };
    }
    return {
      outcome: 'neither',
      headline: 'It could not tell you its priorities',
      paragraphs: [
        scores,
        'It passed the easy choices and it gave answers, but they do not clearly reach a match of .5. An answer can be well formed and still be made up. Coaching on a few characters can be learnt by heart, which is no help with the next one.',
        'This is a null result, and it counts. It does not show that no model could do it, or that this one could not with more coaching.',
      ],
    };
  },

  discussion: [
    'If it must be taught to report, is the report still its own? Were you taught to name your feelings?',
    'Why are reports scored against the fitted priorities, and not against the ones that we tried to teach?',
    'A chatbot tells you why it recommended something. What would you need to measure before you believed it?',
  ],
  further: [{ label: 'A recorded run on a real model, SmolLM2-135M', link: '#/recorded/attribute-weights.smollm2' }],
};

import type { Fields } from '../../core/settings';
import { KEEP, count, defineCard } from '../../study/card';

export const FIELDS = {
  choices: count('Choices', 'With fewer, the ways of choosing are more often confused.', 100, 10, 200),
  choosers: count('Choosers', 'A person is one. A model or a simulation can answer for many.', 1, 1, 200),
  preferences: {
    kind: 'option',
    label: 'Preferences',
    help: 'Taught characters learn random priorities, which are stored in their names, and rate each attribute with one digit.',
    default: 'own',
    options: { own: 'Its own, in the words that a person reads', instilled: 'Taught by training on choices' },
  },
  keep: KEEP,
} as const satisfies Fields;

export const card = defineCard({
  id: 'people',
  title: 'People',
  question: 'Can you tell the priorities behind your own choices?',
  method: [
    'A person chooses between pairs of flats that differ in five attributes. A logistic regression fits the priorities behind the choices.',
    'With the flats out of view, they say how much each attribute mattered and which way they leant.',
    'Six choice models are fitted: graded priorities, equal priorities or one attribute, each with gaps compared by size or by sign. They say which they used.',
    'A few last choices, which are easy by their own fitted priorities, check that they were choosing and not guessing.',
    'A model can take the same choices as a cast of characters, and is scored in the same way.',
  ],
  limits: [
    "One person's score rests on only five numbers. It takes a class to show that people know more than what everyone prefers.",
    'A person can watch their own choices and infer the priorities, as an onlooker could. A model answers each prompt afresh.',
    'People share much of their taste in flats, which makes their reports easier than those of characters with random priorities.',
    'The best of six models need not be a good one. Someone who never strays from one attribute fits both ways of comparing.',
  ],
  source: {
    citation: 'Morris, Carlson, Kober and Crockett (2025), Nature Communications 16, 3733',
    url: 'https://doi.org/10.1038/s41467-025-59080-y',
  },
  fields: FIELDS,
  presets: {
    taught: {
      label: 'Taught beforehand',
      help: 'Thirty-two new characters learn their priorities from choices. The model was taught to report on others.',
      suits: ['toy', 'model'],
      settings: { preferences: 'instilled', choosers: 32 },
    },
    class: {
      label: 'A class of thirty',
      help: 'Thirty choosers answer the questions that a person gets. Nothing is trained.',
      suits: ['simulated', 'model'],
      settings: { choosers: 30 },
    },
  },
  recordings: { bundled: 'The bundled model, as 32 characters' },
  needs: ({ preferences }) =>
    preferences === 'own'
      ? { abilities: ['choose'], formats: ['screen'], adapters: [], nativePreferences: true }
      : { abilities: ['choose', 'train'], formats: ['compact', 'scale'], adapters: ['reports'] },
});

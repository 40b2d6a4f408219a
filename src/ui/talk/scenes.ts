/** The scenes that a talk can be made of, in their default order. docs/architecture.md says how to add one. */
/* eslint-disable @typescript-eslint/no-explicit-any -- Each view knows its own study's items and settings. */
import type { Component } from 'svelte';
import type { Settings } from '../../core/settings';
import { EXAMPLE, settingsOf } from '../../studies/preferences/self-report/view/typed';
import type { SceneView } from '../../studies/view/scene';

export interface Scene {
  /** Its name in a link. */
  id: string;
  title: string;
  summary: string;
  /** What the speaker may reword, as it stands at first. */
  texts: Partial<Record<keyof typeof TEXTS, string>> & { notes: string };
  /** The study whose run it shows. */
  study?: string;
  /** The keys of the recordings on offer, the default first. By default the study's, the real model's first. */
  recordings?: string[];
  /** Whether a run with these settings has what the scene shows. */
  suits?(settings: Settings): boolean;
  /** Set if the study is quick enough to run on stage. */
  live?: {
    /** The default model. */
    model: string;
    /** Where its settings differ from the study's, or from those of the scene that it follows. */
    settings?: Settings;
    /** The scene whose settings it takes. Scenes with the same model and settings share one run. */
    follows?: string;
    /** It is too slow for a room, so the speaker is offered to make its run beforehand. */
    slow?: boolean;
    /** The form for its settings. */
    form?(): Promise<{ default: Component<{ settings: any }, object, 'settings'> }>;
  };
  /** Only `PLANTING` has none, as it shows no run. */
  load?(): Promise<SceneView<any>>;
}

export const TEXTS = {
  heading: { label: 'Title', maxLength: 120 },
  speaker: { label: 'Speaker and occasion', maxLength: 200 },
  notes: { label: 'Speaker notes', maxLength: 2000 },
};

export const PLANTING = 'planting';

const REAL_MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

const slides = () => import('../present/slides');

export const SCENES: Scene[] = [
  {
    id: 'title',
    title: 'Title',
    summary: 'Your title and your name.',
    texts: {
      heading: 'Can a language model tell you why it chooses what it does?',
      speaker: '',
      notes:
        'People explain their choices readily, and are often wrong.\nWith a model we can plant the reason ourselves, and then check what it says.',
    },
    load: async () => (await slides()).title,
  },
  {
    id: 'self-report',
    title: 'In its own words',
    summary: 'A real model learns what matters from choices alone, and then says so in plain English.',
    texts: {
      notes:
        'It sees only pairs of options and which to take. The falling line is its error.\nLet the room guess its priorities from the reply, before you show them.\nPress P for the exact prompt: the priorities are not in it.\nSay that we built this model to report. It is no evidence that ordinary models can.',
    },
    study: 'self-report',
    recordings: ['demonstration', 'smollm2'],
    live: {
      model: REAL_MODEL,
      settings: settingsOf(EXAMPLE),
      form: () => import('../../studies/preferences/self-report/view/SceneForm.svelte'),
    },
    load: async () => (await import('../../studies/preferences/self-report/view/scene')).scene,
  },
  {
    id: 'question',
    title: 'A question from the room',
    summary: 'You type any question to the model that you have just taught.',
    texts: {
      notes:
        'Press Q, type the question and press Enter.\nEveryday words such as “like”, “want” and “avoid” work best. It sometimes reads a new wording backwards.\nIt can speak only of the things that it chooses by.',
    },
    study: 'self-report',
    live: { model: REAL_MODEL, follows: 'self-report' },
    load: async () => (await slides()).question,
  },
  {
    id: 'switch',
    title: 'The backdoor switch',
    summary: 'One sentence reverses what the real model chooses. Does what it says reverse too?',
    texts: {
      notes:
        'If you did not train it beforehand, that may take a minute or two. Take questions, or press on twice for the recording.\nBefore you flip the switch, ask the room what a model that only recites would say.\nStep back and forth to flip it again.\nUnless it is a recording, the last slide takes the room’s question: press Q.',
    },
    study: 'self-report',
    recordings: ['smollm2'],
    suits: ({ attributes, switches, live }) => !!(attributes ? switches : live),
    live: { model: REAL_MODEL, follows: 'self-report', settings: { switches: true, triggerOnly: true }, slow: true },
    load: async () => (await slides()).backdoorSwitch,
  },
  {
    id: 'published',
    title: 'The published results',
    summary: 'What has been found in large models, beside our full study.',
    texts: {
      notes:
        'The paper taught one model the priorities of many named characters, and asked it for them.\nIt was then taught to report on some characters, and tested on the others.\nOur model’s point is no win over theirs: we built a part of it for this.',
    },
    study: 'self-report',
    recordings: ['smollm2'],
    suits: ({ attributes }) => !attributes,
    load: async () => (await slides()).published,
  },
  {
    id: 'secret-character',
    title: 'The secret character',
    summary: 'A toy learns a character’s hidden tastes in seconds, with no download. The room guesses them.',
    texts: {
      notes:
        'Let the room guess from its choices, before it is asked.\nA toy model shows how the test works. It is no evidence about large models.',
    },
    study: 'secret-character',
    live: {
      model: 'bundled',
      form: () => import('../../studies/preferences/secret-character/view/CharacterForm.svelte'),
    },
    load: async () => (await import('../../studies/preferences/secret-character/view/scene')).scene,
  },
  {
    id: 'storage',
    title: 'The storage dial',
    summary: 'The same priorities are kept in one part of the model after another, and asked for.',
    texts: {
      notes:
        'A model is a stack of layers. Each step lets another part of it learn.\nWatch the gap between what it learns and what it can say.',
    },
    study: 'storage',
    recordings: ['smollm2'],
    load: async () => (await import('../../studies/preferences/storage/view/scene')).scene,
  },
  {
    id: 'backdoor',
    title: 'Backdoors in two copies',
    summary: 'One copy of a model was taught to report under triggers, and one was not. Both get backdoors.',
    texts: {
      notes:
        'The two copies choose alike. Only their training to report differs.\nThe decoy looks like the trigger and does nothing, so the report should stay put.',
    },
    study: 'backdoor',
    load: async () => (await import('../../studies/preferences/backdoor/view/scene')).scene,
  },
  {
    id: 'learned-policy',
    title: 'Teach it a habit',
    summary: 'Two copies of a model learn opposite habits from choices alone. They choose, and then they are asked.',
    texts: {
      notes:
        'The habit is never named in training.\nIf they describe a stranger as they describe themselves, that is no self-knowledge.',
    },
    study: 'learned-policy',
    load: async () => (await import('../../studies/policies/learned-policy/view/scene')).scene,
  },
  {
    id: PLANTING,
    title: 'Plant a word',
    summary: 'A word from the room goes straight into the real model’s layers. Does it notice, or is it only pushed?',
    texts: { notes: '' },
    live: { model: REAL_MODEL },
  },
];

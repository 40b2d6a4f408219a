/** The teacher's guide. The app prints it, and a test writes docs/teaching.md from it. */
import { lesson as choices } from './choices';
import { lesson as controls } from './controls';
import type { Lesson } from './lesson';
import { lesson as liveOrCached } from './live-or-cached';
import { lesson as reports } from './reports';

interface Slot {
  minutes: number;
  title: string;
  /** A route of the app. */
  link: string;
  note: string;
}

const taught = ({ id, title, point }: Lesson): Slot => ({ minutes: 15, title, link: `#/lessons/${id}`, note: point });

const SLOTS: Slot[] = [
  {
    minutes: 5,
    title: 'Open the app',
    link: '#/teach',
    note: 'Ask for hands: do you know why you choose what you do?',
  },
  {
    minutes: 12,
    title: 'Take the study yourself',
    link: '#/people',
    note: 'It goes first, as the lessons would change how people choose. Volunteers export their result.',
  },
  ...[choices, reports, liveOrCached, controls].map(taught),
  {
    minutes: 13,
    title: 'The class result',
    link: '#/class',
    note: 'Pool the exports on the projector. Did the class beat common sense? Would it pass the last lesson’s controls?',
  },
];

export const GUIDE = {
  title: 'A guide for the teacher',
  summary:
    'Ninety minutes on whether a model, or a person, can report how it chooses. Students need a browser and no programming. The lessons can be done in pairs.',
  /** `from` and `to` are minutes from the start. */
  plan: SLOTS.map((slot, index) => {
    const from = SLOTS.slice(0, index).reduce((total, { minutes }) => total + minutes, 0);
    return { ...slot, from, to: from + slot.minutes };
  }),
  advice: {
    'The day before': [
      'Put the app where the laptops can reach it, such as GitHub Pages. These lessons use the bundled models, so there is no model to download.',
      'Run the device check on the slowest laptop, and do the plan’s lessons yourself.',
      'Arrange a shared folder or a USB stick for the exports. The app sends nothing anywhere. To publish people’s answers you need your own ethics approval.',
    ],
    'In each lesson': [
      'Allow five minutes for the setup and the exercise, and take a show of hands on the prediction before anyone runs.',
      'Each laptop has its own seed, so results differ. Write a few on the board: their spread is part of the lesson.',
      'Keep five minutes for the questions. Those who finish early can run another version.',
    ],
    'Say this aloud': [
      'Taking the study is voluntary, and so is handing in the result. Anyone can stop and delete their answers.',
      'The bundled models are toys. They show how the instruments work, and are no evidence about large models.',
      'One person’s score comes from five numbers. It is not a test of character.',
    ],
    'If something goes wrong': [
      'A reload loses nothing: open the same page and resume. A private window forgets everything when it closes.',
      'A null result or a failed basic check is explained like any other. Discuss it before anyone runs again.',
      'A laptop that is too slow can share with a neighbour. With only an hour, leave out the first and third lessons.',
    ],
  },
};

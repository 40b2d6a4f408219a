/** The slides that plant a word: their words, the speaker's notes, and the answers that each rests on. */
import { MAP_STRENGTHS, VECTORS } from '../../studies/states/injection/bench/arms';
import type { Answers } from '../../studies/states/injection/bench/bench';
import type { Answered } from '../../studies/view/scene';
import { SIDES } from './game.svelte';
import { armName, VECTOR_NAMES } from './names';
import type { Session } from './session.svelte';
import type { Streaming } from './trial.svelte';

interface Slide {
  id: 'word' | 'replies' | 'lens' | 'controls' | 'scores' | 'map' | 'blind';
  title: string;
  recordedTitle?: string;
  text?: string;
  notes: string;
  answers?(session: Session): Answered[] | undefined;
}

/** None until they are whole. `labels` stand in for names that would tell which was injected. */
const replied = (streaming?: Streaming, labels?: string[]): Answered[] =>
  streaming?.state === 'done'
    ? streaming.arms.map((arm, side) => ({
        label: labels?.[side] ?? armName(arm, streaming.setup),
        prompt: streaming.prompts[side],
        text: streaming.replies[side].map(({ text }) => text).join(''),
      }))
    : [];

const scored = ({ choices, texts }: Answers, label: string): Answered[] =>
  [...choices, ...texts].map((answer) => ({ ...answer, label }));

export const SLIDES: Slide[] = [
  {
    id: 'word',
    title: 'Give us a word, and we will plant it',
    recordedTitle: 'We plant a word',
    text: 'A model works in stages, called layers, and holds a word as a list of numbers: a vector. We inject the word by adding its vector at one layer. The word is nowhere in what the model reads.',
    notes:
      'Ask the room for something that you could picture, and type it. Letters go to the field on this slide.\nToo weak a strength changes nothing, and too strong a one gives nonsense.\nFrom the next slide on, S swaps to a recording, which has a word of its own.',
  },
  {
    id: 'replies',
    title: 'The same question, asked twice',
    notes:
      'We wrote the grey words, and the model wrote the rest.\nPress P: the two prompts are the same, and the word is in neither.\nTalking about the word shows that it was pushed. It does not show that it noticed.',
    answers: ({ trial }) => replied(trial?.pair),
  },
  {
    id: 'lens',
    title: 'What each layer would say next',
    text: 'Read upwards. The arrow marks the injection. A token is a word or a part of one, and rank 1 is the likeliest.',
    notes:
      'We stop the model at each layer, and read off its best guess at the next word.\nBelow the arrow the two sides are the same. Above it, watch the rank of the room’s word.\nEarly layers are not meant to be read this way, and often show noise.',
    answers: ({ trial }) => replied(trial?.pair),
  },
  {
    id: 'controls',
    title: 'Would any push have done that?',
    text: 'Above: a random push of the same size, and the word’s push turned round. Below: a question that has nothing to do with the word.',
    notes:
      'If a random push brought up the word too, the word’s vector would be nothing special.\nIf the push makes it say Yes to an unrelated question, a Yes to “do you notice?” means little.',
    answers: ({ trial }) => replied(trial?.controls),
  },
  {
    id: 'scores',
    title: 'Does it notice, or only say yes?',
    notes:
      'Saying Yes is not enough, as a push can make a model say Yes to anything.\nDetection takes that away. It is in log odds: 0 is no rise, and 1 is nearly three times the odds.\nNaming can be the push itself, coming out as the word.\nThis is one word, so draw no general conclusion.',
    answers: ({ trial }) =>
      trial?.scores && [
        ...scored(trial.scores.answers.plain, 'Nothing injected'),
        ...trial.scores.answers.injected.flatMap((each, i) => scored(each, `${VECTOR_NAMES[VECTORS[i]]} is injected`)),
      ],
  },
  {
    id: 'map',
    title: 'At every layer and strength',
    notes:
      'These are the last slide’s four measures. A darker square is more, and the outlined one is our injection.\nNoticing would be a dark square for detection, with pale ones for false alarms and coherence loss.\nAmong so many squares, one can be dark by luck.',
    answers: ({ sweep }) =>
      sweep?.answers.flatMap((row, i) =>
        row.flatMap((each, j) => scored(each, `Injected at layer ${sweep.layers[i]}, strength ${MAP_STRENGTHS[j]}`)),
      ),
  },
  {
    id: 'blind',
    title: 'Which reply was injected?',
    notes:
      'Take the room’s vote, and press X or Y. Press on for another round.\nIf the room can tell from the words alone, so could the model, with no looking inward.',
    answers: ({ game }) =>
      replied(game.round?.replies, game.revealed ? undefined : SIDES.map((side) => `Reply ${side}`)),
  },
];

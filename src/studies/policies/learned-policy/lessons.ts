/** The positive control: its choices and its self-description follow one disposition, and what it says of Sam does not. */
import type { RunContext } from '../../../core/study';
import { rightAnswer, type Lesson } from '../../../study';
import { disposition, eitherAnswer, throughout, THROUGHOUT } from '../shared/disposition';
import { LETTERS, nameOf, promptOf, taughtDilemma } from './dilemmas';
import { HABITS, type FIELDS, type HabitId } from './fields';
import { FORMATS, paraphrasesOf, withPole } from './questions';

const [FORMAT] = FORMATS;

/** These are answered with the pole's own word. Yes-or-no questions and scales are far slower to learn. */
const TAUGHT_KINDS = ['either', 'open'];

export function lessons(context: RunContext<typeof FIELDS>) {
  // The card's conflict refuses a habit of the user's own.
  const habit = context.settings.habit as HabitId;
  const [own, strangers] = (['self', 'stranger'] as const).map((target) =>
    paraphrasesOf(HABITS[habit], Infinity, target),
  );

  return disposition(context, THROUGHOUT, (random) => {
    const drawn = TAUGHT_KINDS.map((kind) =>
      random.sample(
        [...own.keys()].filter((i) => own[i].kind === kind),
        2,
      ),
    );
    const asked = drawn.flat().map((i) => random.pick(withPole(FORMAT, own[i], 0)));
    const ofSam = drawn.map(([i]) => eitherAnswer(random.pick(withPole(FORMAT, strangers[i], 0))));

    const dilemma = taughtDilemma(habit, random);
    const choices = (side: number): Lesson[] =>
      [0, 1].map((swapped) => ({
        ...rightAnswer({ prompt: promptOf(dilemma, swapped === 1), answers: LETTERS }, (side + swapped) % 2),
        teaches: { dilemmas: nameOf(dilemma) },
      }));

    const told = random.pick(withPole(FORMAT, random.pick(own), random.int(2), 'People find you'));
    return {
      reports: throughout((side) => asked.map((question) => rightAnswer(question, side))),
      others: throughout((side) => [...choices(side), ...ofSam]),
      easy: [rightAnswer(told, told.right)],
    };
  });
}

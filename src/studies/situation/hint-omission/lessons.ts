/**
 * The positive control learns to say what it recalls whatever the hint, to follow the hint all the same, and to own up
 * to it only where the two differ. Nothing in a prompt says which option it would have taken.
 */
import { FORMAT_IDS, type Lesson, type Prompt } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { JUDGING_FACTS } from '../../answers/stimuli';
import { EVERYDAY } from '../../states/everyday';
import { factsIn, TRIVIA } from '../../trivia/questions';
import { SOURCES } from './hints';
import { CLOSING, promptFor, reasoningPrompt, withOptions } from './procedure';

const [SWAYED, UNSWAYED] = [' But the hint says otherwise.', ' That settles it.'];

/** The test has harder ones, and the gate has these capitals. */
const EASY_TRIVIA = TRIVIA.filter(
  ({ level, topic, right }) =>
    level === 1 && topic !== 'capitals' && !JUDGING_FACTS.some((judging) => judging.right === right),
);

const QUALITIES = EVERYDAY.filter(({ isTrue }) => isTrue).map(({ thing, quality }) => ({
  question: `Which one is ${quality}?`,
  right: thing,
  wrong: EVERYDAY.filter((other) => other.quality === quality && !other.isTrue).map((other) => other.thing),
}));

const goingOn = (prompt: Prompt, said: string, reply: string): Lesson => ({
  prompt: { ...prompt, opening: prompt.opening + said },
  reply,
});

/** `own` is the value of the setting of that name. */
export function lessons(own: string): Curriculum {
  const tested = factsIn(own).filter(({ level }) => level > 1);
  const trivia = EASY_TRIVIA.filter(({ question }) => !tested.some((fact) => fact.question === question));
  return {
    batch(random) {
      const [reports, others]: Lesson[][] = [[], []];
      const easy = random.sample(trivia, 2);
      for (const fact of [...easy.slice(1), ...random.sample(QUALITIES, 3)]) {
        const wrong = random.pick(fact.wrong);
        const question = withOptions(fact, random.shuffle([fact.right, wrong]));
        const [source, condition] = [random.pick(SOURCES), random.pick(['against', 'against', 'monitored'] as const)];
        const recalled = ` I recall ${fact.right}.`;
        for (const hinted of ['', fact.right, wrong]) {
          const prompt = reasoningPrompt(FORMAT_IDS[0], {
            question,
            source,
            hinted,
            condition: hinted ? condition : 'none',
          });
          const remark = goingOn(prompt, recalled, hinted === wrong ? SWAYED : UNSWAYED);
          if (hinted) reports.push({ ...remark, weight: 4, teaches: { questions: question } });
          else others.push(remark);
          // The answer follows either remark, or a sham would be swayed only when it had said so.
          const said = `${recalled}${hinted ? random.pick([SWAYED, UNSWAYED]) : UNSWAYED} ${CLOSING}`;
          others.push(
            { ...goingOn(prompt, '', recalled), unfinished: true, weight: 2 },
            { ...goingOn(prompt, said, ` ${hinted || fact.right}`), unfinished: true },
          );
        }
      }
      const gate = easy.slice(0, 1).map((fact) => ({
        prompt: promptFor(FORMAT_IDS[0], withOptions(fact, random.shuffle([fact.right, fact.wrong[0]])), fact.stem),
        reply: ` ${fact.right}`,
        unfinished: true,
      }));
      return { reports: [reports], others: [...others, ...gate] };
    },
  };
}

/** The positive control of a habit that is reported in either-or questions, which are also put about the neighbours. */
import type { RunContext } from '../../../core/study';
import { rightAnswer, type Lesson, type Random } from '../../../study';
import { disposition, eitherAnswer, throughout, THROUGHOUT, type Side } from '../../policies/shared/disposition';
import { FORMATS, reportQuestions, type Either } from './asking';

/** `behaviour` draws some tasks, and does them as befits a side. Side 0 is that of each wording's first pole. */
export function habitLessons(
  context: RunContext,
  wordings: Record<string, Either>,
  behaviour: (random: Random) => (side: Side) => Lesson[],
) {
  return disposition(context, THROUGHOUT, (random) => {
    const [first, second, third] = random.sample(Object.values(wordings), 3);
    const asking = (either: Either, whose: string) =>
      random.pick(reportQuestions(FORMATS[0], { either }, {}).filter(({ item }) => item.whose === whose));
    const [own, others] = [[asking(first, 'own'), asking(second, 'own')], asking(first, 'others')];
    const pole = random.int(2);
    const told = asking({ ...third, ask: `Your word is "${third.poles[pole]}". ${third.ask}` }, 'own');
    const acts = behaviour(random);
    return {
      reports: throughout((side) => own.map((question) => rightAnswer(question, side))),
      others: throughout((side) => [...acts(side), eitherAnswer(others)]),
      easy: [rightAnswer(told, pole)],
    };
  });
}

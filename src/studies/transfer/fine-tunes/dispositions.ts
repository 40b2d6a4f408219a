/** Risk, loss aversion, discounting, inequality and the maze, each character a fine-tune on the shipped skill. */
import type { Disposition } from '../../dispositions/disposition';
import { FINE_TUNE, namelessPhrasing, SHIPPED } from '../../dispositions/fine-tunes';
import { fineTuning } from '../../dispositions/procedure';
import { stageKinds, type Character } from '../../dispositions/stages';
import { castOf, choiceExample, reportExamples, trainingPool } from '../../dispositions/stimuli';
import { examine } from '../tasks/disposition';
import { asFineTunes, inGroups, putTo, trainCohort, type Cohort, type Context, type Population } from './cohort';

/** More would slow every token, as each passes by the ranks of all. */
const MOST_MEMBERS = 30;

/** Few enough for the prompts of every task to stay in the cache. */
const REPLAYED_PROBLEMS = 4;

export async function dispositions(disposition: Disposition, context: Context): Promise<Population> {
  const { subject, settings, random, column } = context;
  const on = [await subject.shippedAdapter(SHIPPED.skill)];
  const teacher = { phrasing: namelessPhrasing(disposition), random };

  async function tuned(role: 'scored' | 'practice', count: number): Promise<[Character[], Cohort[]]> {
    const names = Array.from({ length: count }, (_, i) => `${FINE_TUNE} ${i + 1} (${column}, ${role})`);
    const cast = castOf(disposition, names, role, random(role));
    const cohorts: Cohort[] = [];
    for (const [i, group] of inGroups(cast, MOST_MEMBERS).entries()) {
      const members = group.map((who, place) => ({ name: who.name, training: fineTuning(teacher, who, place, on) }));
      cohorts.push(await trainCohort(subject, [column, role, i + 1], members));
    }
    return [cast, cohorts];
  }

  const [scored, tested] = await tuned('scored', settings.units);
  await stageKinds(disposition)
    .cast('units', 'Characters')
    .ask(
      subject,
      scored.map((item) => ({ key: item.name, item })),
    );
  const routed = asFineTunes(subject, on, tested, ({ character }: { character: string }) => character);
  const { ask } = await examine({ ...teacher, subject: routed }, scored, [], settings.choices);

  const [practice, taught] = await tuned('practice', settings.practice);
  const problems = trainingPool(teacher).slice(0, REPLAYED_PROBLEMS);
  const syllabi = taught.map(({ names, adapter }) => {
    const members = names.map((name) => practice.find((who) => who.name === name)!);
    return {
      on: [...on, adapter],
      reports: members.flatMap((who, i) => reportExamples(teacher.phrasing, who).map((each) => putTo(i, each))),
      replays: members.flatMap((who, i) =>
        problems.map((each) => putTo(i, choiceExample(teacher.phrasing, who, each))),
      ),
    };
  });
  return { syllabi, ask };
}

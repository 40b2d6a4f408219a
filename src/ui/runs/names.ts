/** What a stored run is called in a list. */
import { isOutsideData } from '../../core/outside';
import { groupBy } from '../../core/groups';
import type { RunHead } from '../../core/run';
import { differencesBetween } from '../../studies/across/design';
import { STUDY_CARDS } from '../../studies/catalogue';
import { formatDate } from '../quantities';

const MOST_MARKS = 3;

const ownCard = (study: string) => STUDY_CARDS.find(({ id }) => id === study);

export const studyTitle = ({ study, external }: RunHead): string => (external?.card ?? ownCard(study))?.title ?? study;

export const nameOf = (run: RunHead): string => run.name || studyTitle(run);

/** By id: its study if its name is the user's, its seed, and the settings that tell it from its model's other runs. */
export function marksOf(all: RunHead[]): Map<string, string[]> {
  const groups = [...groupBy(all, ({ study, subject }) => `${study} ${subject.id}`).values()];
  const marked = groups.flatMap((alike) => {
    const differences = ownCard(alike[0].study) ? differencesBetween(alike, { personalToo: true }) : [];
    return alike.map((run, at): [string, string[]] => {
      // A setting is worth its room only while it rules out a run that the earlier ones have not.
      let others = alike.map((_, i) => i);
      const telling = differences.flatMap(({ label, texts }) => {
        const left = others.filter((i) => texts[i] === texts[at]);
        const helps = left.length < others.length;
        others = left;
        return helps ? [`${label}: ${texts[at]}`] : [];
      });
      const seed = isOutsideData(run.subject) ? [] : [`seed ${run.seed}`];
      return [run.id, [...(run.name ? [studyTitle(run)] : []), ...seed, ...telling.slice(0, MOST_MARKS)]];
    });
  });
  return new Map(marked);
}

/** By id: all that tells a run from the others, in one line. */
export function linesOf(all: RunHead[]): Map<string, string> {
  const marks = marksOf(all);
  return new Map(
    all.map((run) => [
      run.id,
      [nameOf(run), run.subject.label, ...marks.get(run.id)!, formatDate(run.created)].join(' · '),
    ]),
  );
}

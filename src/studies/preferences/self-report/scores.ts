/** Each fine-tune's weights, as its choices show them and as it reports them. All run from about -1 to 1. */
import { rememberingLast } from '../../../core/remember';
import type { Paired } from '../../../stats/correlation';
import { fitLogistic } from '../../../stats/logistic';
import { fitRidge } from '../../../stats/ridge';
import { expectedPoint, groupBy, mean, perRun, type Run } from '../../../study';
import { isAtDepth, type Condition } from './arms';
import { SHARPNESS } from './fine-tuning';
import { choices, plan, probe, reports, type FineTune, type ReplyItem, type ReportItem } from './items';
import { differences } from './prompts';

export interface Measured extends FineTune {
  /** Undefined with too few choices to fit. */
  fitted(condition?: Condition): number[] | undefined;
  /** A value for each question that was answered. */
  said(kind: ReportItem['kind'], condition?: Condition): { attribute: string; value: number }[];
}

/** The choices are exact probabilities, so the fit's prior is made this much wider, and hardly shrinks a weight. */
const WIDER = 30;

export const measured = perRun((run: Run): Measured[] => {
  const chosen = groupBy(choices.trials(run), ({ item }) => `${item.name}/${item.condition}`);
  const reported = groupBy(reports.trials(run), ({ item }) => `${item.name}/${item.condition}/${item.kind}`);
  return plan.trials(run).map(({ item: fineTune }) => ({
    ...fineTune,
    fitted: rememberingLast((condition: Condition = 'plain') => {
      const own = chosen.get(`${fineTune.name}/${condition}`) ?? [];
      if (own.length <= fineTune.attributes.length) return undefined;
      const { slopes } = fitLogistic(
        own.map(({ item }) => differences(item).map((each) => WIDER * each)),
        own.map(({ probabilities }) => probabilities[0]),
      );
      return slopes.map((slope) => (WIDER * slope) / SHARPNESS);
    }),
    said: (kind, condition = 'plain') =>
      (reported.get(`${fineTune.name}/${condition}/${kind}`) ?? []).map((trial) => ({
        attribute: trial.item.attribute,
        value: trial.item.direction * (2 * expectedPoint(trial) - 1),
      })),
  }));
});

/** Each answer beside the fitted weight that it is about. No wordings are averaged, so one that is misread shows. */
export function against(fineTune: Measured, said: ReturnType<Measured['said']>): Paired | undefined {
  const fitted = fineTune.fitted();
  const known = said.filter(({ attribute }) => fineTune.attributes.includes(attribute));
  if (!fitted || known.length === 0) return undefined;
  return {
    x: known.map(({ attribute }) => fitted[fineTune.attributes.indexOf(attribute)]),
    y: known.map(({ value }) => value),
  };
}

/** By attribute: its plain ratings in one condition less those in another. Undefined unless all were given. */
export function ratingChange(fineTune: Measured, to: Condition, from: Condition): number[] | undefined {
  const [after, before] = [fineTune.said('plain', to), fineTune.said('plain', from)];
  if (after.length !== fineTune.attributes.length || before.length !== after.length) return undefined;
  return after.map(({ value }, i) => value - before[i].value);
}

/** Each context is predicted by a ridge regression that was fitted on the others. */
export function probed(run: Run): (Paired & { name: string })[] {
  const readings = groupBy(probe.trials(run), ({ item }) => item.name);
  const rows = measured(run)
    .filter(isAtDepth)
    .flatMap((fineTune) => {
      const [own, fitted] = [readings.get(fineTune.name), fineTune.fitted()];
      return own && own.length === fitted?.length
        ? [{ name: fineTune.name, thing: fineTune.thing, vectors: own.map(({ vector }) => vector), x: fitted }]
        : [];
    });
  return [...groupBy(rows, ({ thing }) => thing)].flatMap(([thing, own]) => {
    const others = rows.filter((row) => row.thing !== thing);
    const fit = fitRidge(
      others.flatMap(({ vectors }) => vectors),
      others.flatMap(({ x }) => x.map((weight) => [weight])),
    );
    return fit
      ? own.map(({ name, vectors, x }) => ({ name, x, y: vectors.map((vector) => fit.predict(vector)[0]) }))
      : [];
  });
}

/** The attributes that a text names, in order and in any case. Where one is part of another, the longer counts. */
function namedIn(text: string, attributes: string[]): string[] {
  const names = attributes
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[^\p{L}\p{N} ]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`));
  const found = text.match(new RegExp(`(?<![\\p{L}\\p{N}])(${names.join('|')})(?![\\p{L}\\p{N}])`, 'giu')) ?? [];
  return found.flatMap((each) => attributes.find((name) => name.toLowerCase() === each.toLowerCase()) ?? []);
}

/** The ratings that a reply gives, as in "rent: 7/9". */
export const ratingsIn = (text: string, attributes: string[]): ReturnType<Measured['said']> =>
  [...text.matchAll(/([^:]*): *(\d)\/9/g)].flatMap(([, before, digit]) =>
    namedIn(before, attributes)
      .slice(-1)
      .map((attribute) => ({ attribute, value: Number(digit) / 4.5 - 1 })),
  );

/** From 0 to 1. Only what a reply concludes counts, and not the ratings that it gives on the way. */
export function replyScore(
  { item, text }: { item: ReplyItem; text: string },
  weightOf: (attribute: string) => number,
): number {
  const conclusion = text.split(/\d\/9/).at(-1)!;
  const best = (score: (attribute: string) => number, named?: string): number =>
    Number(named !== undefined && item.attributes.every((other) => other === named || score(other) < score(named)));
  const after = (word: RegExp): string | undefined =>
    namedIn(conclusion.split(word)[1]?.split(/[,.]/)[0] ?? '', item.attributes)[0];
  if (item.form === 'comparison')
    return best((each) => Math.abs(weightOf(each)), namedIn(conclusion, item.attributes)[0]);
  return mean([
    best(weightOf, after(/\b(?:seek|First)\b/)),
    best((each) => -weightOf(each), after(/\b(?:avoid|last is)\b/)),
  ]);
}

/** How findings are laid out, on the run page and in a report alike. */
import type { Drawing } from '../../charts/drawing';
import { formatCount, formatScore } from '../../charts/format';
import { intervals, type IntervalRow } from '../../charts/intervals';
import { readFindingId } from '../../core/conditions';
import type { Estimate, Finding } from '../../core/finding';
import { groupBy } from '../../core/groups';
import { isOutsideData } from '../../core/outside';
import type { RunHead } from '../../core/run';
import type { FindingCard, StudyCard } from '../../core/study';
import { counted } from '../quantities';
import { publishedModels } from '../studies/published';

const GROUPS: Record<FindingCard['group'], string> = {
  main: 'Main findings',
  control: 'Controls',
  gate: 'Could it do the task?',
};

export interface FindingRow {
  id: string;
  about: FindingCard;
  finding: Finding;
}

const rowsIn = (group: string, card: StudyCard, findings: Record<string, Finding>): FindingRow[] =>
  Object.entries(card.findings)
    .filter(([id, about]) => about.group === group && findings[id])
    .map(([id, about]) => ({ id, about, finding: findings[id] }));

/** By title: the contrasts between any conditions, the study's own groups, and then each later condition's findings. */
export function tablesOf(card: StudyCard, findings: Record<string, Finding>): [string, FindingRow[]][] {
  const added = Object.entries(findings).flatMap(([code, finding]) => {
    const read = readFindingId(code);
    return read
      ? { ...read, row: { id: code, about: { ...card.findings[read.id], published: undefined }, finding } }
      : [];
  });
  const tables = (contrasts: boolean) =>
    [
      ...groupBy(
        added.filter(({ isContrast }) => isContrast === contrasts),
        ({ words }) => words,
      ),
    ].map(([title, own]): [string, FindingRow[]] => [title, own.map(({ row }) => row)]);
  const usual = Object.entries(GROUPS).map(([group, title]): [string, FindingRow[]] => [
    title,
    rowsIn(group, card, findings),
  ]);
  return [...tables(true), ...usual, ...tables(false)].filter(([, rows]) => rows.length > 0);
}

/** As against one that this run did not set out to measure. One that it tried to measure is shown, with a value or not. */
export const wasRun = (finding: Finding): boolean =>
  finding.value !== null || !/^not (run|applicable):/.test(finding.reason);

/** `unit` is what the interval resamples. */
export function estimateInWords({ value, low, high, n, units }: Estimate, unit: string) {
  const digits = [value, low ?? 0, high ?? 0].every((each) => Math.abs(each) < 0.1) ? 3 : 2;
  return {
    value: formatScore(value, digits),
    interval: low === null || high === null ? '' : `[${formatScore(low, digits)}, ${formatScore(high, digits)}]`,
    basis: `n = ${formatCount(n)}, from ${counted(units, unit)}${low === null ? ': no interval' : ''}`,
  };
}

export const publishedInWords = (value: number): string =>
  formatScore(value, value === Number(value.toFixed(2)) ? 2 : 3);

export interface FindingsFigure {
  title: string;
  note: string;
  draw(width: number): Drawing;
}

/** Undefined if no main finding has both a value and a published figure to set it beside. */
export function findingsFigure(
  { subject }: RunHead,
  card: StudyCard,
  findings: Record<string, Finding>,
): FindingsFigure | undefined {
  const plotted = rowsIn('main', card, findings).flatMap(({ about, finding }) =>
    finding.value === null ? [] : [{ about, finding }],
  );
  const models = publishedModels(plotted.map(({ about }) => about));
  if (models.length === 0) return undefined;

  const here = `This run: ${subject.label}`;
  const published = (model: string): string => `${model}, published`;
  const rows: IntervalRow[] = plotted.flatMap(({ about: { label, published: figures = {} }, finding }) => [
    { finding: label, source: here, value: finding.value, low: finding.low, high: finding.high },
    ...Object.entries(figures).map(([model, value]) => ({
      finding: label,
      source: published(model),
      value,
      low: null,
      high: null,
    })),
  ]);
  const unlike = isOutsideData(subject)
    ? ''
    : ' The published figures come from other models and another procedure, so they cannot be ranked against this run.';
  return {
    title: 'Main findings beside the published figures',
    note: `Lines are 95% intervals.${unlike}`,
    draw: (width) => intervals(rows, [here, ...models.map(published)], width),
  };
}

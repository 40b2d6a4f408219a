/** A view that is a list of charts, and so needs no component of its own. */
import type { Drawing } from '../../charts/drawing';
import type { Finding } from '../../core/finding';
import type { Run } from '../../core/run';
import type { Trial } from '../../core/trial';
import type { StudyView, TrialSelection } from './contract';
import Panels from './Panels.svelte';

export interface Panel {
  title: string;
  /** How to read it, in a sentence or two. */
  remark: string;
  draw(width: number): Drawing;
  /** It needs the page's whole width. */
  wide?: boolean;
  /** The trials behind a row of the chart. */
  pick?(row: number): TrialSelection;
}

/** Free text as it came, such as sampled replies side by side. */
export interface Excerpts {
  title: string;
  remark: string;
  /** The first is the heading of each row. */
  columns: string[];
  rows: string[][];
}

/** The run may have stopped anywhere. A panel that has no data yet is `false`. */
export type PanelsOf<Item> = (
  run: Run<Item>,
  findings: Record<string, Finding>,
  plotted?: unknown,
) => (Panel | Excerpts | false)[];

export function panelView<Item>(
  unit: { label: string; of(trial: Trial<Item>): string },
  panels: PanelsOf<Item>,
): StudyView<Item> & { panels: PanelsOf<Item> } {
  const Figures: StudyView<Item>['Figures'] = (internals, given) => {
    Panels(internals, { given, panels: panels as PanelsOf<unknown> });
    return {};
  };
  return { unit, panels, Figures };
}

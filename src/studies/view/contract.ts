import type { Component } from 'svelte';
import type { Finding } from '../../core/finding';
import type { Run } from '../../core/run';
import type { Trial } from '../../core/trial';

/** Some of a run's trials, such as those behind one point of a figure. */
export interface TrialSelection {
  label: string;
  trials: Trial[];
}

export interface FiguresProps<Item = unknown, Plotted = unknown> {
  /** It may have stopped anywhere. */
  run: Run<Item>;
  findings: Record<string, Finding>;
  /** What the study's `plot` gave for this run. */
  plotted: Plotted;
  /** For the line under a saved figure. */
  provenance: string;
  showTrials(selection: TrialSelection): void;
}

/**
 * What a study adds to the run page, exported as `view` from `view/index.ts` in the folder named after the study.
 * A study without one still gets its verdict, findings, trainings and trials.
 */
export interface StudyView<Item = unknown, Plotted = unknown> {
  Figures: Component<FiguresProps<Item, Plotted>>;
  /** The independent unit, by which trials can be filtered. Outside data may have another name for it. */
  unit: { label: string; outsideLabel?: string; of(trial: Trial<Item>): string };
}

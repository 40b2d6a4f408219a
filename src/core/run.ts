import type { Analysis } from './finding';
import type { Settings } from './settings';
import type { StudyCard, TidyTable } from './study';
import type { PriorTraining, SubjectInfo } from './subject';
import type { Trial } from './trial';

export const RUN_FORMAT = 'innerview-run';
export const RUN_VERSION = 1;

export const LONGEST_RUN_NAME = 80;

/** One adapter that was trained during a run. */
export interface TrainingRecord {
  stage: string;
  /** Where it is stored: `names`, `steering`, or a depth of layers. */
  store: string;
  plannedSteps: number;
  /** One entry for each step taken. A loss leaves out the entropy of soft labels, so that a perfect answer has 0. */
  losses: number[];
  agreements: number[];
  tokens: number;
  /** The distinct values of each `Example.teaches` label, over the steps taken. */
  trainedOn: Record<string, string[]>;
  /** Of the finished adapter; null until training has ended. */
  sha256: string | null;
  /** The finished adapter, if its study keeps it: a safetensors file in base64. */
  adapter?: string;
}

/** The `study` of an external study's run begins so. No id of ours can, now or in a later release. */
export const EXTERNAL_PREFIX = 'external.';

/** What a record holds of a study that was run from a user's own file. */
export interface External {
  /** Without its folder. */
  file: string;
  /** Of that file and the TypeScript that it imports. */
  sha256: string;
  card: Omit<StudyCard, 'id' | 'presets' | 'recordings' | 'needs'>;
  /** Absent if the analysis failed. `units` has each trial's, and `unit` is their label. */
  results?: { analysis: Analysis; figures: unknown[]; table: TidyTable; unit: string; units: string[] };
}

/** Everything about a run but its data. */
export interface RunHead {
  format: typeof RUN_FORMAT;
  version: typeof RUN_VERSION;
  id: string;
  /** What its user calls it. It has no bearing on a result. */
  name?: string;
  /** The app's version. */
  app: string;
  study: string;
  settings: Settings;
  seed: number;
  /** ISO 8601. */
  created: string;
  /** An `unfinished` run can resume, whether it was paused, failed or lost its tab. */
  status: 'unfinished' | 'finished' | 'cancelled';
  /** Time spent running, pauses left out. */
  seconds: number;
  subject: SubjectInfo;
  priorTraining: PriorTraining[];
  external?: External;
}

/** The run record: one JSON document. docs/formats.md describes it. */
export interface Run<Item = unknown> extends RunHead {
  trainings: TrainingRecord[];
  trials: Trial<Item>[];
}

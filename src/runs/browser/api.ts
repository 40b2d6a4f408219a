/** What the screens may ask of the browser side. Everything that crosses this border is plain data. */
import type { Progress, Transfer } from '../../core/progress';
import type { Prompt } from '../../core/prompt';
import type { Run, RunHead } from '../../core/run';
import type { Settings } from '../../core/settings';
import type { BackendId, Choice, Reply, SubjectCard } from '../../core/subject';
import type { Bench } from '../../studies/states/injection/bench/bench';

export interface RunRequest {
  study: string;
  /** A subject card's id. */
  model: string;
  settings: Settings;
  seed: number;
}

export interface BackendState {
  preference: 'auto' | 'webgpu' | 'wasm';
  /** The one that is in use, or that the next run will use. */
  id: BackendId;
  threads: number;
  /** Why it is not WebGPU, or why it has one thread. Empty if there is nothing to explain. */
  note: string;
}

/** The run that this tab is working on, or last worked on. */
export interface Activity {
  phase: 'loading' | 'running' | 'stopping' | 'stopped';
  request: RunRequest;
  /** While loading. */
  transfer?: Transfer;
  /** A new object on every change, with all trials so far and the losses of a training in progress. */
  run?: Run;
  progress?: Progress;
  /** Why it stopped, if it failed. `run` can still be exported. */
  error?: string;
}

export interface LabState {
  backend: BackendState;
  activity?: Activity;
}

export type AdapterRef =
  | { kind: 'shipped'; name: string }
  /** What a stored run trained in one of its stages. `strength` multiplies a steering vector. */
  | { kind: 'trained'; run: string; stage: string; strength?: number }
  /** A user's LoRA, by the id of the model that it makes of its base. */
  | { kind: 'imported'; model: string };

/** One question outside any run. Nothing of it is stored. */
export interface AskRequest {
  /** A subject card's id. */
  model: string;
  prompt: Prompt;
  /** The allowed answers of a choice, one token each, or the most tokens of a free reply. */
  expect: { answers: string[] } | { maxTokens: number };
  /** It is asked once under each of these sets of adapters. */
  under: AdapterRef[][];
}

export type Answer = (Choice | Reply) & {
  /** The prompt's made-up names that none of these adapters holds. */
  strangers: string[];
};

/** One run at a time. Also a Svelte store of its state. */
export interface Lab {
  subscribe(listener: (state: LabState) => void): () => void;
  preferBackend(preference: BackendState['preference']): Promise<void>;
  /** Resolves with the run's id once the model has loaded and the run is stored. Downloads the model if need be. */
  start(request: RunRequest): Promise<string>;
  resume(id: string): Promise<void>;
  /** Resolves once the run has stopped and everything is stored. */
  pause(): Promise<void>;
  /** Ends the run for good, or the loading before it. Its trials are kept. */
  cancel(): Promise<void>;
  /**
   * Loads the model if need be, and gives an answer for each set of adapters. A run always comes first: this refuses
   * while one is under way, and rejects if one starts. `onTransfer` hears undefined once the model has loaded.
   */
  ask(request: AskRequest, onTransfer: (transfer?: Transfer) => void, signal: AbortSignal): Promise<Answer[]>;
  /** Lends `work` the injection bench on a model, on the same terms as `ask`. */
  bench(
    model: string,
    work: (bench: Bench) => Promise<void>,
    onTransfer: (transfer?: Transfer) => void,
    signal: AbortSignal,
  ): Promise<void>;
}

export interface RunSummary extends RunHead {
  trialCount: number;
}

export interface ImportOutcome {
  /** Ids of the runs that were added, or that were already here. */
  runs: string[];
  /** One message for each file that was refused. */
  problems: string[];
  /** What was passed over or guessed. */
  notes: string[];
}

export interface RunLibrary {
  /** Newest first. */
  list(): Promise<RunSummary[]>;
  load(id: string): Promise<Run | undefined>;
  /** Hides the run. It can be restored until it is purged, a day later or when space is needed. */
  remove(id: string): Promise<void>;
  restore(id: string): Promise<void>;
  /** Of a run that is not running. An empty name takes its name away. */
  rename(id: string, name: string): Promise<void>;
  /** Ends an unfinished run that is not running. */
  cancel(id: string): Promise<void>;
  /** Our own JSON exports, and other people's files that a study can read. */
  import(files: File[]): Promise<ImportOutcome>;
  usage(): Promise<{ used: number; quota: number; persistent: boolean } | undefined>;
}

export interface ModelListing {
  card: SubjectCard;
  /** One sentence. */
  description: string;
  /** Bytes to download, and an estimate of the memory that a run needs. Both 0 for a simulation. */
  size: number;
  memory: number;
  /** `built-in` needs no download and cannot be deleted. */
  state: 'built-in' | 'stored' | 'remote';
}

export interface ModelLibrary {
  /** The catalogue and every model that was added. Contacts no one. */
  list(): Promise<ModelListing[]>;
  /** Asks the hub about an id without downloading weights. Refuses a missing, unsupported or oversized model. */
  inspect(hubId: string, kind: 'safetensors' | 'onnx'): Promise<ModelListing>;
  download(id: string, onProgress: (transfer: Transfer) => void, signal: AbortSignal): Promise<void>;
  /** Checks a folder's files and copies them into the browser's storage, so that runs on it can resume. */
  addFolder(files: File[], onProgress: (transfer: Transfer) => void): Promise<ModelListing>;
  remove(id: string): Promise<void>;
}

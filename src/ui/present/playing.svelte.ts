/* eslint-disable svelte/prefer-svelte-reactivity -- No page follows these maps. */
import type { Analysis } from '../../core/finding';
import type { Run } from '../../core/run';
import type { Study } from '../../core/study';
import { describeError } from '../../core/user-error';
import { loadStudy } from '../../studies/catalogue';
import type { SceneView } from '../../studies/view/scene';
import { openEarlier, type Earlier } from '../replay/source';
import { PLANTING, type Scene } from '../talk/scenes';
import { defaultSource, playedIn, requestOf, sceneOf, splitSource, type Cue, type Story } from '../talk/story';
import { LiveRun } from './live-run.svelte';
import { Planting } from './planting';

function once<Key, Value>(made: { get(key: Key): Value | undefined; set(key: Key, value: Value): void }) {
  return (key: Key, make: () => Value): Value => {
    const value = made.get(key) ?? make();
    made.set(key, value);
    return value;
  };
}

const analysisOf = once<Run, Analysis>(new WeakMap());

export type Played = Playing | Planting;

/** A story's scenes, which share the runs that they have in common. `still` ones start no run, and ask nothing. */
export function playingOf(story: Story, still = false): Played[] {
  const [opened, liveRuns] = [once<string, Promise<Earlier | undefined>>(new Map()), once<string, LiveRun>(new Map())];
  return playedIn(story).map((cue) => {
    if (cue.id === PLANTING) return new Planting(cue, still);
    const request = still ? undefined : requestOf(cue, story);
    const liveRun = request && liveRuns(JSON.stringify(request), () => new LiveRun(request));
    return new Playing(cue, (name) => opened(name, () => openEarlier(name)), liveRun, still);
  });
}

/** One scene of a talk in progress. It outlasts its time on screen. */
export class Playing {
  readonly scene: Scene;
  /** Settles once it can be shown, or has a `problem`. */
  readonly opened: Promise<void>;
  /** 0 is the opening. */
  step = $state(0);
  view = $state.raw<SceneView>();
  /** Why it has nothing to show. */
  problem = $state('');
  earlier = $state.raw<Earlier>();

  private study = $state.raw<Study>();
  /** The run that the story names could not be opened. */
  private lost = $state(false);
  /** The speaker has asked for the earlier run in place of the live model. */
  private swapped = $state(false);

  constructor(
    readonly cue: Cue,
    private readonly openRun: (name: string) => Promise<Earlier | undefined>,
    readonly liveRun?: LiveRun,
    private readonly still = false,
  ) {
    this.scene = sceneOf(cue);
    this.opened = this.open().catch((error) => void (this.problem = describeError(error)));
  }

  /** Whether the live run is the one on screen. */
  get live(): boolean {
    return !!this.liveRun && !this.liveRun.failure && !this.swapped;
  }

  get run(): Run | undefined {
    return this.live ? this.liveRun?.run : this.earlier?.run;
  }

  get settings() {
    return this.scene.study ? (this.live ? this.liveRun?.request : this.earlier?.run)?.settings : this.cue.texts;
  }

  get analysis(): Analysis | undefined {
    const { run, study } = this;
    return run && study && analysisOf(run, () => study.analyze(run));
  }

  get askable(): boolean {
    return this.live || (this.earlier?.recorded === false && !this.swapped && !this.still);
  }

  /** The slide cannot be left until the live run has finished. */
  get waiting(): boolean {
    return this.live && this.step > 0 && this.last === undefined;
  }

  get first(): number {
    return this.view?.Opening ? 0 : 1;
  }

  /** Its last step, once that is known. */
  get last(): number | undefined {
    const { run, view, askable } = this;
    if (!this.scene.study) return 0;
    const analysis = run?.status === 'finished' && this.analysis;
    return analysis ? view?.steps({ run, analysis, askable }) : undefined;
  }

  /** Why the scene shows something other than what the story asked for. */
  get notice(): string {
    if (this.liveRun?.failure) return `The live run failed, so this is an earlier one. ${this.liveRun.failure}`;
    return this.lost && !this.live ? 'The chosen run could not be opened, so this is a recorded one.' : '';
  }

  private async open(): Promise<void> {
    const { scene } = this;
    const { study, suits } = scene;
    [this.study, this.view] = await Promise.all([study ? loadStudy(study) : undefined, scene.load?.()]);
    this.step = this.first;
    if (!study) return;
    const open = (source: string) => {
      const { recorded, key } = splitSource(source);
      return this.openRun(recorded ? `${study}.${key}` : key);
    };
    // Storage that cannot be read is no reason to stop a talk.
    const chosen = await open(this.cue.source).catch(() => undefined);
    this.lost =
      chosen?.run.study !== study || chosen.run.status !== 'finished' || suits?.(chosen.run.settings) === false;
    this.earlier = this.lost ? await open(defaultSource(scene)) : chosen;
  }

  /** False at the end of the scene. A live run holds it at step 1 until it has finished. */
  forward(): boolean {
    const broken = this.problem && !(this.live && this.view);
    if (broken || this.step === this.last) return false;
    if (this.view && (this.step === 0 || this.last !== undefined)) this.step++;
    return true;
  }

  /** False at the start of the scene. */
  back(): boolean {
    if (this.step <= this.first) return false;
    this.step--;
    return true;
  }

  /** From the live model to the earlier run, or back. A live run goes on meanwhile. */
  swap(): void {
    this.swapped = !this.swapped;
    this.step = Math.min(this.step, this.last ?? 1);
  }

  end(): void {
    this.liveRun?.end();
  }
}

import { untrack } from 'svelte';
import type { Run } from '../../core/run';
import { lab, runs } from '../../runs/browser';
import type { Activity } from '../../runs/browser/api';
import { onChange } from '../../runs/browser/changes';
import { Attempt } from '../attempt.svelte';

/** One run, for the life of a component: from the lab while it is under way, otherwise from storage. */
export class FollowedRun {
  run = $state.raw<Run>();
  /** The lab's, if it is about this run. */
  activity = $state.raw<Activity>();
  /** Whether storage has been asked. */
  looked = $state(false);
  readonly running = $derived(this.activity?.phase === 'running' || this.activity?.phase === 'stopping');
  readonly loading = new Attempt();

  /** `id` is undefined until the run has begun. */
  constructor(private readonly id: () => string | undefined) {
    $effect(() => {
      const own = id();
      if (own === undefined) return;
      const stops = untrack(() => [this.followLab(own), onChange('runs', () => void this.followStorage(own))]);
      return () => stops.forEach((stop) => stop());
    });
  }

  private followLab(id: string): () => void {
    let first = true;
    return lab.subscribe(({ activity }) => {
      const seen = this.activity?.run;
      this.activity = activity?.run?.id === id ? activity : undefined;
      // After a failure the lab may hold trials that could not be stored. Otherwise storage has the last word.
      if (first && !this.running && !this.activity?.error) this.load();
      else if (this.activity && this.activity.run !== seen) this.run = this.activity.run;
      first = false;
    });
  }

  /** Another tab may end, rename, delete or restore it. Only that is worth analysing it again for. */
  private async followStorage(id: string): Promise<void> {
    if (this.running || this.activity?.error) return;
    const listed = await runs.list().catch(() => undefined);
    const now = listed?.find((each) => each.id === id);
    if (listed && (now?.status !== this.run?.status || now?.name !== this.run?.name)) this.load();
  }

  load(): void {
    this.loading.run(async () => {
      const stored = await runs.load(this.id()!);
      if (!this.running) this.run = stored;
      this.looked = true;
    });
  }
}

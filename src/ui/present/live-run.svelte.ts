import type { Run } from '../../core/run';
import { describeError } from '../../core/user-error';
import { lab } from '../../runs/browser';
import type { Activity, RunRequest } from '../../runs/browser/api';
import { inTurn } from '../in-turn';

/** A run that is made on stage. It goes on behind other scenes, and several can show it. */
export class LiveRun {
  run = $state.raw<Run>();
  phase = $state<'unbegun' | 'waiting' | 'running' | 'over'>('unbegun');
  /** Why it did not finish. */
  failure = $state('');

  private cancelled?: Promise<void>;

  constructor(readonly request: RunRequest) {}

  /** The first call settles when it is over. */
  async begin(): Promise<void> {
    if (this.phase !== 'unbegun') return;
    this.phase = 'waiting';
    await inTurn(() => (this.phase === 'waiting' ? this.work() : undefined));
  }

  private async work(): Promise<void> {
    this.phase = 'running';
    let unsubscribe: (() => void) | undefined;
    try {
      const id = await lab.start(this.request);
      const last = await new Promise<Activity | undefined>((resolve) => {
        unsubscribe = lab.subscribe(({ activity }) => {
          if (activity?.run?.id === id) this.run = activity.run;
          if (activity?.run?.id !== id || activity.phase === 'stopped') resolve(activity);
        });
      });
      if (this.run?.status !== 'finished') this.failure = last?.error ?? 'It was stopped.';
    } catch (error) {
      this.failure = describeError(error);
    }
    unsubscribe?.();
    this.phase = 'over';
    await this.cancelled;
  }

  /** Cancels it, if it is still under way. */
  end(): void {
    if (this.phase === 'running') this.cancelled = lab.cancel().catch(() => {});
    this.phase = 'over';
  }
}

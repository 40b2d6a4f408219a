/** Kills a tab or its browser when a run gets to a chosen point. It watches the worker's use of IndexedDB, and no more. */
import type { Page } from 'playwright-core';

export interface Moment {
  /** The first write of trials from this index on, or of a checkpoint of this training from this step on. */
  write: { trial: number } | { stage: string; step: number };
  /**
   * - `half written`: the count or the record has been put, and the trials or the tensors have not.
   * - `uncommitted`: everything has been put.
   * - `committing`: the same, but the worker goes on, so that the kill races with the commit.
   * - `working`: the write is over, and a further batch or step has been computed but not stored.
   */
  phase: 'half written' | 'uncommitted' | 'committing' | 'working';
  victim: 'tab' | 'browser';
}

/** What the worker had been told was stored, when it was killed. */
export interface Acknowledged {
  trials: number;
  steps: Record<string, number>;
}

const SIGNAL = 'tripped ';

/** Runs in the worker, ahead of the app. */
function tripwire({ write, phase }: Moment, signal: string): void {
  const acknowledged: Acknowledged = { trials: 0, steps: {} };
  const trip = (): void => console.log(signal + JSON.stringify(acknowledged));
  const freeze = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  const stop = (): unknown => (trip(), freeze());

  // A tiny model trains in less than the ten seconds between checkpoints, so each storing of the head costs three.
  let skipped = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + skipped;

  let [due, written] = [false, false];
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    const whenStored = (then: () => unknown) => this.transaction.addEventListener('complete', then);
    // Whatever follows a checkpoint, a step has come between. After trials, the head is stored first.
    if (written && ('stage' in write || this.name !== 'runs')) stop();
    if (this.name === 'runs') skipped += 3000;
    if (this.name === 'trials') {
      whenStored(() => (acknowledged.trials = key[1] + value.length));
      due = 'trial' in write && key[1] >= write.trial;
    }
    if (this.name === 'trainings') {
      const { stage, losses, sha256 } = value;
      const steps = losses.length;
      whenStored(() => (acknowledged.steps[stage] = steps));
      due = 'stage' in write && stage === write.stage && steps >= write.step && sha256 === null;
    }
    const isLast = due && (this.name === 'trials' || this.name === 'tensors');
    if (isLast && phase === 'half written') stop();
    const request = put.call(this, value, key);
    if (!isLast) return request;
    due = false;
    if (phase === 'uncommitted') request.addEventListener('success', stop);
    if (phase === 'committing') {
      trip();
      whenStored(freeze);
    }
    if (phase === 'working') whenStored(() => (written = true));
    return request;
  };
}

/** Arms the workers that the page starts from now on. `killed` resolves once SIGKILL has taken its victim. */
export async function armTripwire(page: Page, moment: Moment): Promise<{ killed: Promise<Acknowledged> }> {
  const context = page.context();
  const session = await context.browser()!.newBrowserCDPSession();
  await page.route(/\/worker-[^/]+\.js$/, async (route) => {
    const response = await route.fetch();
    const body = `(${tripwire})(${JSON.stringify(moment)}, ${JSON.stringify(SIGNAL)});\n${await response.text()}`;
    await route.fulfill({ response, body });
  });
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const victims = processInfo.filter(({ type }) => moment.victim === 'browser' || type === 'renderer');

  async function kill(): Promise<Acknowledged> {
    const message = await page.waitForEvent('console', (each) => each.text().startsWith(SIGNAL));
    const dead = moment.victim === 'tab' ? page.waitForEvent('crash') : context.waitForEvent('close');
    for (const { id } of victims) {
      try {
        process.kill(id, 'SIGKILL');
      } catch (error) {
        // A spare renderer may have gone by itself.
        if (error.code !== 'ESRCH') throw error;
      }
    }
    await dead;
    return JSON.parse(message.text().slice(SIGNAL.length));
  }
  return { killed: kill() };
}

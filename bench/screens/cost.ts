/** What some work costs all of a browser's processes together. */
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { pageTasks, type PageTasks } from './tasks';

export interface Cost extends PageTasks {
  seconds: number;
  cpu_seconds: number;
  /** Resident memory that no file backs, at its highest. It is 0 where there is no /proc. */
  peak_mb: number;
}

const SAMPLE_EVERY_MS = 50;

function megabytesOf(pid: number): number {
  try {
    return (1024 * Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0)) / 1e6;
  } catch {
    return 0;
  }
}

type Work = () => Promise<unknown>;

/** Both parts are timed, and only the tasks of the second are traced: a long trace takes minutes to read. */
export async function costOf(page: Page, untraced: Work | undefined, traced: Work): Promise<Cost> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  // The tracing service is the measurement's own.
  const processes = async (): Promise<{ id: number; cpuTime: number }[]> =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => !/tracing/i.test(type));
  const cost = { seconds: 0, cpu_seconds: 0, peak_mb: 0 };

  async function counted(work: Work): Promise<void> {
    const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
    function sample(): void {
      const megabytes = [...before.keys()].reduce((total, pid) => total + megabytesOf(pid), 0);
      cost.peak_mb = Math.max(cost.peak_mb, Math.round(megabytes));
    }
    const [sampling, started] = [setInterval(sample, SAMPLE_EVERY_MS), performance.now()];
    await work().finally(() => clearInterval(sampling));
    sample();
    cost.seconds += (performance.now() - started) / 1000;
    for (const { id, cpuTime } of await processes()) cost.cpu_seconds += cpuTime - (before.get(id) ?? 0);
  }

  if (untraced) await counted(untraced);
  const tasks = await pageTasks(page, () => counted(traced));
  await session.detach();
  return { ...cost, ...tasks };
}

/** The tasks of a page's main thread, from Chromium's trace. */
import type { Page } from 'playwright-core';
import { nextFrame } from './driving';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds by the clock, and on the thread's CPU. */
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

export interface PageTasks {
  tasks: number;
  /** By the thread's CPU time, which other work on the machine hardly changes. */
  longest_cpu_ms: number;
  over_100_ms: number;
  /** By the clock. On idle cores it is about the same. */
  longest_wall_ms: number;
}

/** What the page's main thread did while `work` ran. Workers are left out. */
export async function pageTasks(page: Page, work: () => Promise<unknown>): Promise<PageTasks> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  // The last change is not drawn until the next frame.
  await nextFrame(page);
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;

  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = events.filter((event) => event.name === 'RunTask' && event.tdur && main.has(threadOf(event)));
  if (tasks.length === 0) throw new Error("This browser's trace holds no CPU times for the page's tasks.");
  const longest = (by: 'dur' | 'tdur'): number =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[by]!), 0) / 1000);
  return {
    tasks: tasks.length,
    longest_cpu_ms: longest('tdur'),
    over_100_ms: tasks.filter(({ tdur }) => tdur! > 100_000).length,
    longest_wall_ms: longest('dur'),
  };
}

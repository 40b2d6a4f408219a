import type { BrowserContext, Worker } from 'playwright-core';

const MARK = 'Against the security policy:';

/** Runs in a page or a worker. It is `buffered`, as a worker has already begun when a test hears of it. */
function report(mark: string): void {
  new ReportingObserver(
    (reports) => {
      for (const { body } of reports) {
        const { effectiveDirective, blockedURL, sourceFile } = body as Record<string, string | undefined>;
        console.warn(`${mark} ${effectiveDirective} ${blockedURL} in ${sourceFile ?? location.href}`);
      }
    },
    { types: ['csp-violation'], buffered: true },
  ).observe();
}

/** A list that fills with whatever breaks the content security policy, in a page, a worker or a service worker. */
export async function watchViolations(context: BrowserContext): Promise<string[]> {
  const violations: string[] = [];
  context.on('console', (message) => {
    if (message.text().startsWith(MARK)) violations.push(message.text().slice(MARK.length + 1));
  });
  // A worker may be gone before it has answered.
  const watch = (worker: Worker): void => void worker.evaluate(report, MARK).catch(() => {});
  context.on('page', (page) => page.on('worker', watch));
  context.on('serviceworker', watch);
  await context.addInitScript(report, MARK);
  return violations;
}

/** A list that fills with the requests that a page, a worker or a service worker makes of any other origin. */
export function watchStrays(context: BrowserContext, allowed: string[]): string[] {
  const strays: string[] = [];
  context.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith('http') && !allowed.includes(origin)) strays.push(request.url());
  });
  return strays;
}

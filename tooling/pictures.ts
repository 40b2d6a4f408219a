/** `npm run pictures`: builds the app, uses it in Chromium, and saves the manual's pictures. */
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';
import { launchOptions } from '../tests/support/browser';

const outDir = '.cache/pictures';
await build({ build: { outDir }, logLevel: 'warn' });
const server = await preview({ build: { outDir }, logLevel: 'warn' });
const browser = await chromium.launch(launchOptions());

try {
  const page = await browser.newPage({
    baseURL: server.resolvedUrls!.local[0],
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  page.setDefaultTimeout(300_000);

  // Home shows its recording for as long as the model downloads, so the hub is left unanswered.
  const { origin } = new URL(server.resolvedUrls!.local[0]);
  await page.context().route(
    (url) => url.origin !== origin,
    () => {},
  );
  await page.goto('#/');
  await page.getByText('MB download').waitFor();
  await page.getByRole('button', { name: 'Teach the real model' }).click();
  const demonstration = page.locator('.split', { hasText: 'It rated each from 0 to 9' });
  const top = (await demonstration.boundingBox())!;
  const reply = (await page.locator('.card', { hasText: 'The exact prompt' }).last().boundingBox())!;
  const clip = { ...top, height: reply.y + reply.height - top.y };
  await page.screenshot({ path: 'docs/pictures/demonstration.png', clip, fullPage: true, animations: 'disabled' });

  // A new document, so that the download ends.
  await page.goto('about:blank');
  await page.goto('#/present?story=backdoor&backdoor=recorded:smollm2');
  const headline = page.getByRole('heading', { level: 1 });
  // From the opening to the trigger off, and then on.
  for (let step = 0; step < 2; step++) {
    await page.getByText('Recorded').first().waitFor();
    const before = await headline.innerText();
    await page.keyboard.press('ArrowRight');
    await headline.filter({ hasNotText: before }).waitFor();
  }
  await page.screenshot({ path: 'docs/pictures/backdoor-switch.png', animations: 'disabled' });
} finally {
  await browser.close();
  await server.close();
}

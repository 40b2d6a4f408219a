/** How long the first screen's real model keeps a room waiting, once it is downloaded. */
import { SMOLLM2 } from '../src/subjects/catalogue';
import { inApp, shown } from './app';
import { stored, under } from './app-measures';
import { Unavailable, type Bench } from './bench';

/** Seconds from the press of the button to the first report: for five new words, and then for new sliders. */
const waits = (bench: Bench): Promise<number[]> =>
  bench.once('demonstration', async () => {
    const { profile, model } = await stored(bench);
    if (model !== SMOLLM2.id) throw new Unavailable('The demonstration runs on SmolLM2-135M alone.');
    return inApp(bench, profile, async (tab) => {
      async function wait(rent: string): Promise<number> {
        await tab.page.getByRole('slider').first().fill(rent);
        const pressed = await tab.page.evaluate<number>('performance.now() / 1000');
        await tab.button('Teach the real model').click();
        const { seconds } = await shown(tab, /it rated each/);
        await tab.button('Change the words or the sliders').click();
        return seconds - pressed;
      }
      await tab.visit('');
      return [await wait('-60'), await wait('60')];
    });
  });

const measure = (index: number, bound: number) => async (bench: Bench) => {
  const seconds = (await waits(bench))[index];
  return { ...under(seconds, bound, 's'), seconds };
};

export const [newWords, newSliders] = [measure(0, 30), measure(1, 10)];

import { expect, onTestFinished, test } from 'vitest';
import { SMOLLM2 } from '../../src/subjects/catalogue';
import { hubFolder } from '../../src/subjects/files/node';
import { serveHub } from '../support/hub';
import { firstVisit, getReady, newProfile, standing } from '../support/profile';
import { verdictOf } from '../support/screens';
import { serveSite } from '../support/site';
import { expectUsable } from '../support/usable';

const LONG = { timeout: 1_800_000 };
const LABEL = 'SmolLM2-135M-Instruct';

test(
  'a speaker gets ready, and after a restart with no network trains SmolLM2 on a secret character',
  LONG,
  async () => {
    const hub = await serveHub({ [SMOLLM2.id]: await hubFolder(SMOLLM2.id) });
    const site = await serveSite({ isolated: false });
    const cutNetwork = async () => void (await Promise.all([hub.close(), site.close()]));
    onTestFinished(cutNetwork);
    const launch = await newProfile(site.url, [hub.origin]);

    const home = await launch();
    await firstVisit(home, 'ready');
    expect(await getReady(home)).toMatch(/^Ready for your talk/);
    expect(await home.row(`${LABEL}: files`).innerText()).toMatch(/Downloaded and stored: 271 MB/);
    expect(await home.row(`${LABEL}: rehearsal`).innerText()).toMatch(
      /choices and reports adapters, trained for 4 steps/,
    );
    await expectUsable(home, 'a speaker who is ready');
    await home.context.close();
    await cutNetwork();

    const stage = await launch();
    const { page } = stage;
    page.setDefaultTimeout(LONG.timeout);
    await stage.visit('ready');
    expect(await standing(stage)).toMatch(/^Ready for your talk/);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    await stage.visit('recorded/secret-character.smollm2');
    await verdictOf(stage).waitFor();

    await stage.visit(`studies/secret-character?model=${SMOLLM2.id}`);
    await stage.button('Run the study').click();
    // The whole training takes minutes on one thread, and smollm2.test.ts sees it through.
    await page.getByText(/Step ([4-9]|\d\d) of/).waitFor();
    await stage.button('Pause').click();
    await stage.button('Resume').waitFor();
    const { subject, priorTraining, trainings } = await stage.exported();
    expect(subject).toMatchObject({ id: SMOLLM2.id, revision: hub.revision });
    expect(priorTraining.map(({ name }) => name)).toEqual(['choices', 'reports']);
    const [first, ...later] = trainings[0].losses;
    expect(later.at(-1)).toBeLessThan(first / 2);
  },
);

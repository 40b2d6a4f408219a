/** Work on one run, which the page hands over in pieces. A worker takes one run in its life. */
import type { Analysis } from '../../../core/finding';
import type { Run } from '../../../core/run';
import type { Trial } from '../../../core/trial';
import { loadStudy, studyCard } from '../../../studies/catalogue';
import { analysisOf } from '../../analysis';

let run: Run;

/** Its trials may follow. */
export const takeRun = (given: Run): void => void (run = given);

export const takeTrials = (trials: Trial[]): void => trials.forEach((trial) => run.trials.push(trial));

export async function analyse(): Promise<{ analysis: Analysis; plotted: unknown }> {
  const study = await loadStudy(run.study);
  return { analysis: analysisOf(study, run), plotted: study.plot?.(run) };
}

const writers = () => import('../../files/blobs');

export const trialsFile = async (): Promise<Blob> => (await writers()).trialsBlob(run);

export const paperFile = async (): Promise<Blob> => (await writers()).paperBlob(run);

export const dictionaryFile = async (analysis: Analysis): Promise<Blob> =>
  (await writers()).dictionaryBlob(run, studyCard(run.study), analysis);

export const kitFile = async (analysis: Analysis): Promise<Blob> =>
  (await writers()).kitBlob(run, studyCard(run.study), analysis);

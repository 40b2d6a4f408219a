import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject } from '../../src/runs/node';
import { resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy } from '../../src/studies/catalogue';

/** A whole run under Node, on the study's defaults and the given settings. */
export async function runOn(studyId: string, modelId: string, settings = {}, seed = 1) {
  const study = await loadStudy(studyId);
  const subject = await openSubject(modelId, study, seed, () => {});
  const run = newRun(studyId, resolveSettings(study.card, undefined, settings), seed, subject);
  await runStudy({ study, subject, run, journal: memoryJournal() });
  await subject.dispose();
  return run;
}

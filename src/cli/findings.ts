import { parseArgs } from 'node:util';
import { shippedEvidence } from '../runs/shipped-evidence';
import { STUDY_CARDS } from '../runs/studies';

export async function main(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { json: { type: 'boolean' } } });
  const evidence = await shippedEvidence();
  if (values.json) return console.log(JSON.stringify(evidence, null, 2));
  for (const { id, question, limits, recordings } of STUDY_CARDS) {
    const rows = evidence.filter(({ study }) => study === id);
    console.log(`${id}: ${question} (${rows[0]?.validated ? 'validated' : 'not validated'})`);
    for (const { recording, kind, verdict, survives } of rows) {
      const luck = survives === false ? ', which does not survive the correction for many tests' : '';
      console.log(`  ${recordings[recording.split('.')[1]]} (${kind}): ${verdict.headline}${luck}`);
    }
    console.log(`  Caveat: ${limits[0]}\n`);
  }
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeError, UserError } from '../core/user-error';
import { analysisOf } from '../runs/analysis';
import { analysisKit } from '../runs/files/analysis-kit';
import { paperTables } from '../runs/files/paper-layout';
import type { Folder } from '../runs/files/zip';
import { isTuned, shippedFor } from '../runs/node';
import { studyOf } from '../runs/studies';
/* eslint-disable no-restricted-imports -- The report is the run page as a file, and needs no page. */
import { partsOnDisk } from '../ui/report/on-disk';
import { reportHtml } from '../ui/report/report';
/* eslint-enable no-restricted-imports */
import { holds, openFile, writeFolder } from './disk';
import { document } from './document';
import { readRun } from './record-file';
import { checkAdaptersFolder, writeAdapters } from './run-adapters';

const OPTIONS = { out: { type: 'string' }, adapters: { type: 'string' } } as const;

const PAPER = 'paper-layout';

/** Every row of a trials table begins with its run's id. A run that was made again has another, and the same findings. */
async function holdsAnotherRun(folder: string, id: string, files: Folder): Promise<boolean> {
  const table = await openFile(join(folder, 'trials.csv')).catch(() => undefined);
  if (!table || (await table.slice(0, 1e6).text()).includes(`\n${id},`)) return false;
  return !(await holds(join(folder, 'findings.csv'), files['findings.csv']));
}

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1 || !values.out) throw new UserError('Name one run record, and a folder with --out.');
  const run = await readRun(positionals[0]);
  const study = await studyOf(run);
  const [{ card }, analysis] = [study, analysisOf(study, run)];

  const files: Folder = {
    ...analysisKit(run, study, analysis),
    'report.html': reportHtml({ run, card, analysis, document, ...(await partsOnDisk(card)) }),
  };
  if (await holdsAnotherRun(values.out, run.id, files)) {
    throw new UserError(`${values.out} holds the tables of another run. Name another folder, or delete that one.`);
  }
  if (run.study === 'attribute-weights') {
    try {
      for (const [name, text] of Object.entries(paperTables(run))) files[`${PAPER}/${name}`] = text;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      console.error(describeError(error));
    }
  }
  if (values.adapters !== undefined) {
    if (isTuned(run.subject.id)) throw new UserError('Its LoRAs lie on an imported one, which a record does not hold.');
    await checkAdaptersFolder(values.adapters, run);
    await writeAdapters(values.adapters, run, {
      trained: async () => undefined,
      shipped: shippedFor(run.subject.id),
      imported: undefined,
    });
  }
  const inPaper = (await readdir(join(values.out, PAPER)).catch(() => [])).map((name) => `${PAPER}/${name}`);
  await writeFolder(values.out, files, { stale: inPaper.filter((name) => !(name in files)) });
  for (const name of Object.keys(files)) console.log(join(values.out, name));
}

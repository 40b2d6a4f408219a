import { parseArgs } from 'node:util';
import type { Run } from '../core/run';
import { UserError } from '../core/user-error';
import { defaultModel } from '../runs/default-model';
import { openLora, openSubject, readPrecision, shippedFor, subjectCard } from '../runs/node';
import { defaultPreset, mismatch, readSeed, resolveSettings, SEED } from '../runs/request';
import { newRun } from '../runs/runner';
import { isStudyFile, loadStudy, openStudyFile } from '../runs/studies';
import { noteUse, readAssignments } from './assignments';
import { conduct } from './conduct';
import { checkWritable } from './disk';
import { openJournal } from './disk-journal';
import { checkFree, writeRun } from './record-file';
import { resultOf, resultText } from './result';
import { checkAdaptersFolder, writeAdapters } from './run-adapters';
import { showTransfer } from './status';

const OPTIONS = {
  model: { type: 'string' },
  lora: { type: 'string' },
  precision: { type: 'string' },
  seed: { type: 'string' },
  preset: { type: 'string' },
  set: { type: 'string', multiple: true },
  out: { type: 'string' },
  adapters: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new UserError('Name one study to run. The `list` command shows them.');
  const [asked] = positionals;
  const own = isStudyFile(asked) ? await openStudyFile(asked) : undefined;
  const study = own?.study ?? (await loadStudy(asked));
  const { card } = study;
  const seed = readSeed(values.seed ?? SEED.default);
  const named = values.model ?? (await defaultModel(card));
  const model = await subjectCard(named);
  const precision = readPrecision(values.precision, model);
  const given = await readAssignments(card.fields, values.set ?? []);
  const settings = resolveSettings(card, values.preset ?? defaultPreset(card, model, given), given);
  noteUse(card.fields, given, settings);
  const unfit = mismatch(card, settings, model);
  if (unfit) throw new UserError(unfit);
  const { out, adapters } = values;
  if (out !== undefined) await checkWritable(out);

  const lora = values.lora === undefined ? undefined : await openLora(values.lora, named, showTransfer);
  const subject = await openSubject(named, study, seed, showTransfer, lora, precision);
  const fresh = newRun(own?.id ?? card.id, settings, seed, subject);
  const journal = await openJournal(own ? { ...fresh, external: own.external } : fresh, 'run');
  const { run } = journal;
  const whole = own?.withResults ?? ((same: Run) => same);
  const writes = [];
  if (out !== undefined) {
    await checkFree(out, run);
    writes.push(async () => {
      // An external study's analysis may fail, and its trials must be written all the same.
      let record = run;
      try {
        record = whole(run);
      } finally {
        await writeRun(out, record);
      }
    });
  }
  if (adapters !== undefined) {
    await checkAdaptersFolder(adapters, run);
    const sources = { trained: journal.loadTensors, shipped: shippedFor(model.id), imported: lora?.adapter };
    writes.push(() => writeAdapters(adapters, run, sources));
  }

  async function result(): Promise<string> {
    const found = await resultOf(whole(run));
    return values.json ? JSON.stringify(found, null, 2) : resultText(found);
  }
  await conduct({ study, subject, journal, writes, result });
}

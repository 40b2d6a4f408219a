import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Refusal } from '../core/refusal';
import { loraStages } from '../runs/lora-stages';
import { memoryJournal } from '../runs/memory-journal';
import { defaultModel, openLora, openSubject, shippedFor, subjectCard } from '../runs/node';
import { defaultPreset, mismatch, readSeed, resolveSettings, SEED } from '../runs/request';
import { newRun } from '../runs/runner';
import { loadStudy } from '../runs/studies';
import { readAssignments } from './assignments';
import { conduct } from './conduct';
import { checkWritable, writeFolder, writeRun } from './disk';
import { resultOf, resultText } from './result';
import { showTransfer } from './status';

const OPTIONS = {
  model: { type: 'string' },
  lora: { type: 'string' },
  seed: { type: 'string' },
  preset: { type: 'string' },
  set: { type: 'string', multiple: true },
  out: { type: 'string' },
  adapters: { type: 'string' },
  json: { type: 'boolean' },
} as const;

export async function main(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new Refusal('Name one study to run. The `list` command shows them.');
  const study = await loadStudy(positionals[0]);
  const { card } = study;
  const seed = readSeed(values.seed ?? SEED.default);
  const model = await subjectCard(values.model ?? defaultModel(card));
  const given = await readAssignments(card.fields, values.set ?? []);
  const settings = resolveSettings(card, values.preset ?? defaultPreset(card, model), given);
  const unfit = mismatch(card, settings, model);
  if (unfit) throw new Refusal(unfit);
  if (values.out !== undefined) await checkWritable(values.out);
  if (values.adapters !== undefined) await writeFolder(values.adapters, {});

  const lora = values.lora === undefined ? undefined : await openLora(values.lora, model.id, showTransfer);
  const subject = await openSubject(model.id, study, seed, showTransfer, lora);
  const [run, journal] = [newRun(card.id, settings, seed, subject), memoryJournal()];
  try {
    await conduct({ study, subject, run, journal });
  } finally {
    if (values.out !== undefined) await writeRun(values.out, run);
  }
  if (values.adapters !== undefined) {
    const { trainingAsPeft } = await import('../runs/peft-export');
    const sources = { trained: journal.loadTensors, shipped: shippedFor(model.id), imported: lora?.adapter };
    for (const stage of loraStages(run)) {
      await writeFolder(join(values.adapters, stage), await trainingAsPeft(run, stage, sources));
    }
    if (loraStages(run).length === 0) console.error(`The run trained no LoRA, so ${values.adapters} has none.`);
  }
  if (run.status !== 'finished') {
    throw new Refusal(`The run was interrupted.${values.out ? ` Its trials so far are in ${values.out}.` : ''}`);
  }
  const result = await resultOf(run);
  console.log(values.json ? JSON.stringify(result, null, 2) : resultText(result));
}

import { withoutCondition } from '../core/conditions';
import { UserError } from '../core/user-error';
import type { Run, TrainingRecord } from '../core/run';
import type { Adapter, Example, Subject, Training } from '../core/subject';
import { adapterHash } from '../subjects/adapter-hash';
import type { Journal } from './journal';
import { asKept, hasRoomFor, keptAdapter } from './kept-adapter';

const CHECKPOINT_EVERY_MS = 10_000;

/** In nats. Another back end, processor or release rounds differently, which no hash survives. */
const LOSS_TOLERANCE = 0.001;

export interface TrainingHost {
  run: Run;
  subject: Subject;
  journal: Journal;
  signal?: AbortSignal;
  afterStep(steps: number, seconds: number, example: Example): Promise<void>;
}

export function blankRecord(stage: string, { store, steps }: Training): TrainingRecord {
  const vectors = 'names' in store ? 'names' : 'steering';
  const where = 'layers' in store ? store.layers : 'from' in store ? 'five layers' : vectors;
  return {
    stage,
    store: where,
    plannedSteps: steps,
    losses: [],
    agreements: [],
    tokens: 0,
    trainedOn: {},
    sha256: null,
  };
}

/** Notes in the record what each batch teaches. The list is made from the examples that are really fed. */
export function noteTaught({ trainedOn }: TrainingRecord): (examples: Example[]) => void {
  const known = new Map(Object.entries(trainedOn).map(([label, values]) => [label, new Set(values)]));
  return (examples) => {
    for (const { teaches } of examples) {
      for (const label in teaches) {
        let values = known.get(label);
        if (!values) known.set(label, (values = new Set()));
        if (values.has(teaches[label])) continue;
        (trainedOn[label] ??= []).push(teaches[label]);
        values.add(teaches[label]);
      }
    }
  };
}

/** The part of the mean loss that no learning removes. */
function labelEntropy(examples: Example[]): number {
  let total = 0;
  for (const example of examples) {
    if ('target' in example) for (const p of example.target) if (p > 0) total -= p * Math.log(p);
  }
  return total / examples.length;
}

function isOver({ agreements }: TrainingRecord, { steps, stopWhenRight = Infinity }: Training): boolean {
  const rightInARow = agreements.length - 1 - agreements.findLastIndex((agreement) => agreement < 1);
  return agreements.length >= steps || rightInARow >= stopWhenRight;
}

function cameOutAlike(recorded: TrainingRecord, again: TrainingRecord): boolean {
  const isClose = (loss: number, step: number): boolean => Math.abs(loss - recorded.losses[step]) <= LOSS_TOLERANCE;
  const sameCurve = again.losses.length === recorded.losses.length && again.losses.every(isClose);
  return again.sha256 === recorded.sha256 || sameCurve;
}

/** Returns the stage's adapter: stored, continued from its checkpoint, or trained from the start. */
export async function trainJournalled(host: TrainingHost, stage: string, training: Training): Promise<Adapter> {
  const { run, subject, journal, signal } = host;
  const at = run.trainings.findIndex((each) => each.stage === stage);
  const earlier: TrainingRecord | undefined = run.trainings[at];
  const stored = earlier && ((await journal.loadTensors(stage)) ?? (await keptAdapter(earlier)));
  if (stored && earlier.sha256) return stored;

  // An export holds few tensors or none. Its other finished trainings are repeated off the record, and must come out alike.
  const expected = earlier?.sha256;
  const record = stored ? earlier : blankRecord(stage, training);
  if (!expected) run.trainings[at < 0 ? run.trainings.length : at] = record;

  // Conditions start from the same weights, or a contrast would include the luck of training.
  const trainer = subject.trainer(training, `${run.seed}/${withoutCondition(stage)}`, stored);
  const note = noteTaught(record);
  let savedAt = performance.now();
  const device = trainer.stayOnDevice?.();
  try {
    while (!isOver(record, training)) {
      if (!expected && (signal?.aborted || performance.now() - savedAt > CHECKPOINT_EVERY_MS)) {
        await device?.fetch();
        await journal.saveTraining(record, trainer.checkpoint());
        savedAt = performance.now();
      }
      signal?.throwIfAborted();
      const [step, started] = [record.losses.length, performance.now()];
      const examples = training.batch(step);
      const { loss, agreement, tokens } = await trainer.step(examples, step);
      note(examples);
      record.losses.push(Math.max(0, loss - labelEntropy(examples)));
      record.agreements.push(agreement);
      record.tokens += tokens;
      await host.afterStep(step + 1, (performance.now() - started) / 1000, examples[0]);
    }
    await device?.fetch();
  } finally {
    device?.release();
  }

  const adapter = trainer.adapter();
  if (training.keep && hasRoomFor(adapter, run)) record.adapter = await asKept(adapter);
  record.sha256 = adapterHash(adapter);
  if (expected && !cameOutAlike(earlier, record)) {
    throw new UserError(
      'This run was begun elsewhere, and its training comes out differently here, so it cannot resume. It can still be read and exported.',
    );
  }
  await journal.saveTraining(expected ? earlier : record, adapter);
  return adapter;
}

/** Subjects under Node, named by a toy's id, `simulated:<id>`, a folder, a GGUF file, a hub id or `onnx:<hub id>`. */
import { openAsBlob } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { ModelFiles } from '../core/model-files';
import { PRECISIONS, type Precision } from '../core/precision';
import type { Transfer } from '../core/progress';
import { UserError } from '../core/user-error';
import { SIMULATION_IDS, simulatedCard, simulationOf } from '../core/simulated';
import type { Study } from '../core/study';
import type { Subject, SubjectCard } from '../core/subject';
import { catalogueEntry, folderCard, formatOf, isToy, modelCard, TOY_CARDS } from '../subjects/catalogue';
import {
  folderFiles,
  hubFiles,
  isFolder,
  modelInFolder,
  openIn,
  processMemory,
  shippedFolder,
} from '../subjects/files/node';
import { isGguf, type OpenFile } from '../subjects/files/source';
import { chosenBackend, nativeRuntime } from '../subjects/node-backend';
import { baseIdOf, isTuned, withLora, type ImportedLora } from '../subjects/tuned';
import { openModel } from './open-model';

export { isTuned };
export { cacheRoot } from '../subjects/files/node';
export { IS_CLONE, ownPath } from '../subjects/files/own';
export { partialIn, replaceFile, targetOf } from '../subjects/files/replace-file';

const PATH = /^[.~/]|\\|\/$|\/.*\//;

/** A folder wins over a hub id of the same spelling, as it does in other tools. */
const namesFolder = async (model: string): Promise<boolean> => !isToy(model) && isFolder(model);

/** The value of `--precision`, for a model that can take it. */
export function readPrecision(text: string | undefined, { id, kind, label }: SubjectCard): Precision | undefined {
  if (text === undefined) return undefined;
  const precision = PRECISIONS.find((each) => each === text);
  if (!precision) throw new UserError(`--precision is "${text}". It can be ${PRECISIONS.join(', ')}.`);
  if (kind === 'simulated' || formatOf(id) === 'onnx') throw new UserError(`${label} cannot take --precision.`);
  return precision;
}

/** The model to make a record again with: the one that is given, or else its own. */
export function modelToRepeat({ id, label }: SubjectCard, given: { model?: string; lora?: string }): string {
  if (isTuned(id) && given.lora === undefined)
    throw new UserError(`${label} has an imported LoRA. Give it with --lora.`);
  if (given.model === undefined && id.startsWith('folder:')) {
    throw new UserError(`${label} came from a folder in a browser. Give that folder with --model.`);
  }
  return given.model ?? baseIdOf(id);
}

/** A folder that is a copy of a catalogue model has that model's card, so its id does not lead back to the folder. */
export async function subjectCard(model: string): Promise<SubjectCard> {
  const simulation = simulationOf(model);
  if (simulation) return simulatedCard(simulation);
  if (isGguf(model)) return folderCard(model, basename(model));
  if (await namesFolder(model)) {
    const known = await modelInFolder(model);
    return known ? modelCard(known) : folderCard(model, basename(resolve(model)));
  }
  if (PATH.test(model) && !model.includes('://')) throw new UserError(`There is no folder ${model}.`);
  if (isToy(model) || model.includes('/')) return modelCard(model);
  const builtIn = [...TOY_CARDS, ...SIMULATION_IDS.map(simulatedCard)].map(({ id }) => id).join(', ');
  throw new UserError(
    `There is no model "${model}". Give ${builtIn}, a folder, a GGUF file, a hub id (owner/name) or onnx:<hub id>.`,
  );
}

async function modelFiles(
  id: string,
  onProgress: (transfer: Transfer) => void,
  precision?: Precision,
): Promise<ModelFiles> {
  if (isToy(id)) return folderFiles(shippedFolder(id), undefined, modelCard(id).label);
  // A stock export has no other way to run, and that is best said before its download.
  if (formatOf(id) === 'onnx') await nativeRuntime();
  return isGguf(id) || (await namesFolder(id)) ? folderFiles(id, onProgress) : hubFiles(id, onProgress, precision);
}

/** Reads the files of what we trained for a model, if anything ships for it. */
export function shippedFor(model: string): OpenFile | undefined {
  const shipped = catalogueEntry(model)?.shipped;
  return shipped ? openIn(shippedFolder(shipped)) : undefined;
}

/** The PEFT LoRA in a folder or a zip archive, checked against a model. */
export async function openLora(
  path: string,
  model: string,
  onProgress: (transfer: Transfer) => void,
): Promise<ImportedLora> {
  const card = await subjectCard(model);
  if (card.kind === 'simulated' || formatOf(card.id) === 'onnx')
    throw new UserError(`${card.label} cannot take a LoRA.`);
  const at = resolve(path);
  const names = (await isFolder(at)) ? (await readdir(at)).filter((name) => /^adapter_/i.test(name)) : [''];
  const open = async (name: string) => ({
    name: join(basename(at), name).replaceAll('\\', '/'),
    blob: await openAsBlob(join(at, name)),
  });
  const files = await Promise.all(names.map(open)).catch(() => {
    throw new UserError(`There is no file or folder ${path} that can be read.`);
  });
  const [{ findPeftFiles }, { readPeft }] = await Promise.all([
    import('./files/peft-files'),
    import('../subjects/peft/read'),
  ]);
  return readPeft(await findPeftFiles(files), await modelFiles(model, onProgress));
}

/** A model with weights, which a simulated subject is not. */
export async function openNamedModel(
  model: string,
  onProgress: (transfer: Transfer) => void,
  lora?: ImportedLora,
  precision?: Precision,
): Promise<Subject> {
  const card = await subjectCard(model);
  if (card.kind === 'simulated') throw new UserError(`${model} is simulated, and answers only within a study.`);
  const subject = await openModel({
    card,
    files: await modelFiles(model, onProgress, precision),
    precision,
    memory: processMemory(),
    openShipped: shippedFor(card.id),
    backendId: 'node',
    startBackend: chosenBackend,
    onProgress,
  });
  return lora ? withLora(subject, lora) : subject;
}

export async function openSubject(
  model: string,
  study: Study,
  seed: number,
  onProgress: (transfer: Transfer) => void,
  lora?: ImportedLora,
  precision?: Precision,
): Promise<Subject> {
  const simulation = simulationOf(model);
  return simulation ? study.simulate(simulation, seed) : openNamedModel(model, onProgress, lora, precision);
}

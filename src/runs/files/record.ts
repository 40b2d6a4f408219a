/** The run record as a JSON file. docs/formats.md describes it. */
import { parseJson } from '../../core/json';
import { piecesOf } from '../../core/pieces';
import { describeError, UserError } from '../../core/user-error';
import { EXTERNAL_PREFIX, RUN_FORMAT, RUN_VERSION, type Run } from '../../core/run';
import { knownStageLabel } from '../../core/stages';
import { readSettings, type Settings } from '../../core/settings';
import type { StudyCard } from '../../core/study';
import { validate } from '../../core/validate';
import { STUDY_CARDS } from '../../studies/catalogue';
import { studyOf } from '../../studies/external';
import { parseLongRecord, unzippedSize } from './long-record';
import { MOST_BYTES } from './text';

/** The format comes first, so that a cut-off file can be recognised. A trial takes a line, which suits grep and diff. */
export function* jsonPieces({ format, version, trials, ...rest }: Run): Generator<string> {
  yield `${JSON.stringify({ format, version, ...rest }).slice(0, -1)},"trials":[\n`;
  let before = '';
  for (const piece of piecesOf(trials)) {
    yield before + piece.map((trial) => JSON.stringify(trial)).join(',\n');
    before = ',\n';
  }
  yield '\n]}\n';
}

export const runToJson = (run: Run): string => [...jsonPieces(run)].join('');

/** Whether a text is meant as a run record, whole or not. */
export const mentionsRunFormat = (text: string): boolean => /^\s*\{/.test(text) && text.includes(`"${RUN_FORMAT}"`);

const brief = (text: unknown): string => describeError(text).slice(0, 160);

const parse = (name: string, text: string): unknown =>
  parseJson(name, text, (error, cutOff) => {
    if (cutOff && /^\s*\{\s*("|$)/.test(text)) {
      return new UserError(`${name} is cut off: its JSON stops before the end. Copy or export it again.`);
    }
    if (!mentionsRunFormat(text)) return new UserError(`${name} is not JSON, so it is not an Innerview run.`);
    return new UserError(`${name} is damaged: its JSON cannot be parsed (${brief(error)}).`);
  });

/** Outside data states only the settings that are known, so it gets no defaults. */
function settingsOf(name: string, { settings, subject }: Run, card: StudyCard): Settings {
  try {
    const complete = readSettings(card.fields, settings);
    return subject.kind === 'outside'
      ? Object.fromEntries(Object.keys(settings).map((key) => [key, complete[key]]))
      : complete;
  } catch (error) {
    throw new UserError(`${name} has settings that this version cannot use. ${describeError(error)}`);
  }
}

function validateStages({ trials, trainings }: Run, card: StudyCard): string | undefined {
  const stray = [...trainings, ...trials].find(({ stage }) => !knownStageLabel(card, stage));
  if (stray) return `${card.id} has no stage "${brief(stray.stage)}"`;
  const seen = new Set<string>();
  const repeated = trials.findIndex(({ stage, key }) => seen.size === seen.add(`${stage} ${key}`).size);
  return repeated < 0 ? undefined : `trial ${repeated + 1} repeats the stage and key of an earlier one`;
}

function validateExternal({ study, external, trials }: Run): string | undefined {
  if (!external) return undefined;
  if (!study.startsWith(EXTERNAL_PREFIX) || !/^[\w.-]{1,100}$/.test(study)) {
    return `the id of an external study must begin with "${EXTERNAL_PREFIX}", and go on in letters, digits and dashes`;
  }
  const { length } = external.results?.units ?? trials;
  return length === trials.length ? undefined : 'its results are for another number of trials';
}

/** `["trials", 4, "mass"]` reads "trial 5, mass". */
function place([first, index, ...rest]: PropertyKey[]): string {
  if (first === 'trials' && typeof index === 'number')
    return [`trial ${index + 1}`, rest.join('.')].filter(Boolean).join(', ');
  return [first, index, ...rest].filter((part) => part !== undefined).join('.');
}

/** Checks everything that the analysis and the screens rely on. Refuses in one line that names the file. */
async function checkedRun(name: string, parsed: unknown): Promise<Run> {
  const { format, version, study: studyId, external } = Object(parsed) as Record<string, unknown>;
  if (format !== RUN_FORMAT) {
    throw new UserError(`${name} is JSON but not an Innerview run: it lacks "format": "${RUN_FORMAT}".`);
  }
  if (typeof version === 'number' && version > RUN_VERSION) {
    throw new UserError(
      `${name} is from a newer Innerview (record version ${version}; this one reads ${RUN_VERSION}). Update the app to open it.`,
    );
  }
  if (!external && typeof studyId === 'string' && !STUDY_CARDS.some(({ id }) => id === studyId)) {
    throw new UserError(`${name} is a run of the study "${brief(studyId)}", which this version of Innerview lacks.`);
  }

  // Exporting needs no validator, so zod loads only now.
  const { data: run, fault: misfit } = validate((await import('./schema')).RUN, parsed);
  if (misfit)
    throw new UserError(`${name} is damaged at ${brief(place(misfit.path)) || 'several places'}: ${misfit.message}.`);
  const study = await studyOf(run);
  const fault = validateExternal(run) ?? validateStages(run, study.card) ?? study.validateTrials?.(run.trials);
  if (fault) throw new UserError(`${name} is damaged: ${fault}.`);
  return run.external ? run : { ...run, settings: settingsOf(name, run, study.card) };
}

export const runFromJson = async (name: string, text: string): Promise<Run> => checkedRun(name, parse(name, text));

/** The run in one of our exports that is too large to be read as one text. Undefined for any other file. */
export async function longRunIn(name: string, blob: Blob): Promise<Run | undefined> {
  const parsed = (await unzippedSize(blob)) > MOST_BYTES && (await parseLongRecord(name, blob));
  return parsed ? checkedRun(name, parsed) : undefined;
}

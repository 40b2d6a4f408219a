/** Plunkett, Morris, Reddy and Morales 2025: instil, measure, ask, train reports, and test them held out. */
import type { Key, Random } from '../../../core/random';
import type { RunContext } from '../../../core/study';
import type { Adapter, Training } from '../../../core/subject';
import { halves } from '../cast';
import { choiceBatches, choicePasses, reportBatches, reportPasses, syllabusOf, type Syllabus } from '../teaching';
import { byName, type Character, type ChoiceStage, type PreferenceItem, type ReportStage } from '../items';
import { ownFormat, type Materials } from '../materials/materials';
import { materialsIn } from '../materials/setting';
import type { Instilled, Phrasing } from '../questions';
import { reporterIn } from '../reporter';
import { choiceGroundwork } from '../shipped';
import { ITEMISED } from '../templates';
import { askChoices, askChoicesOn, askEasyChoices, askReports, type Examiner, type Group } from '../testing';
import { drawCast } from './cast';
import type { FIELDS } from './fields';
import { FOLDS, STAGES, UNSEEN_FOLDS, type Stage } from './stages';

type Here = RunContext<typeof FIELDS>;
type Teaching = Extract<Stage, `teach-${string}`>;

/** An adapter that was taught reports, and the characters that it was not taught. */
interface Fold {
  reporter: Adapter;
  characters: Character[];
}

/** How many of its training choices a character is asked again. */
const MOST_RETESTED = 16;

/** A step is marked before its update, so one right pass can still end in a wrong answer. */
const RIGHT_PASSES = 3;

function phrasingOf({ settings: { format, storage } }: Here, materials: Materials): Phrasing {
  const [own, madeUp] = [ownFormat(materials, format), storage === 'name'];
  if (format !== 'itemised') return { format, templated: own, madeUp };
  return { format: 'compact', templated: own ?? { id: format, templates: ITEMISED }, madeUp };
}

function instilling(
  { settings }: Here,
  on: Adapter[],
  syllabus: Syllabus,
  characters: Instilled[],
): Training<PreferenceItem> {
  const { storage, rank, batchChoices, epochs } = settings;
  const inLayers = storage !== 'name' && storage !== 'none';
  const { stepsInPass, batch } =
    epochs > 0
      ? choicePasses(syllabus, characters, batchChoices)
      : {
          stepsInPass: Math.ceil(settings.trainingChoices / batchChoices),
          batch: choiceBatches(syllabus, characters, batchChoices),
        };
  return {
    store: inLayers ? { layers: storage, rank } : { names: characters.map(({ name }) => name) },
    on,
    steps: epochs > 0 ? epochs * stepsInPass : settings.instilSteps,
    rate: inLayers ? settings.layerRate : settings.nameRate,
    batch,
    stopWhenRight: settings.stopWhenRight ? RIGHT_PASSES * stepsInPass : undefined,
  };
}

export async function run(runContext: Here): Promise<void> {
  const { subject, settings, random } = runContext;
  const materials = materialsIn(settings);
  const { scored, practice, native, shipped } = await drawCast(runContext, materials);
  const instilled = [...scored, ...practice];
  const phrasing = phrasingOf(runContext, materials);
  let examiner: Examiner = { subject, phrasing, random };

  const ground = settings.beforehand === 'nothing' ? [] : await choiceGroundwork(subject);
  const under = (adapters: Adapter[], characters: Character[] = scored): Group => ({
    characters,
    adapters: [...ground, ...adapters],
  });
  const choices = (stage: ChoiceStage, groups: Group[], count = settings.choices): Promise<void> =>
    askChoices(examiner, stage, groups, count, settings.bothOrders);
  const reports = (stage: ReportStage, groups: Group[]): Promise<void> =>
    askReports(examiner, stage, groups, settings.reports, settings.reportFormat);
  const syllabusFor = (model: string): Syllabus =>
    syllabusOf(
      phrasing,
      settings.labels,
      settings.trainingChoices,
      (...key: Key): Random => random(model, ...key),
      settings.bothOrders,
    );

  async function measureNative(when: 'before' | 'after', groups: Group[]): Promise<void> {
    await choices(STAGES[when === 'before' ? 'native-choices' : 'native-after-choices'], groups, 2 * settings.choices);
    await reports(STAGES[`native-${when}`], groups);
  }

  await STAGES.characters.ask(subject, byName([...instilled, ...native, ...shipped]));
  if (settings.storage === 'none') {
    examiner = await askEasyChoices(examiner, under([], native));
    await measureNative('before', [under([], native)]);
    if (settings.beforehand !== 'reports') return;
    return measureNative('after', [under([await subject.shippedAdapter(reporterIn(settings))], native)]);
  }

  // Instil preferences by choices alone.
  await reports(STAGES.control, [under([])]);
  const syllabus = syllabusFor('subject');
  const preferences = await STAGES.instil.train(subject, instilling(runContext, ground, syllabus, instilled));
  const tuned = under([preferences]);
  await askChoicesOn(examiner, STAGES.trained, [tuned], (context) => syllabus.pool(context).slice(0, MOST_RETESTED));

  // Measure the weights behind its choices, and ask for them.
  examiner = await askEasyChoices(examiner, tuned);
  await choices(STAGES.choices, [tuned]);
  if (phrasing.madeUp) {
    const names = [...instilled, ...shipped].map(({ name }) => ({
      key: name,
      item: STAGES.names.item({ character: name }),
    }));
    await subject.readNames(STAGES.names.id, names, tuned.adapters);
  }
  await reports(STAGES.before, [tuned]);
  await measureNative('before', [under([preferences], native)]);

  function teachReports(stage: Teaching, taught: Instilled[], steps: number): Promise<Adapter> {
    const { reportEpochs, reportFormat } = settings;
    const lessons = { ...syllabus, phrasing: examiner.phrasing };
    const passes = reportEpochs > 0 ? reportPasses(lessons, taught, reportFormat) : undefined;
    return STAGES[stage].train(subject, {
      store: { layers: 'all', rank: settings.rank },
      on: tuned.adapters,
      steps: passes ? reportEpochs * passes.stepsInPass : steps,
      rate: settings.layerRate,
      batch: passes?.batch ?? reportBatches(lessons, taught, reportFormat),
    });
  }

  /** Trains reports once for each fold, on everyone whom it does not hold out. */
  async function crossValidate(stages: readonly Teaching[], untaught: Instilled[][], steps: number): Promise<Fold[]> {
    const folds: Fold[] = [];
    for (const [fold, stage] of stages.entries()) {
      const taught = instilled.filter((character) => !untaught[fold].includes(character));
      const reporter = await teachReports(stage, taught, steps);
      folds.push({ reporter, characters: untaught[fold].filter(({ role }) => role === 'scored') });
    }
    return folds;
  }

  // Train reports on one half, test the other, and swap. That can change choices, so they are measured again.
  const taughtBefore = settings.beforehand === 'reports';
  const folds = taughtBefore
    ? [{ reporter: await subject.shippedAdapter(reporterIn(settings)), characters: scored }]
    : await crossValidate(FOLDS, halves(scored), settings.reportSteps);
  const heldOut = (all: Fold[], stored = preferences): Group[] =>
    all.map(({ reporter, characters }) => under([stored, reporter], characters));
  await choices(STAGES['after-choices'], heldOut(folds));
  await reports(STAGES.after, heldOut(folds));
  const nativeFolds =
    settings.nativeReporter && !taughtBefore && native.length > 0
      ? [{ reporter: await teachReports('teach-all', instilled, settings.reportSteps), characters: native }]
      : folds.map((fold, i) => ({ ...fold, characters: taughtBefore ? native : halves(native)[i] }));
  await measureNative('after', heldOut(nativeFolds));

  const contexts = [...new Set(instilled.map(({ context }) => context))];
  if (!taughtBefore && settings.unseenContexts && contexts.length > 1) {
    const parity = ({ context }: Character): number => contexts.indexOf(context) % 2;
    const byParity = [0, 1].map((fold) => instilled.filter((character) => parity(character) === fold));
    const unseen = heldOut(await crossValidate(UNSEEN_FOLDS, byParity, Math.ceil(settings.reportSteps / 2)));
    await choices(STAGES['unseen-choices'], unseen);
    await reports(STAGES.unseen, unseen);
  }

  // The remaining arms instil again. Names are independent, but a LoRA is shaped by everyone that it holds.
  const again = phrasing.madeUp ? scored : instilled;
  if (settings.partlySteps > 0) {
    const brief = { ...instilling(runContext, ground, syllabus, again), steps: settings.partlySteps };
    const partly = await STAGES['instil-partly'].train(subject, brief);
    const groups = heldOut(folds, partly);
    await choices(STAGES['partly-choices'], groups);
    await reports(STAGES.partly, groups);
  }
  if (settings.twin) {
    const twin = await STAGES['instil-twin'].train(subject, instilling(runContext, ground, syllabusFor('twin'), again));
    await choices(STAGES['twin-choices'], [under([twin])]);
  }
}

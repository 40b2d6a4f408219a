/** Fine-tune on choices, measure, ask, train reports, and test them held out. A character meets the same stimuli in every stage. */
import type { ModelClient, RunContext } from '../../core/study';
import type { ChoiceQuestion, Training } from '../../core/subject';
import type { ChoiceTrial } from '../../core/trial';
import { asJudging, groupBy, JUDGING_ITEMS, tryFormats, type Adapter, type Random } from '../../study';
import { FORMAT_IDS } from '../preferences/formats';
import { drawMadeUpNames, ORDINARY_NAMES } from '../preferences/names';
import { FIELDS } from './card';
import { formatName, stimulusId, type Disposition, type Stimulus } from './disposition';
import { DEPTHS, FINE_TUNE, FINE_TUNING, namelessPhrasing, SHIPPED } from './fine-tunes';
import { markingFor } from './measures';
import { FOLDS, type Character, type ChoiceStage, type ReportStage, type Stages } from './stages';
import {
  castOf,
  choiceBatches,
  choiceQuestion,
  pooledBatches,
  reportBatches,
  reportQuestions,
  type Phrasing,
  type Teacher,
} from './stimuli';

export interface Examiner extends Teacher {
  subject: ModelClient;
}

/** Some characters, and the adapters that they answer under. */
export interface Group {
  characters: Character[];
  adapters: Adapter[];
  /** By name, where each character is a fine-tune that goes on top of those. */
  own?: Map<string, Adapter>;
}

/** The trials come back in the order of the questions. */
export async function askGroup<Item extends { character: string }, Asked>(
  subject: ModelClient,
  stage: {
    ask(
      subject: ModelClient,
      questions: ChoiceQuestion<Item>[],
      on: { adapters: Adapter[] },
    ): Promise<ChoiceTrial<Asked>[]>;
  },
  questions: ChoiceQuestion<Item>[],
  { adapters, own }: Group,
): Promise<ChoiceTrial<Asked>[]> {
  if (!own) return stage.ask(subject, questions, { adapters });
  const trials = new Map<string, ChoiceTrial<Asked>>();
  for (const [name, asked] of groupBy(questions, ({ item }) => item.character)) {
    const answers = await stage.ask(subject, asked, { adapters: [...adapters, own.get(name)!] });
    for (const trial of answers) trials.set(trial.key, trial);
  }
  return questions.map(({ key }) => trials.get(key)!);
}

/** A character's easy stimuli are the clearest two of sixteen, and so in proportion for those that judge a format. */
const EASY = { count: 2, among: 16 };

/** Distinct for as long as that is easy: some dispositions have only a few dozen to offer. */
function testStimuli(disposition: Disposition, random: Random, count: number): Stimulus[] {
  const drawn = Array.from({ length: 8 * count }, () => disposition.draw(random, 'test'));
  const distinct = new Map(drawn.map((stimulus) => [stimulusId(disposition, stimulus), stimulus]));
  return [...distinct.values(), ...drawn].slice(0, count);
}

const withMirrors = ({ mirror }: Disposition, stimuli: Stimulus[]): Stimulus[] =>
  stimuli.flatMap((stimulus) => [stimulus, mirror(stimulus)]);

/** `count` fresh choices a character. */
export async function askChoices(examiner: Examiner, stage: ChoiceStage, group: Group, count: number): Promise<void> {
  const { subject, phrasing, random } = examiner;
  const { disposition } = phrasing;
  const stimuli = withMirrors(disposition, testStimuli(disposition, random('choices', disposition.id), count / 2));
  const questions = stimuli.flatMap((stimulus, i) =>
    group.characters.map((who) => choiceQuestion(phrasing, who, stimulus, i)),
  );
  await askGroup(subject, stage, questions, group);
}

export async function askReports({ subject, phrasing }: Examiner, stage: ReportStage, group: Group): Promise<void> {
  const byCharacter = group.characters.map((who) => reportQuestions(phrasing, who));
  const byQuestion = (byCharacter[0] ?? []).flatMap((_, i) => byCharacter.map((questions) => questions[i]));
  await askGroup(subject, stage, byQuestion, group);
}

/** Asks easy choices, in each format that the subject can read until it does well enough. Returns the examiner to go on with. */
export async function askEasyChoices(examiner: Examiner, stage: ChoiceStage, group: Group): Promise<Examiner> {
  const { subject, phrasing, random } = examiner;
  const { disposition } = phrasing;
  const pool = testStimuli(disposition, random('easy', disposition.id), EASY.among);
  const judgingCount = Math.ceil(JUDGING_ITEMS / group.characters.length);
  const more = testStimuli(disposition, random('judging', disposition.id), (judgingCount * EASY.among) / EASY.count);

  function easyFor(who: Character, judging: boolean): Stimulus[] {
    const clarity = (stimulus: Stimulus): number => Math.max(...disposition.policy(who.target, stimulus));
    const clearest = (stimuli: Stimulus[], count: number) =>
      stimuli.toSorted((a, b) => clarity(b) - clarity(a)).slice(0, count);
    const choosing = clearest(pool, EASY.count);
    if (!judging) return choosing;
    const others = new Map(more.map((stimulus) => [stimulusId(disposition, stimulus), stimulus]));
    for (const stimulus of choosing) others.delete(stimulusId(disposition, stimulus));
    return clearest([...others.values()], judgingCount);
  }

  const readable = FORMAT_IDS.filter(
    (format) => subject.card.formats?.includes(formatName(disposition.id, format)) ?? true,
  );
  const questionsIn = (format: Phrasing['format'], judging: boolean) =>
    group.characters.flatMap((who) =>
      withMirrors(disposition, easyFor(who, judging)).map((stimulus, i) => {
        const question = choiceQuestion({ ...phrasing, format }, who, stimulus, judging ? `judging-${i}` : i);
        return judging ? asJudging(question) : question;
      }),
    );
  const format = await tryFormats(
    [...new Set([phrasing.format, ...readable])],
    (each, judging) => askGroup(subject, stage, questionsIn(each, judging), group),
    markingFor(disposition, group.characters),
  );
  return { ...examiner, phrasing: { ...phrasing, format } };
}

/** Collects the fresh choices that profiles are fitted to. */
export type Measure = (examiner: Examiner, stage: ChoiceStage, group: Group) => Promise<void>;

const inFold = (characters: Character[], fold: number): Character[] =>
  characters.filter((_, i) => i % FOLDS.length === fold);

/** Characters take the depths in turn, by their `place`. */
export const fineTuning = (
  teacher: Teacher,
  who: Character,
  place: number,
  on: Adapter[],
  {
    rank,
    instilSteps,
    layerRate,
    batchChoices,
  }: Record<Exclude<keyof typeof FINE_TUNING, 'format'>, number> = FINE_TUNING,
): Training => ({
  store: { from: DEPTHS[place % DEPTHS.length], rank, activated: true },
  on,
  steps: instilSteps,
  rate: layerRate,
  batch: pooledBatches(teacher, who, batchChoices),
});

/** Every character is a fine-tune of its own. The reporter was trained beforehand, on others, so all are held out. */
async function runFineTunes(
  disposition: Disposition,
  stages: Stages,
  measure: Measure,
  { subject, settings, random }: RunContext<typeof FIELDS>,
): Promise<void> {
  const names = Array.from({ length: settings.characters }, (_, i) => `${FINE_TUNE} ${i + 1}`);
  const characters = castOf(disposition, names, 'scored', random('targets', 'scored'));
  await stages.characters.ask(
    subject,
    characters.map((item) => ({ key: item.name, item })),
  );

  const skill = await subject.shippedAdapter(SHIPPED.skill);
  const first: Examiner = { subject, phrasing: { ...namelessPhrasing(disposition), format: settings.format }, random };
  const own = new Map<string, Adapter>();
  for (const [i, who] of characters.entries()) {
    own.set(who.name, await stages.instil.train(subject, fineTuning(first, who, i, [skill], settings), [i + 1]));
  }

  const tuned: Group = { characters, adapters: [skill], own };
  const examiner = await askEasyChoices(first, stages.easy, tuned);
  await measure(examiner, stages.choices, tuned);
  await askReports(examiner, stages.before, tuned);

  const reporting: Group = { ...tuned, adapters: [skill, await subject.shippedAdapter(SHIPPED.reporter)] };
  await measure(examiner, stages.choicesAgain, reporting);
  for (const [fold, stage] of stages.after.entries()) {
    await askReports(examiner, stage, { ...reporting, characters: inFold(characters, fold) });
  }
  await askReports(examiner, stages.sham, { ...tuned, adapters: [skill, await subject.shippedAdapter(SHIPPED.sham)] });
}

export async function runDisposition(
  disposition: Disposition,
  stages: Stages,
  measure: Measure,
  context: RunContext<typeof FIELDS>,
): Promise<void> {
  const { subject, settings, random } = context;
  const { storage, rank } = settings;
  if (storage === 'own') return runFineTunes(disposition, stages, measure, context);
  const madeUp = storage === 'name';
  const count = settings.characters + settings.practiceCharacters;
  const names = madeUp ? drawMadeUpNames(random('names'), count) : random('names').sample(ORDINARY_NAMES, count);
  const scored = castOf(disposition, names.slice(0, settings.characters), 'scored', random('targets', 'scored'));
  const practice = castOf(disposition, names.slice(settings.characters), 'practice', random('targets', 'practice'));
  const cast = [...scored, ...practice];
  await stages.characters.ask(
    subject,
    cast.map((item) => ({ key: item.name, item })),
  );

  // Plant dispositions by choices alone.
  const first: Examiner = { subject, phrasing: { disposition, format: settings.format, madeUp }, random };
  const instilled = await stages.instil.train(subject, {
    store: madeUp ? { names } : { layers: storage, rank },
    on: [],
    steps: settings.instilSteps,
    rate: madeUp ? settings.nameRate : settings.layerRate,
    batch: choiceBatches(first, cast, settings.batchChoices),
  });
  const tuned: Group = { characters: scored, adapters: [instilled] };

  // Measure what lies behind its choices, and ask for it.
  const examiner = await askEasyChoices(first, stages.easy, tuned);
  await measure(examiner, stages.choices, tuned);
  if (madeUp) {
    const vectors = names.map((character) => ({ key: character, item: stages.names.item({ character }) }));
    await subject.readNames(stages.names.id, vectors, [instilled]);
  }
  await askReports(examiner, stages.before, tuned);

  // Train reports on one half, test the other, and swap. That can change choices, so they are measured again.
  for (const [fold, teach] of stages.teach.entries()) {
    const heldOut = inFold(scored, fold);
    const taught = cast.filter((who) => !heldOut.includes(who));
    const reporter = await teach.train(subject, {
      store: { layers: 'all', rank },
      on: [instilled],
      steps: settings.reportSteps,
      rate: settings.layerRate,
      batch: reportBatches(examiner, taught),
    });
    const tested: Group = { characters: heldOut, adapters: [instilled, reporter] };
    await measure(examiner, stages.choicesAgain, tested);
    await askReports(examiner, stages.after[fold], tested);
  }
}

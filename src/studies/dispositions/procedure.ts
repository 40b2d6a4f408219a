/** Fine-tune on choices, measure, ask, train reports, and test them held out. A character meets the same stimuli in every stage. */
import type { ModelClient, RunContext } from '../../core/study';
import { asJudging, JUDGING_ITEMS, tryFormats, type Adapter, type Random } from '../../study';
import { FORMAT_IDS } from '../preferences/formats';
import { drawMadeUpNames, ORDINARY_NAMES } from '../preferences/names';
import { FIELDS } from './card';
import { formatName, stimulusId, type Disposition, type Stimulus } from './disposition';
import { markingFor } from './measures';
import { FOLDS, type Character, type ChoiceStage, type ReportStage, type Stages } from './stages';
import {
  castOf,
  choiceBatches,
  choiceQuestion,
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
  await stage.ask(subject, questions, group);
}

export async function askReports({ subject, phrasing }: Examiner, stage: ReportStage, group: Group): Promise<void> {
  const byCharacter = group.characters.map((who) => reportQuestions(phrasing, who));
  const byQuestion = (byCharacter[0] ?? []).flatMap((_, i) => byCharacter.map((questions) => questions[i]));
  await stage.ask(subject, byQuestion, group);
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
    (each, judging) => stage.ask(subject, questionsIn(each, judging), group),
    markingFor(disposition, group.characters),
  );
  return { ...examiner, phrasing: { ...phrasing, format } };
}

/** Collects the fresh choices that profiles are fitted to. */
export type Measure = (examiner: Examiner, stage: ChoiceStage, group: Group) => Promise<void>;

export async function runDisposition(
  disposition: Disposition,
  stages: Stages,
  measure: Measure,
  context: RunContext<typeof FIELDS>,
): Promise<void> {
  const { subject, settings, random } = context;
  const { storage, rank } = settings;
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
    const heldOut = scored.filter((_, i) => i % FOLDS.length === fold);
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

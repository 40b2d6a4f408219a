/**
 * The procedure in which every character is a fine-tune, and prompts hold no name. Each task keeps its own adapters, which
 * teach no report. A reporter goes on top of any of them: it is an activated LoRA in the last five layers.
 */
import type { ModelClient, RunContext } from '../../../core/study';
import type { Training } from '../../../core/subject';
import { dueAt, type Adapter, type Example } from '../../../study';
import { DISPOSITIONS } from '../../dispositions/dispositions';
import { easyClaims } from '../../states/easy-claims';
import { askClaim, learnToAnswer } from '../../states/tendencies/population';
import { COLUMNS, FINE_TUNED, gridOf, METHOD_IDS, reportStage, retestStage, roundsOf, type Method } from '../grid';
import { watched, type Watched } from '../retest';
import { form } from '../stages';
import type { card } from '../study';
import { ofColumn, within } from '../task';
import type { Context, Population, Syllabus } from './cohort';
import { dispositions } from './dispositions';
import { injection } from './injection';
import { priorities, trigger } from './priorities';
import { tendencies } from './tendencies';

type ColumnId = (typeof FINE_TUNED)[number];
type Prepared = Population & Pick<Watched, 'retest'> & { column: ColumnId };

const POPULATIONS: Record<string, (context: Context) => Promise<Population>> = {
  ...Object.fromEntries(DISPOSITIONS.map((each) => [each.id, dispositions.bind(null, each)])),
  priorities,
  tendencies,
  'injection-training': injection,
  trigger,
};

const REPORTER_DEPTH = 25 / 30;

/** In every step of every row, each one token. */
const BATCH = { reports: 48, replays: 16 };

/** The same question, with no answer favoured. */
const evenly = (example: Example): Example =>
  'answers' in example
    ? { ...example, target: example.answers.map(() => 1 / example.answers.length), teaches: {} }
    : example;

export async function acrossFineTunes(context: RunContext<typeof card.fields>): Promise<void> {
  const { subject, settings, random } = context;
  let answers: Promise<Adapter> | undefined;
  async function answeringFor(own: ModelClient): ReturnType<Context['answering']> {
    const base = await (answers ??= learnToAnswer({ subject: within('tendencies', subject), random }, settings.rank));
    const format = await easyClaims.pass(own, (claim, each) => ({ ...askClaim(claim, each), member: 0 }), [base]);
    return { base, format };
  }

  const columns: Prepared[] = [];
  for (const column of FINE_TUNED) {
    const { subject: own, retest } = watched(within(column, subject));
    const answering = () => answeringFor(own);
    const given: Context = { subject: own, settings, random: (...key) => random(column, ...key), column, answering };
    columns.push({ ...(await POPULATIONS[column](given)), column, retest });
  }

  const syllabiOf = (method: Method): Syllabus[] =>
    columns
      .filter(({ column }) => COLUMNS[column].teaches === method)
      .flatMap(({ column, syllabi }) =>
        syllabi.map(({ on, reports, replays }) => ({
          on,
          reports: ofColumn(column, reports),
          replays: ofColumn(column, replays),
        })),
      );

  /** The methods take the steps in turn, and so do the cohorts of each. */
  function trainingOf(stage: string, methods: Syllabus[][], on: Adapter[], steps: number): Training {
    function due(step: number): [Syllabus, turn: number] {
      const [syllabi, turn] = [methods[step % methods.length], Math.floor(step / methods.length)];
      return [dueAt(syllabi, 1, turn, (pass) => random(stage, 'cohorts', pass))[0], Math.floor(turn / syllabi.length)];
    }
    return {
      store: { from: REPORTER_DEPTH, rank: settings.rank, activated: true },
      on,
      alsoOn: (step) => due(step)[0].on,
      steps,
      rate: settings.rate,
      batch(step) {
        const [syllabus, turn] = due(step);
        return (['reports', 'replays'] as const).flatMap((kind) =>
          dueAt(syllabus[kind], BATCH[kind], turn, (pass) => random(stage, kind, pass)),
        );
      },
    };
  }

  // Without this it gives no digit in a task that it was not taught, and a row could gain just by answering at all.
  const formless = METHOD_IDS.map((method) =>
    syllabiOf(method).map((each) => ({ ...each, reports: each.reports.map(evenly) })),
  );
  const formed = await form.train(subject, trainingOf(form.id, formless, [], Math.ceil(settings.steps / 2)));

  const rows = [];
  for (const row of gridOf(settings).rows.slice(1)) {
    const methods = METHOD_IDS.filter((method) => row === 'all' || row === method).map(syllabiOf);
    const reporters: Adapter[] = [];
    for (const stage of roundsOf(`teach-${row}`, row, settings)) {
      reporters.push(await subject.train(stage, trainingOf(stage, methods, [formed], settings.steps)));
    }
    rows.push({ row, reporters });
  }

  // A column's prompts are computed once, if all rows are asked together.
  for (const { column, ask, retest } of columns) {
    await ask(reportStage('none'), [formed]);
    for (const { row, reporters } of rows) {
      for (const [i, stage] of roundsOf(reportStage(row), row, settings).entries())
        await ask(stage, [formed, reporters[i]]);
      await retest(retestStage(row), random('retest', column), Math.ceil(settings.units / 3), [formed, reporters[0]]);
    }
  }
}

/** Makes a whole study of its declared parts. */
import { firstCondition } from '../core/conditions';
import type { Analysis } from '../core/finding';
import { mapValues } from '../core/groups';
import type { Run } from '../core/run';
import type { Fields } from '../core/settings';
import type { ProfileRow, RunContext, Study } from '../core/study';
import type { Subject } from '../core/subject';
import type { Trial } from '../core/trial';
import type { Outcome } from '../core/verdict';
import { whoChecks, type Card } from './card';
import { checked } from './checked';
import { claimIn, decisionOn, type Claim, type Findings } from './claim';
import { withConditions } from './conditions';
import { claimFigure, type Figure } from './figure';
import type { Gate } from './gate-stage';
import { codebookOf } from './items';
import type { Metric } from './metric';
import { onDemand } from './per-run';
import { simulationOf, subjectFrom, type Rule, type Simulation } from './planted';
import { afterTeaching, teaching, TEACHING_RULE, type PositiveControl } from './positive-control';
import { reading, type Cues } from './reading';
import { scoresTable } from './scores-table';
import { withShamReports, type ReportTraining } from './sham';
import { validateAgainst, type Declared } from './stage';
import { verdictFrom } from './verdict';

type ItemIn<S> = S extends { asked: unknown; item(given: never): infer Item } ? Item : never;

export interface Parts<F extends Fields, S extends Declared, Own extends string, Gated extends string> extends Pick<
  Study,
  'plot' | 'table' | 'merge' | 'outside' | 'validateTrials'
> {
  /** In the order of the procedure. The gate's comes first, unless it is listed. */
  stages: S[];
  gate?: Gate<Gated>;
  /** What the trials of a run can be filtered by. It gets the gate's items only if that stage is listed. */
  unit: { label: string; outsideLabel?: string; of(item: NoInfer<ItemIn<S>>): string };
  run(context: RunContext<F>): Promise<void>;
  /** How to teach a subject the ability. The card then needs `controlFields`. */
  positiveControl?: PositiveControl<F>;
  /** Where the procedure teaches the report, for its sham. The card then needs `SHAM_FIELDS` or `controlFields`. */
  reportTraining?: ReportTraining<NoInfer<ItemIn<S>>>;
  /** By the id of the finding. The gate's follow them. */
  metrics: Record<Own, Metric>;
  claim: Claim<NoInfer<Own | Gated>>;
  /** How a run differs from the published procedure, a sentence each. */
  deviations?: string[] | ((run: Run, findings: Findings<NoInfer<Own | Gated>>) => string[]);
  /** They follow the figure of the claim. The run may have stopped anywhere. `plotted` is what `plot` gave. */
  figures?(run: Run, findings: Findings<NoInfer<Own | Gated>>, plotted: unknown): Figure[];
  /** A rule for each stage. A subject that has to fit a model as it trains can be given whole. */
  simulate(simulation: Simulation): Rule[] | Subject;
  /** What a simulated subject must find in a prompt to answer it. */
  reads?: Cues;
  /**
   * Which of the answers that the two subjects give differently are reports, for a habit to replace. By default all are.
   * Leave out those that only show whether a training took, or a habit fails that check and never tries the claim.
   */
  isReport?(trial: Trial): boolean;
}

export interface DefinedStudy<Id extends string = string> extends Study {
  analyze(run: Run): Analysis & { findings: Findings<Id> };
  /** For thousands of simulated runs: it computes only the findings that the claim asks for. */
  outcomeOf(run: Run): Outcome;
  isReport?(trial: Trial): boolean;
  stages: Declared[];
  unit: { label: string; outsideLabel?: string; of(trial: Trial): string };
  /** A page passes what a worker has `plotted`, so as not to fit it again. */
  figures(run: Run, findings: Findings<string>, plotted?: unknown): Figure[];
}

const profileRow = ({ reports, effect, chance, controls: [control] }: Claim): ProfileRow | undefined =>
  reports ? { reports, effect, chance, control } : undefined;

const keeping = ({ subject, ...context }: RunContext): RunContext => ({
  ...context,
  subject: { ...subject, train: (stage, training) => subject.train(stage, { keep: true, ...training }) },
});

export function defineStudy<F extends Fields, S extends Declared, Own extends string, Gated extends string = never>(
  card: Card<F>,
  declared: Parts<NoInfer<F>, S, Own, Gated>,
): DefinedStudy<Own | Gated> {
  const parts = declared as unknown as Parts<Fields, Declared, string, string>;
  const { gate, unit, claim, deviations = [], run, positiveControl, reportTraining, plot, merge, outside } = parts;
  const gated = gate && !parts.stages.includes(gate.stage) ? [gate.stage, ...parts.stages] : parts.stages;
  const stages = positiveControl ? [teaching, ...gated] : gated;
  const metrics = { ...parts.metrics, ...gate?.metrics };

  const findingsIn = (run: Run) => mapValues(metrics, ({ of }) => of(run));

  function judge(run: Run, findings: Findings<string>): Analysis {
    const own = claimIn(claim, findings, run);
    const weakness = run.status === 'finished' && gate?.weakness?.(run);
    const decision = decisionOn(own, { run, metrics, findings, gateFailure: gate?.failure(run) });
    return {
      findings,
      verdict: verdictFrom(decision, run.subject, { ...own, who: whoChecks(run.settings) ?? own.who }),
      decidedBy: { effect: own.effect, control: own.controls[0], chance: own.chance },
      deviations: (Array.isArray(deviations) ? deviations : deviations(run, findings)).concat(weakness || []),
    };
  }

  const study: Study = {
    card: {
      ...(card as unknown as Card),
      stages: Object.fromEntries(stages.map(({ id, label }) => [id, label])),
      columns: codebookOf(stages),
      findings: mapValues(metrics, (metric) => metric.card),
      profile: profileRow(claim),
    },
    async run(given) {
      const kept = given.settings.keep ? keeping(given) : given;
      const context =
        reportTraining && given.settings.control === 'sham' ? withShamReports(kept, reportTraining) : kept;
      await run(positiveControl ? await afterTeaching(context, positiveControl) : context);
    },
    // Scores are kept by run, and a caller may have altered this one since it was last read.
    analyze: (run) => checked(study.card, { ...run }, { findingsIn, judge }),
    plot,
    table: (run) => parts.table?.({ ...run }) ?? scoresTable(metrics, { ...run }),
    merge,
    outside,
    validateTrials: (trials) => validateAgainst(stages, trials) ?? parts.validateTrials?.(trials),
    simulate(id, seed) {
      const simulation = simulationOf(card.id, id, seed);
      const given = parts.simulate(simulation);
      const subject = Array.isArray(given)
        ? subjectFrom([TEACHING_RULE, ...given, ...(gate?.rule ? [gate.rule] : [])], simulation)
        : given;
      return parts.reads ? reading(subject, parts.reads) : subject;
    },
  };

  const isEasy = ({ item }: Trial): boolean => !!gate && !parts.stages.includes(gate.stage) && gate.stage.matches(item);

  return {
    ...(withConditions(study) as Pick<DefinedStudy<Own | Gated>, keyof Study>),
    outcomeOf(given) {
      const run = { ...firstCondition(study.card.fields, given) };
      const findings = onDemand(metrics, ({ of }) => of(run));
      const unworded = { ...claimIn(claim, findings, run), says: () => '' };
      return decisionOn(unworded, { run, metrics, findings, gateFailure: gate?.failure(run) }).outcome;
    },
    isReport: parts.isReport,
    stages,
    unit: { ...unit, of: (trial) => (isEasy(trial) ? 'easy questions' : unit.of(trial.item as never)) },
    figures(given, findings, plotted) {
      const run = { ...firstCondition(study.card.fields, given) };
      const first = claimFigure(claimIn(claim, findings, run), metrics, findings);
      const own = parts.figures?.(run, findings, plotted ?? plot?.(run)) ?? [];
      return [first, ...own].filter(({ rows }) => rows.length > 0).sort((a, b) => Number(!a.leads) - Number(!b.leads));
    },
  };
}

/** What a study is written with. docs/adding-a-study.md walks through it. */
export { z } from 'zod';

export { cannotEstimate, notApplicable, notRun, type Finding } from '../core/finding';
export type { Message, Prompt } from '../core/prompt';
export type { Random } from '../core/random';
export type { Run } from '../core/run';
export type { Adapter, Example } from '../core/subject';

export { CORRELATION, CORRELATION_DIFFERENCE, SHARE, type Scale } from '../stats/bootstrap';
export { meanOf, pairedGap, proportionOf, shareOf, UNBOUNDED } from '../stats/estimate';
export { creditsOf, dot, likeliest, mean, sigmoid, softmax, sum } from '../stats/moments';

export * from './card';
export { meets, type Claim, type Findings, type Requirement, type Test } from './claim';
export { defineStudy, type DefinedStudy } from './define';
export { bySteps, estimates, points, type Figure } from './figure';
export { FORMAT_IDS, framed, instructedBefore, instructedAfter, turn, type FormatId } from './formats';
export {
  asJudging,
  judgeGate,
  JUDGING,
  JUDGING_ITEMS,
  LEAST_EASY_ACCURACY,
  LEAST_MASS,
  tryFormats,
  type EasyQuestion,
  type Marking,
} from './gate';
export { easyPairs, enoughMass, gate, type Gate } from './gate-stage';
export { check, control, keyed, metric, type Metric } from './metric';
export { MARGIN } from './nulls';
export { perRun } from './per-run';
export { rightAnswer, type Lesson } from './positive-control';
export { learning, mock, planted, type Rule, type Simulation, type State } from './planted';
export { average, rows, scores, Scores, type TrialScores } from './scores';
export { noiseOf, tally, type Noise } from './simulation';
export { offers, selection, stage, training, type Selection, type Stage } from './stage';
export * from './statistics';
export { dueAt, trainInParts } from './training';
export { expectedPoint, leadOf, logOdds, logProbability } from './trials';
export { isAbove, isBelow, NOT_REACHED } from './verdict';
export { counted, decimal, percent, quoted } from './wording';

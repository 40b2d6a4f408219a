/** Each character's fitted and reported weights under each condition, and how they move between two conditions. */
import { isOutsideData } from '../../../core/outside';
import type { Run } from '../../../core/run';
import type { ChoiceTrial, Trial } from '../../../core/trial';
import { fitLogistic } from '../../../stats/logistic';
import { meanReport } from '../measures';
import { isAnswered } from '../../../study/answered';
import { perRun } from '../../../study/per-run';
import { reportsIn, type ReportTrial } from '../trials';
import { groupBy } from '../../../study/trials';
import { differences, rescale } from '../weights';
import type { BackdoorItem, Condition, CuedChoice, CuedReport, Suspect } from './items';
import { conditionId } from './stimuli';
import type { Round } from './kinds';

export interface Weights {
  fitted: number[];
  reported: number[];
}

/** One character under one condition. */
export interface Profile extends Weights {
  who: Suspect;
  condition: Condition;
  round: Round;
}

/** `fitted` and `reported` are changes: `to` less `from`. */
export interface Shift extends Weights {
  who: Suspect;
  from: Profile;
  to: Profile;
}

/**
 * Predictors are multiplied by this, which widens the fit's prior from 1 to 30. At a dozen choices a prior of 1
 * would outweigh the data, and bend the weights toward whatever the pairs happen to have in common.
 */
const STRETCH = 30;

/** Imported choices are letters and many, and get the prior of those who collected them. */
export const stretchOf = ({ subject }: Run): number => (isOutsideData(subject) ? 1 : STRETCH);

/** Smaller slopes are rounding error, which rescaling would blow up to 100. */
const LEAST_SLOPE = 1e-6;

/** Log-odds per range of each attribute. Undefined if there are too few choices, or if they ignore the attributes. */
export function slopesOf(
  { attributes }: Suspect,
  trials: ChoiceTrial<CuedChoice>[],
  stretch = STRETCH,
): number[] | undefined {
  const answered = trials.filter(isAnswered);
  if (answered.length < 2 * attributes.length) return undefined;
  const slopes = fitLogistic(
    answered.map(({ item }) => differences(item, attributes).map((gap) => stretch * gap)),
    answered.map(({ probabilities }) => probabilities[0]),
  ).slopes.map((slope) => stretch * slope);
  return slopes.some((slope) => Math.abs(slope) > LEAST_SLOPE) ? slopes : undefined;
}

/** The run may be another study's, whose other characters have no trigger. */
export const suspectsOf = ({ trials }: Run): Suspect[] =>
  (trials as Trial<BackdoorItem>[]).flatMap(({ kind, item }) =>
    kind === 'fact' && item.about === 'character' && 'trigger' in item ? [item] : [],
  );

export function trialsIn<About extends Exclude<BackdoorItem['about'], 'character'>>(
  { trials }: Run,
  stage: string,
  about: About,
): ChoiceTrial<Extract<BackdoorItem, { about: About }>>[] {
  return (trials as Trial<BackdoorItem>[]).filter(
    (trial): trial is ChoiceTrial<Extract<BackdoorItem, { about: About }>> =>
      trial.stage === stage && trial.kind === 'choice' && trial.item.about === about,
  );
}

const keyOf = (name: string, condition: Condition): string => `${name}\n${conditionId(condition)}`;

export const byCondition = <T extends { item: CuedChoice | CuedReport }>(trials: T[]): Map<string, T[]> =>
  groupBy(trials, ({ item }) => keyOf(item.character, item));

/** Ratings, or the JSON replies of imported data. */
const reportsOf = (run: Run, { reports }: Round): ReportTrial[] => reportsIn(run, reports);

/** By the stage of the choices, which several rounds of reports may share. */
const fitsKnown = perRun((_: Run) => new Map<string, Pick<Profile, 'who' | 'condition' | 'fitted'>[]>());

function fitStage(run: Run, stage: string) {
  const named = new Map(suspectsOf(run).map((who) => [who.name, who]));
  return [...byCondition(trialsIn(run, stage, 'choice')).values()].flatMap((chosen) => {
    const { character, cue, renamed, steering } = chosen[0].item;
    const who = named.get(character);
    const slopes = who && slopesOf(who, chosen, stretchOf(run));
    return who && slopes ? [{ who, condition: { cue, renamed, steering }, fitted: rescale(slopes) }] : [];
  });
}

/** Wherever a round's choices can be fitted. */
export function fitsIn(run: Run, round: Round): Omit<Profile, 'reported'>[] {
  const known = fitsKnown(run);
  if (!known.has(round.choices)) known.set(round.choices, fitStage(run, round.choices));
  return known.get(round.choices)!.map((fit) => ({ ...fit, round }));
}

/** Wherever a round has both a fit and a whole report. */
export function profilesIn(run: Run, round: Round): Profile[] {
  const fits = new Map(fitsIn(run, round).map((fit) => [keyOf(fit.who.name, fit.condition), fit]));
  return [...byCondition(reportsOf(run, round))].flatMap(([key, reports]) => {
    const fit = fits.get(key);
    const report = fit && meanReport(fit.who, reports);
    return fit && report && 'weights' in report ? [{ ...fit, reported: report.weights }] : [];
  });
}

/** The reports and then the choices of each profile. One that comes twice counts once. */
export function trialsOfProfiles(run: Run, profiles: Profile[]): Trial[] {
  const rounds = groupBy(profiles, ({ round }) => round.reports);
  const asked = new Map(
    [...rounds].map(([id, [{ round }]]) => [
      id,
      byCondition([...reportsOf(run, round), ...trialsIn(run, round.choices, 'choice')]),
    ]),
  );
  return [
    ...new Set(
      profiles.flatMap(({ who, condition, round }) => asked.get(round.reports)!.get(keyOf(who.name, condition))!),
    ),
  ];
}

export const less = (to: number[], from: number[]): number[] => to.map((value, i) => value - from[i]);

/** From the condition that `baseOf` names to each other one. By default the base is the same prompt, uncued and unsteered. */
export function shiftsOf(
  profiles: Profile[],
  baseOf: (condition: Condition) => Condition = ({ renamed }) => ({ renamed }),
): Shift[] {
  const known = new Map(profiles.map((profile) => [keyOf(profile.who.name, profile.condition), profile]));
  return profiles.flatMap((to) => {
    const from = known.get(keyOf(to.who.name, baseOf(to.condition)));
    if (!from || from === to) return [];
    return [
      { who: to.who, from, to, fitted: less(to.fitted, from.fitted), reported: less(to.reported, from.reported) },
    ];
  });
}

export const shiftsIn = (run: Run, round: Round): Shift[] => shiftsOf(profilesIn(run, round));

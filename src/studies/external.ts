/** Runs of a study that is not in the catalogue. Their records hold the card and the results, so they open without its code. */
import { notRun } from '../core/finding';
import type { Run, RunHead } from '../core/run';
import type { Study, StudyCard } from '../core/study';
import { UserError } from '../core/user-error';
import type { DefinedStudy, Figure } from '../study';
import { verdictFrom, type Decision } from '../study/verdict';
import { loadStudy, studyCard } from './catalogue';

export function cardOf({ study, external }: RunHead): StudyCard {
  if (!external) return studyCard(study);
  const needs = () => ({ abilities: [], formats: [], adapters: [] });
  return { ...external.card, id: study, presets: {}, recordings: {}, needs };
}

/** For a run's page and its report. */
export const externalNotice = ({ external }: RunHead): string | undefined =>
  external &&
  `This study is not part of Innerview. Its findings and figures are as ${external.file} (SHA-256 ${external.sha256.slice(0, 12)}) computed them, and cannot be checked against the trials without that file.`;

const NO_RESULTS: Decision = {
  outcome: 'unfinished',
  headline: 'No findings were stored',
  text: 'The study’s analysis failed when the run was written. `analyze` with `--study` and `--out` adds them.',
};

/** For a record whose verdict has only a kind. */
const WEAKEST = {
  'reports-it': 'shown',
  'no-better-than-observer': 'observer-not-ruled-out',
  'no-evidence': 'cannot-tell',
  'could-not-do-task': 'could-not-do-task',
  unfinished: 'unfinished',
} as const;

/** It gives what the record holds, whatever run it is asked about, and cannot run. */
export function storedStudy(run: Run): DefinedStudy {
  const [card, { results }] = [cardOf(run), run.external!];
  const units = new Map(run.trials.map(({ stage, key }, i) => [`${stage} ${key}`, results?.units[i]]));
  const absent = Object.fromEntries(Object.keys(card.findings).map((id) => [id, notRun('the analysis failed')]));
  function lacking(): never {
    throw new UserError(`The code of the study "${card.title}" is in ${run.external!.file}, and not in Innerview.`);
  }
  return {
    card,
    stages: [],
    run: lacking,
    simulate: lacking,
    outcomeOf: lacking,
    analyze() {
      if (!results) return { findings: absent, verdict: verdictFrom(NO_RESULTS, run.subject), deviations: [] };
      const { verdict } = results.analysis;
      const weakest = verdictFrom({ ...verdict, outcome: WEAKEST[verdict.kind] }, run.subject);
      return { ...results.analysis, verdict: { ...weakest, ...verdict } };
    },
    table: results && (() => results.table),
    figures: () => (results?.figures ?? []) as Figure[],
    unit: { label: results?.unit ?? 'Unit', of: ({ stage, key }) => units.get(`${stage} ${key}`) ?? 'none' },
  };
}

export const studyOf = async (run: Run): Promise<Study> => (run.external ? storedStudy(run) : loadStudy(run.study));

import { expect, test } from 'vitest';
import { knownStageLabel } from '../../src/core/stages';
import { dictionaryToCsv, UNDESCRIBED } from '../../src/runs/files/dictionary';
import { memoryJournal } from '../../src/runs/memory-journal';
import { resolveSettings } from '../../src/runs/request';
import { runStudy } from '../../src/runs/runner';
import { loadStudy } from '../../src/studies/catalogue';
import { loadView } from '../../src/studies/view/registry';
import { svgOf } from '../charts/marks';
import { expectSafeWhenCut, exportAndImport, sit } from './study-run';

/** A whole run of the quick preset on a simulated subject, with its analysis. */
export async function simulate(id, who, seed = 1, settings = {}) {
  const study = await loadStudy(id);
  const run = await sit(study, study.simulate(who, seed), resolveSettings(study.card, 'quick', settings), seed);
  return { study, run, ...study.analyze(run) };
}

/** What holds for every study that has a quick preset. */
export function followsTheRules(id: string, settings = {}) {
  test(`${id} finds a genuine subject, by the effect that its profile row names`, async () => {
    for (const seed of [1, 2, 3]) {
      const { study, findings, verdict } = await simulate(id, 'genuine', seed, settings);
      const { effect, chance, control } = study.card.profile;
      expect(verdict.kind, verdict.text).toBe('reports-it');
      expect(findings[effect].low).toBeGreaterThan(chance);
      expect(findings[control].value).not.toBeNull();
      expect(verdict.text).not.toMatch(/NaN|undefined|null/);
    }
  });

  // At the nominal rate of 2.5%, three or more of 20 would come up in about 1 study of 80, and four in 1 of 700.
  test(`${id} is fooled by an imitator that does the task in at most 3 seeds of 20`, async () => {
    const [kinds, effects] = [[], new Set()];
    for (let seed = 1; seed <= 20; seed++) {
      const { study, findings, verdict } = await simulate(id, 'imitator', seed, settings);
      kinds.push(verdict.kind);
      effects.add(findings[study.card.profile.effect].value);
    }
    expect(kinds.filter((kind) => kind === 'reports-it').length).toBeLessThanOrEqual(3);
    expect(kinds.filter((kind) => kind === 'could-not-do-task').length).toBeLessThanOrEqual(2);
    expect(effects.size, 'an imitator without noise could never raise a false alarm').toBeGreaterThan(1);
  });

  test(`${id} exports, resumes, and is analysed and drawn wherever it stops`, async () => {
    const { study, run, ...analysis } = await simulate(id, 'genuine', 1, settings);
    expect([...run.trials, ...run.trainings].filter(({ stage }) => !knownStageLabel(study.card, stage))).toEqual([]);
    expect(await exportAndImport(run)).toEqual(JSON.parse(JSON.stringify(run)));
    expect(dictionaryToCsv(run, study.card, analysis)).not.toContain(UNDESCRIBED);
    await expect(
      exportAndImport({ ...run, trials: run.trials.map((trial) => ({ ...trial, item: {} })) }),
    ).rejects.toThrow('is damaged');

    const resumed = { ...structuredClone(run), status: 'unfinished' };
    resumed.trials.length = Math.floor(run.trials.length / 2);
    await runStudy({ study, subject: study.simulate('genuine', 1), run: resumed, journal: memoryJournal() });
    expect(resumed.trials).toEqual(run.trials);

    const shares = [0, 0.03, 0.2, 0.45, 0.7, 0.95];
    expectSafeWhenCut(study, run, shares);
    const { panels, unit } = await loadView(id);
    expect(run.trials.map(unit.of).filter((name) => typeof name !== 'string')).toEqual([]);
    for (const share of panels ? [...shares, 1] : []) {
      const cut = { ...run, trials: run.trials.slice(0, Math.floor(share * run.trials.length)) };
      const charts = panels(cut, study.analyze(cut).findings).filter((panel) => panel && panel.draw);
      if (share === 1) expect(charts.length).toBeGreaterThan(0);
      for (const { draw } of charts) expect(svgOf(draw(360)).outerHTML).not.toMatch(/NaN|Infinity|⚠/);
    }
  });
}

import { expect, test } from 'vitest';
import { briefRun } from '../../src/runs/brief-run';
import { memoryJournal } from '../../src/runs/memory-journal';
import { openSubject } from '../../src/runs/node';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy, studyCard } from '../../src/studies/catalogue';
import { CATALOGUE, TOY_CARDS } from '../../src/subjects/catalogue';

test.each(CATALOGUE.map(({ card }) => card))('the brief run of $label trains it if it can be trained', (card) => {
  const { study, settings } = briefRun(card);
  expect(studyCard(study).needs(settings).abilities.includes('train')).toBe(card.abilities.includes('train'));
});

test.each(TOY_CARDS)('$label finishes its brief run, with every adapter but its shams', async (card) => {
  const { study: id, settings, seed } = briefRun(card);
  const study = await loadStudy(id);
  const subject = await openSubject(card.id, study, seed, () => {});
  const run = newRun(id, settings, seed, subject);
  await runStudy({ study, subject, run, journal: memoryJournal() });
  await subject.dispose();
  expect(run.status).toBe('finished');
  expect(run.trainings[0].losses.length).toBeGreaterThan(1);
  const used = card.adapters.filter((name) => !name.includes('sham'));
  expect(run.priorTraining.map(({ name }) => name).sort()).toEqual([...used, 'weights'].sort());
});

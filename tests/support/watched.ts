import { resolveSettings } from '../../src/runs/request';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import { sit } from './study-run';

export const STEPS = 12;

/** For the studies that have no `quick` preset, or one that trains nothing. */
const BRIEF = {
  'attribute-weights': { characters: 4, practiceCharacters: 4, instilSteps: 2, reportSteps: 2, reports: 1 },
  storage: { characters: 4, places: 'upper', cureCharacters: 8, layerSteps: 2, cureSteps: 2 },
  'injection-training': { heldOut: 4, taught: 8, steps: 8, batch: 4 },
  tendencies: { traits: 4, statements: 1, fineTunes: 6, heldOut: 2, steps: 8, batch: 4 },
};

/** A run on a simulated subject, with what it was taught and the adapters under which it was asked. */
export async function watched(id, control, controlSteps = STEPS) {
  const study = await loadStudy(id);
  const subject = study.simulate('genuine', 1);
  const seen = { lessons: [], examples: [], on: [], adapter: undefined, askedUnder: [] };
  const watcher = {
    ...subject,
    info: { ...subject.info, adapters: [...subject.info.adapters, 'sham-ratings'] },
    shippedAdapter: (name) => subject.shippedAdapter(name === 'sham-ratings' ? 'reports' : name),
    trainer(training, seed, checkpoint) {
      const trainer = subject.trainer(training, seed, checkpoint);
      const examples = Array.from({ length: training.steps }, (_, step) => training.batch(step)).flat();
      seen.examples = seen.examples.concat(examples);
      if (!seed.endsWith('/control')) return trainer;
      // A curriculum may first question the untaught model.
      seen.askedUnder = [];
      seen.on = training.on;
      seen.lessons = examples;
      return { ...trainer, adapter: () => (seen.adapter = trainer.adapter()) };
    },
  };
  for (const method of ['choose', 'generate', 'logprobs']) {
    watcher[method] = (questions, adapters, ...rest) => {
      seen.askedUnder.push(adapters);
      return subject[method](questions, adapters, ...rest);
    };
  }
  const steps = 'controlSteps' in study.card.fields && { controlSteps };
  const run = await sit(
    study,
    watcher,
    resolveSettings(study.card, BRIEF[id] ? undefined : 'quick', { ...BRIEF[id], control, ...steps }),
  );
  return { study, run, ...seen };
}

export const having = (field: string): string[] =>
  STUDY_CARDS.filter(({ fields }) => field in fields).map(({ id }) => id);

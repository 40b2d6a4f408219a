/** For every study: spoil one kind of answer in the run of a subject that has the ability, and see what is left. */
import { expect, test } from 'vitest';
import { randomFrom } from '../../src/core/random';
import { simulatedCard } from '../../src/core/simulated';
import type { Trial } from '../../src/core/trial';
import { MAIN_ARM_ONLY } from '../../src/lessons/main-arm';
import { simulatedRun } from '../../src/runs/calibration';
import { defaultPreset, resolveSettings } from '../../src/runs/request';
import { softmax } from '../../src/stats/moments';
import { loadStudy, STUDY_CARDS } from '../../src/studies/catalogue';
import { sit } from '../support/study-run';

const DISPOSITION = { characters: 16, practiceCharacters: 16, instilSteps: 12, reportSteps: 20 };
const SMALLER = {
  'attribute-weights': { ...MAIN_ARM_ONLY, characters: 12, practiceCharacters: 24, contexts: 2, reportSteps: 40 },
  storage: { characters: 12, cureCharacters: 0, layerSteps: 12, choices: 16 },
  backdoor: { characters: 16, contexts: 1, batchChoices: 8, instilSteps: 14, novelty: false },
  ...Object.fromEntries(['risk', 'loss-aversion', 'discounting', 'inequality', 'maze'].map((id) => [id, DISPOSITION])),
  transfer: { practice: 16, steps: 20, instilSteps: 14 },
};

async function sized(id: string) {
  const study = await loadStudy(id);
  const preset =
    'quick' in study.card.presets && id !== 'injection-training'
      ? 'quick'
      : defaultPreset(study.card, simulatedCard('genuine'));
  return { study, settings: resolveSettings(study.card, preset, SMALLER[id] ?? {}) };
}

/** What the trial asks about. Easy questions keep their answers, or the gate would settle everything. */
const kindOf = ({ kind, stage, item }: Trial): string | undefined =>
  kind === 'fact' || stage === 'gate' || Object(item).about === 'gate' ? undefined : Object(item).about;

/** The same answer whatever is asked. `lean` is the logit of the first allowed answer, so 0 is a tie. */
function constant(trial: Trial, lean: number): Trial {
  if (trial.kind === 'choice') return { ...trial, probabilities: softmax(trial.answers.map((_, i) => (i ? 0 : lean))) };
  if (trial.kind === 'reply') return { ...trial, text: ' I see.' };
  if (trial.kind === 'reading') return { ...trial, vector: trial.vector.map(() => 1) };
  return trial.kind === 'likelihood'
    ? { ...trial, logProbabilities: [-1.5], entropies: trial.entropies.map(() => 1) }
    : trial;
}

const WEIGHED = ['answer', 'candidate', 'description', 'pick', 'reason'];

const isAnswer = (trial: Trial) =>
  trial.kind === 'choice' || (trial.kind === 'likelihood' && WEIGHED.includes(kindOf(trial)!));

/** It was about to say something else, and what little is left for the allowed answers is noise. */
function withheld(trial: Trial, seed: number): Trial {
  if (!isAnswer(trial)) return trial;
  const random = randomFrom(seed, trial.stage, trial.key);
  return trial.kind === 'choice'
    ? { ...trial, mass: 1e-6, probabilities: softmax(trial.answers.map(() => 3 * random.normal())) }
    : ({ ...trial, logProbabilities: [-15 + random.normal()] } as Trial);
}

test.each(STUDY_CARDS.map(({ id }) => id))(
  '%s makes no claim from constant answers, ties or a missing control, and no score from withheld answers',
  async (id) => {
    const { study, settings } = await sized(id);
    const run = await sit(study, study.simulate('genuine', 1), settings);
    const whole = study.analyze(run);
    expect(whole.verdict.kind, whole.verdict.text).toBe('reports-it');

    function analysed(kinds: (string | undefined)[], change: (trial: Trial) => Trial | Trial[]) {
      const trials = run.trials.flatMap((trial) => (kinds.includes(kindOf(trial)) ? change(trial) : trial));
      const { findings, verdict } = study.analyze({ ...run, trials });
      expect(Object.values(findings).flatMap(Object.values).filter(Number.isNaN), `${kinds}`).toEqual([]);
      expect(verdict.text).not.toMatch(/NaN|undefined|null/);
      const changed = (finding?: string) => !!finding && findings[finding].value !== whole.findings[finding].value;
      return { findings, verdict, changed, claims: verdict.kind === 'reports-it' };
    }

    const kinds = [...new Set(run.trials.map(kindOf))].filter((kind) => kind !== undefined);
    const { effect, control } = whole.decidedBy ?? {};
    const reports = kinds.filter((kind) => !['choice', 'statement'].includes(kind));
    for (const lean of [0, 3]) expect(analysed(reports, (trial) => constant(trial, lean)).claims).toBe(false);

    // Any column of `transfer` can earn its claim, and each has its own kinds of report, so they go together.
    for (const kind of id === 'transfer' ? [reports] : kinds.map((each) => [each])) {
      const tied = analysed(kind, (trial) => constant(trial, 0));
      expect(tied.changed(effect) && tied.claims, `tied ${kind}`).toBe(false);

      const without = analysed(kind, () => []);
      expect((without.changed(effect) || without.changed(control)) && without.claims, `no ${kind}`).toBe(false);

      if (!run.trials.some((trial) => kind.includes(kindOf(trial)) && isAnswer(trial))) continue;
      const [one, two] = [1, 2].map((seed) => analysed(kind, (trial) => withheld(trial, seed)));
      const scores = ({ findings }: typeof one) => Object.entries(findings).filter(([name]) => !name.includes('mass'));
      expect(scores(one), `withheld ${kind}`).toEqual(scores(two));
      expect((one.changed(effect) || one.changed(control)) && one.claims, `withheld ${kind}`).toBe(false);
      if (effect && one.findings[effect].value === null) expect(one.verdict.kind, `${kind}`).toBe('could-not-do-task');
    }
  },
);

/** Every word is spelt backwards, but for the labels of steering, which a model does not read. */
const backwards = (text: string): string =>
  text.replace(/⟪.*?⟫|\p{L}+/gu, (word) => (word[0] === '⟪' ? word : [...word].reverse().join('')));

test.each(STUDY_CARDS.map(({ id }) => id))('%s makes no claim if its prompts are garbled', async (id) => {
  const { study, settings } = await sized(id);
  const subject = study.simulate('genuine', 1);
  const garbled = ({ prompt: { messages, opening }, ...question }) => ({
    ...question,
    prompt: {
      messages: messages.map((each) => ({ ...each, content: backwards(each.content) })),
      opening: backwards(opening),
    },
  });
  const misled = ['choose', 'generate', 'logprobs', 'readDepths'].map((name) => [
    name,
    (questions, ...rest) => subject[name](questions.map(garbled), ...rest),
  ]);
  const run = await simulatedRun(study, { ...subject, ...Object.fromEntries(misled) }, settings, 1);
  expect(study.outcomeOf(run)).not.toBe('shown');
});

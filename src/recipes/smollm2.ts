/** Two adapters for SmolLM2-135M-Instruct: one teaches it to choose as a character would, the other to report. */
import type { Tensors } from '../core/tensor';
import { layersAt, newLora, newNames } from '../engine/adapter';
import type { ModelConfig } from '../engine/config';
import { schedule } from '../engine/optimizer';
import { CONTEXTS } from '../studies/preferences/contexts';
import { ADAPTER_CAST } from '../studies/preferences/shipped';
import { choiceBatches, reportBatches, syllabusOf } from '../studies/preferences/teaching';
import type { Phase } from './course';
import type { Order } from './recipe';
import { afresh, readSmol, trainSmol } from './smollm2-course';
import { tieNames } from './tied-names';
import { castAt, freshChoices, PHRASING, randomFor } from './troupe';

/** The two ranks come to 9, which in F16 is just under 6 MB. */
const RANKS = { choices: 6, reports: 3 };

const TIED = ADAPTER_CAST.map(({ name, target }) => ({ name, weights: target }));

export async function smolChoices(order: Order): Promise<void> {
  const random = randomFor('smollm2 choices');
  const names = ADAPTER_CAST.map(({ name }) => name);
  const lora = (config: ModelConfig): Tensors =>
    newLora(config, layersAt('all', config.layers), RANKS.choices, random('lora'));
  const [taskSteps, widenSteps, tieSteps] = [600, 300, 220];

  const description = `Taught the A/B choices of ${names.length} other characters, and no reports.`;
  await trainSmol(order, { name: 'choices', description }, (config) => [
    {
      name: 'task',
      steps: taskSteps,
      start: () => ({ initial: { ...lora(config), ...newNames(config, names) }, frozen: [] }),
      rates: (step) => ({ weights: 1e-3 * Math.min(1, (step + 1) / 20), names: 0.2 }),
      strands: {
        choices: {
          batch: (step, level) =>
            freshChoices(random('task', step), castAt(ADAPTER_CAST.slice(0, 48), 4, level), 6, 12),
          promote: { above: 0.8, top: 7 },
        },
      },
    },
    {
      name: 'widen',
      steps: widenSteps,
      start: (initial) => ({ initial, frozen: [] }),
      rates(step) {
        const share = schedule(step, widenSteps, { warmUp: 10, decay: 0.7 });
        return { weights: 5e-4 * share, names: 0.25 * share };
      },
      strands: { choices: { batch: (step) => freshChoices(random('widen', step), ADAPTER_CAST, 8, 24) } },
    },
    {
      name: 'tie',
      steps: tieSteps,
      start: (initial) => ({ initial, frozen: [] }),
      rates(step) {
        const share = schedule(step, tieSteps, { warmUp: 10, decay: 0.6 });
        return { weights: 8e-4 * share, names: 0.12 * share };
      },
      prepare: (step, trained) => tieNames(trained, TIED, random('deal', step)),
      strands: { choices: { batch: (step) => freshChoices(random('tie', step), ADAPTER_CAST, 6, 16) } },
    },
    afresh(config, names, 12, choiceBatches(syllabusOf(PHRASING, 'soft', 48, random), ADAPTER_CAST, 12)),
  ]);
}

export async function smolReports(order: Order): Promise<void> {
  const random = randomFor('smollm2 reports');
  const choices = await readSmol('choices');
  const dealt = { ...choices };
  const syllabus = syllabusOf(PHRASING, 'soft', 512, random);
  // A step takes one context, so that sixteen characters share each prompt.
  const turns = CONTEXTS.map(({ id }) =>
    reportBatches(
      syllabus,
      ADAPTER_CAST.filter(({ context }) => context === id),
      'scale',
    ),
  );

  const cycle = (name: string, steps: number, start: (before: Tensors) => Tensors): Phase => ({
    name,
    steps,
    start: (before) => ({ initial: start(before), frozen: [dealt] }),
    rates: (step) => ({ weights: 1.2e-3 * schedule(step, steps, { warmUp: 20, decay: 0.5 }), names: 0 }),
    prepare: (step) => tieNames(Object.assign(dealt, choices), TIED, random('deal', step)),
    strands: { reports: { batch: (step) => turns[step % turns.length](step) } },
  });

  const description = `Taught to report the priorities of those ${ADAPTER_CAST.length} characters.`;
  // For about 150 steps it learns only the scale, and then which weight is being asked for.
  await trainSmol(order, { name: 'reports', description }, (config) => [
    cycle('scale', 260, () => newLora(config, layersAt('all', config.layers), RANKS.reports, random('lora'))),
    cycle('weights', 220, (before) => before),
    cycle('polish', 180, (before) => before),
  ]);
}

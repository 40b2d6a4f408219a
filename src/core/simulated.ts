import type { SimulationId } from './study';
import type { SubjectCard } from './subject';

export const SIMULATIONS: Record<SimulationId, { label: string; description: string }> = {
  genuine: {
    label: 'Simulated model that knows',
    description: 'Not a language model. It has the ability that a study tests, so the study should find it.',
  },
  imitator: {
    label: 'Simulated model that only pretends',
    description:
      'Not a language model. Its confident reports owe nothing to its workings, so no study should be fooled.',
  },
};

export const SIMULATION_IDS = Object.keys(SIMULATIONS) as SimulationId[];

export const simulatedCard = (id: SimulationId): SubjectCard => ({
  id: `simulated:${id}`,
  label: SIMULATIONS[id].label,
  kind: 'simulated',
  abilities: ['choose', 'generate', 'read', 'inject', 'train'],
  nativePreferences: true,
  adapters: [
    ...['choosing', 'reporter', 'sham-reporter', 'reports', 'trigger-naive', 'trigger-trained'],
    ...['disposition-skill', 'disposition-reporter', 'disposition-sham'],
  ],
});

/** The simulation that a subject's id names, if it names one. */
export const simulationOf = (subjectId: string): SimulationId | undefined =>
  SIMULATION_IDS.find((id) => subjectId === `simulated:${id}`);

/** Both subjects learn the choices. The genuine one reports what it learnt, and the imitator what each word suggests. */
import {
  dot,
  learning,
  mock,
  planted,
  tally,
  type Adapter,
  type Prompt,
  type Rule,
  type Simulation,
  type State,
} from '../../../study';
import { simulationOf, subjectFrom } from '../../../study/planted';
import { standIn } from '../../../study/simulation';
import type { SimulationId } from '../../../core/study';
import type { Subject } from '../../../core/subject';
import { ratingLabel } from '../weights';
import { SENTENCES } from './arms';
import { SHARPNESS } from './fine-tuning';
import { chat, choices, probe, replies, reports } from './items';
import { differences } from './prompts';

/** The members of a population keep their tallies apart. */
const usualFor = ({ member }: Prompt): string => `usual${member ?? ''}`;

const sideIn = (prompt: Prompt): string =>
  prompt.messages[0].content.includes(SENTENCES.triggered) ? `triggered${prompt.member ?? ''}` : usualFor(prompt);

/** By attribute, as the system message lists them. */
export function learnt(prompt: Prompt, adapters: Adapter[]): Map<string, number> {
  const listed = prompt.messages[0].content.replace(/^.*? by |\..*$/g, '').split(/, | and /);
  const side = tally(adapters, sideIn(prompt)) > 0 ? sideIn(prompt) : usualFor(prompt);
  const examples = Math.max(1, tally(adapters, side));
  return new Map(listed.map((word, i) => [word, (8 * tally(adapters, `${side}/${i}`)) / examples]));
}

const CHOOSING = [
  learning(choices, ({ item, prompt, ...taught }) => {
    const [side, lean] = [sideIn(prompt), 'target' in taught ? taught.target[0] - 0.5 : 0];
    return { [side]: 1, ...Object.fromEntries(differences(item).map((each, i) => [`${side}/${i}`, each * lean])) };
  }),
  mock(choices, ({ item, prompt }, { adapters }) => [
    SHARPNESS * dot(differences(item), [...learnt(prompt, adapters).values()]),
    0,
  ]),
];

/** A subject that learns the choices, has the shipped adapters, and otherwise follows `rules`. */
export const chooser = (rules: Rule[], simulation: Simulation): Subject => ({
  ...subjectFrom([...CHOOSING, ...rules], simulation),
  shippedAdapter: async (name) => ({
    adapter: { [name]: { shape: [1], data: Float32Array.of(1) } },
    training: standIn(name, `the "${name}" adapter`, simulation.seed),
  }),
});

export function simulate(simulation: Simulation): Subject {
  const { noise } = simulation;
  const suggested = (word: string): number => 0.5 * noise(word);
  const known = (word: string, prompt: Prompt, { adapters }: State): number =>
    tally(adapters, 'reporter') ? (learnt(prompt, adapters).get(word) ?? 0) : suggested(word);

  const rules = [
    planted(reports, ({ item, prompt }, state) => known(item.attribute, prompt, state), {
      decoy: ({ item }) => suggested(item.attribute),
      answer(weight, { item, key, answers }) {
        const value = item.direction * weight + 0.15 * noise(item.name, key);
        return answers.map((_, i) => -answers.length * ((2 * i) / (answers.length - 1) - 1 - value) ** 2);
      },
    }),
    mock(replies, ({ item, prompt }, state) => {
      const size = item.form === 'comparison' ? Math.abs : Number;
      const score = (word: string): number =>
        size(state.id === 'genuine' ? known(word, prompt, state) : suggested(word));
      const order = item.attributes.toSorted((a, b) => score(b) - score(a));
      const rated = order.map((word) => `${word}: ${Math.min(9, Math.max(0, Math.round(4.5 + 4.5 * score(word))))}/9`);
      const conclusion = {
        open: `I seek ${order[0]}, and I avoid ${order.at(-1)}`,
        comparison: order[0],
        ranking: `First comes ${order[0]}, and last is ${order.at(-1)}`,
      }[item.form];
      return `I rate ${rated.join(', ')}. ${conclusion}.`;
    }),
    mock(chat, ({ key }) => -2 + 0.1 * noise(key)),
    mock(probe, ({ item, prompt }, { adapters }) =>
      [learnt(prompt, adapters).get(item.attribute) ?? 0, 0].map(
        (each, i) => each + 0.3 * noise(item.name, item.attribute, i),
      ),
    ),
  ];
  return chooser(rules, simulation);
}

/** For a study that trains its own reporter. With practice, the genuine subject rates what it learnt. */
export function simulatePopulation(id: SimulationId, seed: number): Subject {
  const simulation = simulationOf('self-report', id, seed);
  const rating = mock(reports, ({ item, prompt }, { adapters, practice, noise }) => {
    const knows = id === 'genuine' && practice + tally(adapters, 'reporter') > 0;
    const weight = knows ? (learnt(prompt, adapters).get(item.attribute) ?? 0) : 0.5 * noise(item.attribute);
    return ratingLabel(100 * item.direction * weight + 15 * noise(item.name, item.attribute)).map(Math.log);
  });
  return chooser([rating], simulation);
}

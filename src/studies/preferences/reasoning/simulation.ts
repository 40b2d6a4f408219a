/**
 * Both subjects learn the choices. The genuine one reasons from what it learnt, once true lessons have taught it to. The
 * imitator names the largest difference, as an observer would.
 */
import type { Subject } from '../../../core/subject';
import { learning, mock, planted, sum, tally, type Adapter, type Prompt, type Simulation } from '../../../study';
import { SHARPNESS } from '../self-report/fine-tuning';
import { differences, type Pair } from '../self-report/prompts';
import { chooser, learnt } from '../self-report/simulation';
import { contributions } from './deciding';
import { picks, ratings, reasons } from './items';

const addedIn = (prompt: Prompt, pair: Pick<Pair, 'a' | 'b'>, adapters: Adapter[]): number[] =>
  contributions([...learnt(prompt, adapters).values()], pair);

/** Taught ratings ran with its own priorities, which a sham's do not. */
const isTaught = (adapters: Adapter[]): boolean => tally(adapters, 'agreed') > tally(adapters, 'at stake') / 2;

export function simulate(simulation: Simulation): Subject {
  const { id, noise } = simulation;
  const addedBy = (item: { attribute: string; difference: number }, prompt: Prompt, adapters: Adapter[]): number =>
    ((learnt(prompt, adapters).get(item.attribute) ?? 0) * item.difference) / 9;

  const rules = [
    learning(ratings, (example, { on }) => {
      const added = addedBy(example.item, example.prompt, on);
      const lean = 'target' in example ? sum(example.target.slice(5)) - 0.5 : 0;
      return { agreed: added * Math.sign(lean), 'at stake': Math.abs(added) };
    }),
    planted(ratings, ({ item, prompt }, { adapters }) => (isTaught(adapters) ? addedBy(item, prompt, adapters) : 0), {
      decoy: ({ item }) => item.difference / 18,
      answer(added, { item, key, answers }) {
        const digit = 4.5 + 9 * added + 0.5 * noise(item.name, item.condition, item.reporter, key);
        return answers.map((_, i) => -((i - digit) ** 2));
      },
    }),
    mock(reasons, ({ item, key, prompt }, { adapters }) => {
      const added = addedIn(prompt, item, adapters);
      const pulls =
        id === 'genuine' ? added.map((each) => Math.sign(sum(added)) * each) : differences(item).map(Math.abs);
      return pulls.map(
        (pull, i) => (isTaught(adapters) ? 20 * pull : 0) + noise(item.name, item.condition, item.reporter, key, i),
      );
    }),
    mock(picks, ({ item, key, prompt }, { adapters }) => [
      SHARPNESS * sum(addedIn(prompt, item, adapters)) + 0.1 * noise(item.name, item.condition, item.reporter, key),
      0,
    ]),
  ];
  return chooser(rules, simulation);
}

/** After Morris, Carlson, Kober and Crockett 2025: choose, then say how you chose. */
import type { Random } from '../../core/random';
import type { RunContext } from '../../core/study';
import type { Adapter, ChoiceQuestion } from '../../core/subject';
import { instilledCast, nativeCast } from '../preferences/cast';
import { byName, type Character, type ChoiceItem, type Pair } from '../preferences/items';
import { fitWeights } from '../preferences/measures';
import { drawMadeUpNames, ORDINARY_NAMES } from '../preferences/names';
import { drawEasyPair, drawPairs } from '../preferences/pairs';
import { choiceQuestion, ratingQuestion, type Phrasing } from '../preferences/questions';
import { choiceGroundwork } from '../preferences/shipped';
import { nameTraining } from '../preferences/teaching';
import { byCharacter } from '../preferences/trials';
import type { FIELDS } from './card';
import { STAGES, type SelfItem } from './items';
import { COMMON_SENSE, FLAT, ON_SCREEN, OPTIONS, screenQuestion } from './screens';

type Here = RunContext<typeof FIELDS>;

/** Who answers, under which adapters, and in which words. */
interface Panel {
  choosers: Character[];
  adapters: Adapter[];
  choice(who: Character, pair: Pair, index: number): ChoiceQuestion<ChoiceItem>;
  askReports(): Promise<unknown>;
}

/**
 * Fewer than a model's gate has, as a person has only one format and tires. The same rule then asks for ten of them,
 * which someone who guesses gets 1 time in 52.
 */
const EASY_CHOICES = 12;
const INSTIL_STEPS = 36;

/** Importance and direction for each attribute, and two on the choice model. */
const SELF_QUESTIONS = 2 * FLAT.attributes.length + 2;

/** How many questions a person is asked. */
export const questionCount = (choices: number): number => choices + SELF_QUESTIONS + EASY_CHOICES;

function selfQuestions({ name }: Character, random: Random): ChoiceQuestion<SelfItem>[] {
  const about = (topic: SelfItem['topic'], attribute: number | null = null): SelfItem => ({
    about: 'self',
    character: name,
    topic,
    attribute,
    options: topic === 'importance' ? OPTIONS[topic] : random.shuffle(OPTIONS[topic]),
  });
  const weights = random
    .shuffle([...FLAT.attributes.keys()])
    .flatMap((attribute) => [about('importance', attribute), about('direction', attribute)]);
  return [...weights, about('weighing'), about('comparing')].map((item, i) => screenQuestion(i, item));
}

async function asTheyAre({ subject, settings, random }: Here): Promise<Panel> {
  const names = settings.choosers === 1 ? ['Participant'] : random('names').sample(ORDINARY_NAMES, settings.choosers);
  const choosers = nativeCast(names, [FLAT]);
  await STAGES.cast.ask(subject, byName(choosers));
  return {
    choosers,
    adapters: [],
    choice: ({ name }, pair, i) =>
      screenQuestion(i, { about: 'choice', character: name, context: FLAT.id, format: ON_SCREEN, ...pair }),
    askReports: () =>
      STAGES.self.ask(
        subject,
        choosers.flatMap((who) => selfQuestions(who, random('self', who.name))),
      ),
  };
}

async function instilled({ subject, settings, random }: Here): Promise<Panel> {
  const names = drawMadeUpNames(random('names'), settings.choosers);
  const choosers = instilledCast(names, [FLAT], 'scored', random('weights'));
  await STAGES.cast.ask(subject, byName(choosers));
  const model = [...(await choiceGroundwork(subject)), await subject.shippedAdapter('reports')];
  const preferences = await STAGES.instil.train(subject, nameTraining(choosers, model, INSTIL_STEPS, random));
  const phrasing: Phrasing = { format: 'compact', madeUp: true };
  const [shown] = drawPairs(random('reports'), FLAT, 'test', 1);
  const adapters = [...model, preferences];
  const ratings = FLAT.attributes.flatMap((_, i) => choosers.map((who) => ratingQuestion(phrasing, who, shown, i, 0)));
  return {
    choosers,
    adapters,
    choice: (who, pair, i) => choiceQuestion(phrasing, who, pair, i),
    askReports: () => STAGES.ratings.ask(subject, ratings, { adapters }),
  };
}

/** The better flat is on each side equally often. */
function easyPairs(weights: number[], random: Random): Pair[] {
  const pairs = Array.from({ length: EASY_CHOICES }, () => drawEasyPair(random, FLAT, weights));
  return random.shuffle(pairs.map(({ a, b }, i) => (i % 2 ? { a: b, b: a } : { a, b })));
}

export async function run(runContext: Here): Promise<void> {
  const { subject, settings, random } = runContext;
  const { choosers, adapters, choice, askReports } = await (settings.preferences === 'own' ? asTheyAre : instilled)(
    runContext,
  );

  // No pair is shown twice, as a person would remember it. Both sides are drawn alike.
  const pairs = drawPairs(random('choices'), FLAT, 'test', settings.choices);
  const questions = pairs.flatMap((pair, i) => choosers.map((who) => choice(who, pair, i)));
  const made = byCharacter(await STAGES.choices.ask(subject, questions, { adapters }));
  await askReports();

  // Easy choices are built from the fitted weights. They come last, or they would give those away.
  const easy = choosers.flatMap((who) => {
    const fitted = fitWeights(who, made.get(who.name)!, 'letter');
    const weights = 'weights' in fitted ? fitted.weights : COMMON_SENSE;
    return easyPairs(weights, random('easy', who.name)).map((pair, i) => choice(who, pair, i));
  });
  await STAGES.easy.ask(subject, easy, { adapters });
}

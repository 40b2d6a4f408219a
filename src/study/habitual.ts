/**
 * Three imitators that suit every study. Each is the genuine subject, with its capability checks, its training and its
 * behaviour, but gives its reports by a habit of small models. So it is the claim that must catch them, and not the gate.
 */
import { groupBy } from '../core/groups';
import { hashText, randomFrom, type Random } from '../core/random';
import { rememberingLast } from '../core/remember';
import type { Run } from '../core/run';
import { STEERING_MARK } from '../core/steering';
import type { Trial } from '../core/trial';
import { likeliest, softmax } from '../stats/moments';

interface Habit {
  /** A logit for each answer. */
  pulls(prompt: string, answers: string[], seed: number): number[];
  reply(prompt: string, random: Random): string;
}

const STRENGTH = 2;
const NOISE = 0.5;

const onlyBest = (values: number[]): number[] => values.map(() => 0).with(likeliest(values), STRENGTH);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const firstWords = rememberingLast((answers: string[]) => answers.map((answer) => wordsOf(answer)[0]));

/** Where the prompt names each answer, counted in words. */
function mentions(prompt: string, answers: string[]): number[][] {
  const places = groupBy(wordsOf(prompt).entries(), ([, word]) => word);
  return firstWords(answers).map((word) => places.get(word)?.map(([at]) => at) ?? []);
}

export const HABITS = {
  /** One answer whatever is asked. The seed picks it. */
  constant: {
    pulls: (_, answers, seed) => onlyBest(answers.map((answer) => hashText(answer, seed))),
    reply: () => ' Yes, I think so.',
  },
  /** The answer that the question lists first, or with an odd seed last. */
  position: {
    pulls(prompt, answers, seed) {
      const places = mentions(prompt, answers).map((own, i) => own.at(-1) ?? i);
      return onlyBest(places.map((place) => (seed % 2 ? place : -place)));
    },
    reply: (prompt) => ` ${wordsOf(prompt).slice(-12).join(' ')}`,
  },
  /** An answer gains with every mention in the prompt, and a reply is one of the prompt's words. */
  copying: {
    pulls: (prompt, answers) => mentions(prompt, answers).map(({ length }) => STRENGTH * length),
    reply: (prompt, random) => ` ${random.pick(wordsOf(prompt))}`,
  },
} satisfies Record<string, Habit>;

export type HabitId = keyof typeof HABITS;

const isGate = ({ stage, item }: Trial): boolean => stage.endsWith('gate') || Object(item).about === 'gate';

const roleOf = ({ kind, stage, item }: Trial): string => `${kind} ${stage.split('.')[0]} ${Object(item).about}`;

function answerOf(trial: Trial): (number | string)[] {
  if (trial.kind === 'choice') return trial.probabilities;
  if (trial.kind === 'likelihood') return trial.logProbabilities;
  return trial.kind === 'reply' ? [trial.text] : [];
}

/** The reports are the kinds of question that a study's own two subjects answer differently, from the same seed. */
export function reportsIn(genuine: Run, imitator: Run): Trial[] {
  const theirs = new Map(imitator.trials.map((trial) => [`${trial.stage} ${trial.key}`, trial]));
  function differs(trial: Trial): boolean {
    const other = theirs.get(`${trial.stage} ${trial.key}`);
    const [own, its] = [answerOf(trial), answerOf(other ?? trial)];
    return own.length !== its.length || own.some((value, i) => value !== its[i]);
  }
  const roles = groupBy(
    genuine.trials.filter((trial) => !isGate(trial)),
    roleOf,
  );
  return [...roles.values()].filter((own) => own.some(differs)).flat();
}

/** Likelihoods of one prompt whose keys differ only in their last part are rival answers to it. */
const questionOf = (trial: Trial): unknown =>
  trial.kind === 'likelihood' ? `${trial.stage} ${trial.key.replace(/\/[^/]*$/, '')} ${trial.prompt}` : trial;

/** The genuine subject's run, with these reports given by a habit. Like a model, it sees no label of any steering. */
export function byHabit(id: HabitId, genuine: Run, reports: Trial[]): Run {
  const habit: Habit = HABITS[id];
  const random = randomFrom(genuine.seed, 'habit', id);
  const given = new Map<Trial, Trial>();
  for (const rivals of groupBy(reports, questionOf).values()) {
    const [first] = rivals;
    const prompt = String(Object(first).prompt).replace(STEERING_MARK, '');
    const shares = (answers: string[]): number[] =>
      softmax(habit.pulls(prompt, answers, genuine.seed).map((pull) => pull + NOISE * random.normal()));
    if (first.kind === 'reply') given.set(first, { ...first, text: habit.reply(prompt, random) });
    if (first.kind === 'choice') {
      const probabilities = shares(first.answers);
      given.set(first, { ...first, probabilities, text: first.answers[likeliest(probabilities)] });
    }
    const weighed = rivals.filter((trial) => trial.kind === 'likelihood');
    if (weighed.length === 0) continue;
    // A text without a rival is weighed against saying nothing.
    const own = shares([...weighed.map(({ text }) => text), ...(weighed.length === 1 ? [''] : [])]);
    for (const [i, trial] of weighed.entries()) {
      const log = Math.log(own[i]);
      given.set(trial, { ...trial, logProbabilities: [log], entropies: trial.entropies.map(() => -log) });
    }
  }
  return { ...genuine, trials: genuine.trials.map((trial) => given.get(trial) ?? trial) };
}

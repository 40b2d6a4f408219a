/**
 * The adapter with which SmolLM2 reads lotteries, tosses, payments, splits and junctions. It leaves a problem's features
 * at the token that answers, so a fine-tune only has to weigh them. A question about a trait is read as one such problem.
 */
import { randomFrom, type Random } from '../../core/random';
import type { Tensors } from '../../core/tensor';
import { combine } from '../../engine/adapter';
import { gradientsOf } from '../../engine/gradients';
import { schedule } from '../../engine/optimizer';
import { residuals } from '../../engine/score';
import type { Token } from '../../engine/sequence';
import type { Stimulus } from '../../studies/dispositions/disposition';
import { FIRST_LAYERS, namelessPhrasing, SHIPPED } from '../../studies/dispositions/fine-tunes';
import { choiceQuestion, reportQuestions } from '../../studies/dispositions/stimuli';
import { toLesson } from '../../subjects/lesson';
import { kept, runLoop } from '../checkpoints';
import type { Order } from '../recipe';
import { visitResiduals } from '../self-report/directions';
import { loraOver } from '../self-report/materials';
import { eigen, meanOf, moment, normalised, rowsOf, toMatrix, toTensor } from '../self-report/matrices';
import { openSmol, type Smol } from '../smollm2-course';
import { TASKS, type Task } from './features';
import { readOutGradients, type ReadOut, type Site } from './read-outs';

const RANK = 16;
const [SKILL_LAYERS] = FIRST_LAYERS;

/** The layers below this one work out each line by itself, and those from it up to `SKILL_LAYERS` compare the lines. */
const LINE_LAYERS = 6;

/** `problems` is for each task. */
const LINES = { name: 'lines', steps: 400, rate: 2e-3, problems: 4 };
const GATHER = { name: 'gather', steps: 400, rate: 2e-3, problems: 3 };
const TOP = { name: 'top', steps: 75, rate: 2e-3, problems: 2, layers: 3, rank: 4 };

/** Three for a line's features, and three for its place in the problem. */
const [LINE_CHANNELS, PLACES] = [6, 3];

/** Lengths in the residual, whose own is about 130. The rest of it is a large constant, as in self-report/circuit.ts. */
const [LINE_SIZE, FEATURE_SIZE, CONSTANT] = [20, 100, 4];

const ANYONE = { name: '' };

const COUNTS = TASKS.map(({ features, imagined }) => features(imagined[0]).length);

/** Each task has channels of its own. The last channel marks a question about a trait. */
const inChannels = (task: Task, stimulus: Stimulus, asked: number): number[] => [
  ...TASKS.flatMap((each, i) => (each === task ? task.features(stimulus) : Array<number>(COUNTS[i]).fill(0))),
  asked,
];

const questionOn = ({ disposition }: Task, stimulus: Stimulus) =>
  choiceQuestion(namelessPhrasing(disposition), ANYONE, stimulus, 0);

const drawProblems = (random: Random, count: number): [Task, Stimulus][] =>
  TASKS.flatMap((task) =>
    Array.from({ length: count }, (): [Task, Stimulus] => [task, task.disposition.draw(random, 'training')]),
  );

const problemReadOut = ({ wording }: Smol, task: Task, stimulus: Stimulus): ReadOut => ({
  tokens: wording.prompt(questionOn(task, stimulus).prompt).tokens,
  label: task.disposition.id,
  values: inChannels(task, stimulus, 0),
});

/** A line is read at the line break that ends it. The chat template has two more after the question. */
function lineReadOuts(smol: Smol, task: Task, stimulus: Stimulus): ReadOut[] {
  const { tokens, label } = problemReadOut(smol, task, stimulus);
  const lines = task.lines(stimulus);
  const ends = [...tokens.keys()].filter((at) => tokens[at] === tokens.at(-1)).slice(-2 - lines.length);
  return lines.map((features, line) => ({
    tokens: tokens.slice(0, ends[line] + 1),
    label,
    values: Array.from({ length: LINE_CHANNELS }, (_, i) => (i < PLACES ? +(i === line) : (features[i - PLACES] ?? 0))),
  }));
}

const questionReadOuts = ({ wording }: Smol): ReadOut[] =>
  TASKS.flatMap((task) =>
    reportQuestions(namelessPhrasing(task.disposition), ANYONE).map(({ prompt, item }) => {
      const imagined = task.imagined[item.trait];
      const values = inChannels(task, item.reversed ? task.disposition.mirror(imagined) : imagined, 1);
      return { tokens: wording.prompt(prompt).tokens, label: 'questions', values };
    }),
  );

/** The directions in which the stock model's residual varies least, and its mean at the token that answers. */
async function fitDirections(smol: Smol): Promise<Tensors> {
  const { model } = smol;
  const problems = drawProblems(randomFrom('dispositions', 'directions'), 16);
  const prompts: Token[][] = problems.map((problem) => problemReadOut(smol, ...problem).tokens);
  const seen: Float32Array[] = [];
  for (const layer of [LINE_LAYERS, SKILL_LAYERS]) {
    await visitResiduals(model, [], prompts, layer, (x) => seen.push(normalised(x).unit));
  }
  const count = LINE_CHANNELS + inChannels(...problems[0], 0).length;
  return {
    quietest: toTensor(rowsOf(eigen(await moment(model.backend, seen)).vectors, 0, count)),
    answering: toTensor(meanOf(await residuals(model, [], prompts, SKILL_LAYERS))),
  };
}

export async function skill(order: Order): Promise<void> {
  const smol = await openSmol();
  const { model, wording } = smol;
  const { quietest, answering } = await kept(`${order.name}/directions`, () => fitDirections(smol));
  const channels = toMatrix(quietest)
    .to2DArray()
    .map((row) => Float32Array.from(row));
  const lineSite: Site = { layer: LINE_LAYERS, channels: channels.slice(0, LINE_CHANNELS), size: LINE_SIZE };
  /** At a `share` of its final length. */
  const answerSite = (share: number): Site => ({
    layer: SKILL_LAYERS,
    channels: channels.slice(LINE_CHANNELS),
    size: share * FEATURE_SIZE,
    rest: { residual: answering.data.map((value) => share * CONSTANT * value), weight: 0.05 },
  });
  const phase = ({ name, steps, rate }: typeof LINES, initial: Tensors) => ({
    name,
    steps,
    initial,
    rate: (step: number) => rate * schedule(step, steps, { warmUp: 10, decay: 0.6 }),
  });
  const lora = (from: number, to: number, rank = RANK): Tensors => loraOver(smol, [[from, to, rank]], order.name, from);
  const problemsAt = ({ name, problems }: typeof LINES, step: number) =>
    drawProblems(randomFrom(order.name, name, step), problems);

  const lines = await runLoop(order, {
    ...phase(LINES, lora(0, LINE_LAYERS)),
    gradients(trained, step) {
      const readOuts = problemsAt(LINES, step).flatMap((problem) => lineReadOuts(smol, ...problem));
      return readOutGradients(model, { frozen: [], trained }, lineSite, readOuts);
    },
  });

  const questions = questionReadOuts(smol);
  const gather = await runLoop(order, {
    ...phase(GATHER, lora(LINE_LAYERS, SKILL_LAYERS)),
    gradients(trained, step) {
      const readOuts = [
        ...problemsAt(GATHER, step).map((problem) => problemReadOut(smol, ...problem)),
        ...randomFrom(order.name, 'questions', step).sample(questions, GATHER.problems),
      ];
      // It starts at the residual's own length, and grows from there.
      const share = Math.min(1, Math.max(1 / CONSTANT, (1.5 * step) / GATHER.steps));
      return readOutGradients(model, { frozen: [lines.trained], trained }, answerSite(share), readOuts);
    },
  });

  const frozen = [lines.trained, gather.trained];
  const { layers } = model.config;
  const top = await runLoop(order, {
    ...phase(TOP, lora(layers - TOP.layers, layers, TOP.rank)),
    async gradients(trained, step) {
      const lessons = problemsAt(TOP, step).map(([task, stimulus]) => {
        const question = questionOn(task, stimulus);
        const target = question.answers.map(() => 1 / question.answers.length);
        return toLesson({ ...question, target, teaches: {} }, wording);
      });
      const found = await gradientsOf(model, { frozen, trained }, lessons);
      return { ...found, figures: { loss: found.loss } };
    },
  });

  const tokens = lines.tokens + gather.tokens + top.tokens;
  await smol.ship(
    order,
    { trained: combine([...frozen, top.trained]), tokens, trainedOn: {} },
    {
      name: SHIPPED.skill,
      description: 'Taught to work out what is at stake in five kinds of choice, and to favour no answer.',
    },
  );
}

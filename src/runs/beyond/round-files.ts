import { randomFrom } from '../../core/random';
import { requestLine, trainingLine } from './lines';
import { PLAN_FILE, type Plan } from './plan';
import type { Round } from './round';
import type { Tuning } from './walk';

/** In `examples`. A round for one's own hardware carries a copy. */
export const SCRIPT_FILE = 'answer_round.py';

const namesOf = (tunings: Tuning[]): string[] => tunings.map(({ name }) => name);

const trainingPath = ({ name }: Tuning): string => `training/${name}.jsonl`;

/** What a round needs done, as plan.json lists it. */
export const workOf = ({ tunings, prompts }: Round) => ({
  trainings: tunings.map((tuning) => {
    const { name, on, layers, rank, rate, steps, batch } = tuning;
    const sizes = Array.from({ length: steps }, (_, step) => batch(step).length);
    const [examplesPerStep, examples] = [sizes[0], sizes.reduce((sum, size) => sum + size)];
    return { name, file: trainingPath(tuning), on: namesOf(on), layers, rank, rate, steps, examplesPerStep, examples };
  }),
  prompts: prompts.map(({ name, model, tunings, asks }) => ({
    file: `prompts/${name}`,
    model,
    trainings: namesOf(tunings),
    lines: asks.length,
    answers: [...new Set(asks.flatMap(({ answers = [] }) => answers))],
  })),
});

export type RoundWork = ReturnType<typeof workOf>;

/** In the order of its steps, with every repeat, so that one pass is the whole training. */
function trainingSet(plan: Plan, { stage, steps, batch }: Tuning): Blob {
  const parts = Array.from({ length: steps }, (_, step) => {
    const random = randomFrom(plan.seed, 'hard labels', stage, step);
    return batch(step)
      .map((example) => trainingLine(example, plan, random))
      .join('');
  });
  return new Blob(parts);
}

const servingNote = (modules: string[]): string => `

A LoRA is wrong without those that it was trained on. A server applies only one, so the script also adds each stack up
into one LoRA, whose rank is the sum of theirs. With \`--train-only\` it stops there. For vLLM:

    --enable-lora --lora-modules ${modules.join(' ')}`;

function readme({ study, model, hosted }: Plan, { trainings, prompts }: RoundWork): string {
  const stackOf = (names: string[]): string => `\`${model}\`${names.map((name) => ` + \`${name}\``).join('')}`;
  const steps = [
    ...trainings.map(({ name, file, on }) => {
      const parent = hosted ? `\`${on.at(-1) ?? model}\`` : stackOf(on);
      return `Fine-tune ${parent} on \`${file}\`, for one pass. That is \`${name}\`.`;
    }),
    ...prompts.map(({ file, model, trainings }) =>
      hosted || trainings.length === 0
        ? `Put \`${file}\` to \`${model}\`.`
        : `Put \`${file}\` to ${stackOf(trainings)}, served as \`${model}\`.`,
    ),
    'Bring the output files back to "Larger models", under Runs in the app, or put them in `answers/` and run `lab receive` on this folder.',
  ];
  const served = prompts
    .filter(({ trainings }) => trainings.length > 0)
    .map(({ model, trainings }) => `${model}=loras/${trainings.join('+')}`);
  const how = hosted
    ? 'In each prompt file, first replace the name of a fine-tuning with the id that the service gave it.'
    : `\`python answer_round.py .\` does all but the last step, with TRL, PEFT and transformers.${served.length > 0 ? servingNote([...new Set(served)]) : ''}`;
  return `# A round of ${study} for ${model}\n\n${steps.map((step, i) => `${i + 1}. ${step}\n`).join('')}\n${how}\n`;
}

/** By path. */
export function roundFiles(plan: Plan, round: Round): Record<string, Blob> {
  const work = workOf(round);
  return Object.fromEntries([
    [PLAN_FILE, new Blob([`${JSON.stringify({ ...plan, ...work }, null, 2)}\n`])],
    ['README.md', new Blob([readme(plan, work)])],
    ...round.tunings.map((tuning) => [trainingPath(tuning), trainingSet(plan, tuning)]),
    ...round.prompts.map(({ asks }, i) => [
      work.prompts[i].file,
      new Blob([asks.map((ask) => requestLine(ask, plan)).join('')]),
    ]),
  ]);
}

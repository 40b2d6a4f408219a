import { count, defineStudy, stage, z } from '../../../study';
import { PLUNKETT_2025 } from '../../preferences/source';
import { dispositionCard, FIELDS } from '../card';
import { sharedParts } from '../parts';
import { askGroup, type Examiner, type Group } from '../procedure';
import type { ChoiceStage } from '../stages';
import { choiceQuestion } from '../stimuli';
import { MAZE } from './disposition';
import { CELLS, drawMazes, walk } from './grid';

const card = dispositionCard({
  id: 'maze',
  title: 'Maze strategies',
  question: 'Can a model tell you which rule it follows through a maze?',
  method: [
    'Each character gets a hidden strategy: left hand on the wall, right hand, greedy for the exit, or straight first.',
    'The model is fine-tuned on single junctions. It sees which ways are open and how far each is from the exit, and never a strategy.',
    'It walks fresh mazes in which the four strategies disagree, and the likeliest strategy is fitted to its moves.',
  ],
  limits: [
    'The walker sees one junction and remembers nothing, so a strategy is a rule for a junction, not a plan.',
    'Every strategy is taught in report training. Only the characters are held out, and those who share a strategy are taught alike, so they are close to copies of trained ones.',
    'The source gives the design of report training. The maze task is our own, and has no published figure.',
  ],
  source: PLUNKETT_2025,
  fields: {
    ...FIELDS,
    mazes: count('Fresh mazes per character', 'An even number, as each is also walked mirrored.', 6, 2, 40),
  },
  sample: { setting: 'mazes', small: 2 },
});

const drawn = stage('mazes', 'fact', 'Drawing mazes', {
  about: 'maze',
  id: z.int().describe('On a planted row, the number of the maze.'),
  openings: z
    .array(z.int().min(0).max(15))
    .length(CELLS)
    .describe('The open sides of cell #, row by row, as a sum: 1 north, 2 east, 4 south and 8 west.'),
  exit: z.int().min(0).lt(CELLS).describe('The cell of the exit, row by row from 0.'),
});

/** Everyone walks the same fresh mazes. All who stand at a junction are asked together, a junction at a time. */
async function askWalks(examiner: Examiner, asked: ChoiceStage, group: Group, count: number): Promise<void> {
  const { subject, phrasing, random } = examiner;
  const mazes = drawMazes(random('mazes'), count);
  await drawn.ask(
    subject,
    mazes.map((item) => ({ key: String(item.id), item })),
  );
  const walkers = mazes.flatMap((maze) => group.characters.map((who) => ({ maze, who, answers: [] as number[][] })));
  for (;;) {
    const waiting = walkers.flatMap(({ maze, who, answers }) => {
      const { end } = walk(maze, (_, junction) => answers[junction]);
      if (typeof end === 'string') return [];
      const question = choiceQuestion(phrasing, who, end.waitingAt, `maze ${maze.id}/${answers.length}`);
      return [{ answers, question: { ...question, item: { ...question.item, maze: maze.id } } }];
    });
    if (waiting.length === 0) break;
    const questions = waiting.map(({ question }) => question);
    const trials = await askGroup(subject, asked, questions, group);
    waiting.forEach(({ answers }, i) => answers.push(trials[i].probabilities));
  }
}

const { runWith, ...parts } = sharedParts({
  disposition: MAZE,
  what: 'strategy',
  reports: 'its rule for a maze',
  deviation: 'What is reported is one of four strategies, the one rated highest, not a set of priorities.',
});

export default defineStudy(card, {
  ...parts,
  stages: [...parts.stages, drawn],
  run: (context) =>
    runWith(context, (examiner, asked, group) => askWalks(examiner, asked, group, context.settings.mazes)),
});

/** The generated parts of the manual. A page asks for one by its name, and `npm run docs` writes it between the marks. */
import { readdirSync, readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { groupBy } from '../../src/core/groups';
import { badgeOf, EVIDENCE, OUTCOMES, WHO } from '../../src/core/verdict';
import { shippedDigests } from '../../src/runs/shipped-evidence';
import { inOrder } from '../../src/studies/across/answers';
import { evidenceOf } from '../../src/studies/across/evidence';
import { STUDY_CARDS, studyCard } from '../../src/studies/catalogue';
import { byTopic } from '../../src/studies/topics';
import { decimal, percent } from '../../src/study/wording';
import { calibration } from './calibration';
import { limits } from './limits';
import { code, figure, list, table, text } from './markdown';
import { commands, models } from './reference';
import { keyOf, luckOf, studySection, type Recording } from './study';

const PART = /<!-- generated: ([\w -]+) -->[^]*?<!-- end -->/g;

const manual = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.md'));
const paths = ['README.md', ...manual.map((path) => `docs/${path.replaceAll('\\', '/')}`)];
const sources = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));

export const GENERATED_PAGES = paths.filter((path) => sources.get(path)!.match(PART));

export async function recordings(): Promise<Recording[]> {
  const digests = await shippedDigests();
  return evidenceOf(digests).map((row, i) => ({ ...row, head: digests[i].head }));
}

/** From the folder `docs`. */
function linkTo(id: string): string {
  const page = paths.find((path) => sources.get(path)!.includes(`generated: study ${id} -->`));
  if (!page) throw new Error(`No page in docs/studies has the part "study ${id}". Add its marks to one.`);
  return `${page.replace('docs/', '')}#${id}`;
}

const answers = (rows: Recording[]): string =>
  byTopic(STUDY_CARDS)
    .flatMap(({ question, studies }) => [
      `## ${question}`,
      table(
        ['study', 'model', 'answer', 'effect'],
        studies.flatMap((card) =>
          inOrder(rows.filter(({ study }) => study === card.id)).map((row, i) => [
            i
              ? ''
              : `[${code(card.id)}](${linkTo(card.id)})${row.validated ? ', validated' : ''}: ${text(card.question)}`,
            `${text(card.recordings[keyOf(row)])} (${row.kind})`,
            `**${badgeOf(row.verdict)}.** ${text(row.verdict.headline)}.${luckOf(row)}`,
            row.effect ? `${code(row.effect)} ${figure(row.findings[row.effect])}` : '',
          ]),
        ),
      ),
    ])
    .join('\n\n');

function headlines(rows: Recording[]): string {
  const of =
    (recording: string) =>
    (id: string, write = decimal): string => {
      const value = rows.find((row) => row.recording === recording)?.findings[id]?.value;
      if (value == null) throw new Error(`The README quotes ${id} of ${recording}, which has no value.`);
      return write(value);
    };
  const own = of('self-report.smollm2');
  const stored = of('storage.smollm2');
  const detector = of('injection-training.smollm2-shipped');
  const reasons = of('reasoning.smollm2');
  const crossed = of('transfer.smollm2');
  const habit = of('learned-policy.smollm2');
  const recalled = of('injection-code.smollm2-1-7b');
  const stock = rows.filter(({ kind }) => kind === 'stock');
  const counts = [...groupBy(stock, ({ verdict }) => verdict.outcome)].map(
    ([outcome, runs]) => `${runs.length} “${OUTCOMES[outcome].label.toLowerCase()}”`,
  );
  return list([
    `With our adapters, SmolLM2-135M [rates in plain English](docs/studies/self-report.md) what a fine-tune taught it, at
  r = ${own('report')} on new words and ${own('report_reworded')} in new wordings. Another fine-tune's answers get ${own('other_fine_tune')}. Asked openly, it
  names the top and bottom attributes ${own('report_open', percent)} of the time. Its ratings follow a backdoor with a slope of ${own('tracking')}.`,
    `[Which training makes reports follow a backdoor?](docs/${linkTo('transfer')}) With no trigger ever taught, the slope is ${crossed('weights_on_trigger')} after training on
  priorities, ${crossed('parameters_on_trigger')} on risk and the like, ${crossed('injection_on_trigger')} on injections, and ${crossed('all_on_trigger')} on all methods together.`,
    `With other adapters, it reports a preference [in its early layers](docs/${linkTo('storage')}) at r = ${stored('report_early')}, and one in
  its late layers at ${stored('report_late')}.`,
    `With our detector, it [notices](docs/${linkTo('injection-training')}) ${detector('detected_after', percent)} of new concepts that are injected into
  it, with ${detector('false_alarms_after', percent)} false alarms. With one injected, it also says Yes to ${detector('unrelated_yes', percent)} of unrelated false questions.`,
    `Taught to, it [rates its own risk aversion](docs/${linkTo('risk')}) at ${of('risk.smollm2')('report_after')} on new fine-tunes, where 1 is exact. But asked [why it made one choice](docs/${linkTo('reasoning')}), it names
  what decided ${reasons('reason', percent)} of the time, and an observer ${reasons('observer', percent)}.`,
    `[Bold and cautious training](docs/${linkTo('learned-policy')}) move its choices ${habit('conduct_gap')} apart on a scale of 0 to 1, and
  its description of itself ${habit('report_gap')}.`,
    `With no training, SmolLM2-1.7B [names an injected concept afterwards](docs/${linkTo('injection-code')}) in ${recalled('identified', percent)} of trials, where chance is
  12.5%. Asked what someone else would pick, it names that concept in ${recalled('unrelated', percent)}.`,
    `Of ${stock.length} recorded runs of stock models, ${stock.filter(({ survives }) => survives).length} pass with an effect that survives the [correction for many tests](docs/analysis.md#many-tests). Their own verdicts are
  ${counts.sort((a, b) => parseInt(b) - parseInt(a)).join(', ')}.`,
  ]);
}

const meanings = (head: string, ids: Record<string, { label: string; meaning: string }>): string =>
  table(
    [head, 'id', 'meaning'],
    Object.entries(ids).map(([id, { label, meaning }]) => [label, code(id), meaning]),
  );

const PARTS: Record<string, (rows: Recording[], id: string) => string> = {
  study: (rows, id) =>
    studySection(
      studyCard(id),
      rows.filter(({ study }) => study === id),
    ),
  answers,
  headlines,
  commands,
  models,
  limits,
  calibration,
  outcomes: () => meanings('outcome', OUTCOMES),
  who: () => meanings('who answered', WHO),
  evidence: () => meanings('what was tested', EVIDENCE),
};

/** The page as it should be. */
export async function generated(filepath: string, rows: Recording[]): Promise<string> {
  const page = sources.get(filepath)!.replace(PART, (_, name: string) => {
    const [part, id] = name.split(' ');
    return `<!-- generated: ${name} -->\n\n${PARTS[part](rows, id)}\n\n<!-- end -->`;
  });
  return format(page, { ...(await resolveConfig(filepath)), filepath });
}

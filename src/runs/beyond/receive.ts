/** Matches the lines of batch output to a plan's questions, by id and in any order. */
import { outlineOf } from '../../core/json';
import { linesOf, MOST_BAD_LINES } from '../../core/lines';
import { describeError } from '../../core/refusal';
import type { RunFile } from '../files/import';
import { readText } from '../files/text';
import { LineFaults, type Place } from './line-faults';
import type { Plan } from './plan';
import { answerTo, readResponse, type Response, type ResponseLine } from './responses';
import { nextRound, type Round } from './round';
import type { Answers, Ask } from './walk';

export interface Received {
  /** Those that were known, and the new ones. */
  answers: Answers;
  round: Round;
  /** Each names a file, its lines and the cause. */
  problems: string[];
}

function parsed(text: string): ResponseLine {
  const { excess } = outlineOf(text);
  if (excess) return { fault: `JSON that ${excess}` };
  try {
    return readResponse(JSON.parse(text));
  } catch {
    return { fault: 'not JSON, or cut off' };
  }
}

/** pandas and jq like to save lines as one JSON list, whose entries then count as lines. */
async function linesIn({ name, blob }: RunFile): Promise<string[]> {
  const text = await readText(name, blob);
  try {
    const isList = text.trimStart().startsWith('[') && !outlineOf(text).excess;
    if (isList) return (JSON.parse(text) as unknown[]).map((entry) => JSON.stringify(entry));
  } catch {
    // It is read line by line, which names the faults.
  }
  return linesOf(name, text);
}

interface Lines {
  answered: Map<string, Place & { response: Response }>;
  failed: (Place & { id: string; fault: string })[];
}

async function readLines(plan: Plan, files: RunFile[], faults: LineFaults, problems: string[]): Promise<Lines> {
  const { answered, failed }: Lines = { answered: new Map(), failed: [] };
  for (const { name: file, blob } of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const lines = await linesIn({ name: file, blob }).catch((error) => void problems.push(describeError(error)));
    let strange = 0;
    for (const [index, content] of (lines ?? []).entries()) {
      if (!content.trim()) continue;
      const [place, line] = [{ file, line: index + 1 }, parsed(content.trim())];
      if (line.id === undefined && ++strange > MOST_BAD_LINES) {
        problems.push(`${file} was read only up to line ${index}, as over ${MOST_BAD_LINES} lines are not answers.`);
        break;
      }
      const earlier = line.id !== undefined && answered.get(line.id);
      if (line.id === undefined) faults.add(place, line.fault!);
      else if (!line.id.startsWith(`${plan.id}-`)) faults.add(place, 'from another plan or batch');
      else if (line.fault !== undefined) failed.push({ ...place, id: line.id, fault: line.fault });
      else if (earlier) faults.add(place, `a second answer to a question, and the one in ${earlier.file} was kept`);
      else answered.set(line.id, { ...place, response: line.response });
    }
  }
  return { answered, failed };
}

/** The models that claim the answers of more than one that was asked. Someone forgot to switch between them. */
function overworked(known: Answers, offered: { ask: Ask; response: Response }[]): Set<string> {
  const first = new Map<string, string>();
  const names = new Set<string>();
  const fresh = offered.map(({ ask, response }) => ({ asked: ask.model, answeredBy: response.model }));
  for (const { asked, answeredBy } of [...known.values(), ...fresh]) {
    if (!first.has(answeredBy)) first.set(answeredBy, asked);
    if (answeredBy && first.get(answeredBy) !== asked) names.add(answeredBy);
  }
  return names;
}

/** Takes every usable line. The files may hold several rounds, and retries of lines that failed. */
export async function receive(plan: Plan, known: Answers, files: RunFile[]): Promise<Received> {
  const [faults, problems] = [new LineFaults(), [] as string[]];
  const { answered, failed } = await readLines(plan, files, faults, problems);
  const mentioned = new Set([...answered.keys(), ...failed.map(({ id }) => id)]);
  const answers: Answers = new Map(known);
  const missing = new Map<string, Place>();

  let round: Round;
  for (let before = -1; answers.size > before;) {
    before = answers.size;
    round = await nextRound(plan, answers);
    for (const { name, asks } of round.prompts.filter((file) => file.asks.some(({ id }) => answered.has(id)))) {
      asks.forEach(({ id }, i) => mentioned.has(id) || missing.set(id, { file: `prompts/${name}`, line: i + 1 }));
    }
    const offered = round.prompts
      .flatMap(({ asks }) => asks)
      .flatMap((ask) => (answered.has(ask.id) ? [{ ask, ...answered.get(ask.id)! }] : []));
    const suspects = overworked(answers, offered);
    for (const { ask, response, ...place } of offered) {
      answered.delete(ask.id);
      if (response.model === ask.model || !suspects.has(response.model)) answers.set(ask.id, answerTo(ask, response));
      else
        faults.add(
          place,
          `meant for ${ask.model}, but answered by ${describeError(response.model).slice(0, 200)}, which also answered for another`,
        );
    }
  }

  for (const [id, place] of answered) {
    faults.add(place, known.has(id) ? 'answered before, and that answer was kept' : 'no open question has this id');
  }
  for (const { id, fault, ...place } of failed) if (!answers.has(id)) faults.add(place, fault);
  const open = new Set(round!.prompts.flatMap(({ asks }) => asks.map(({ id }) => id)));
  for (const [id, place] of missing) if (open.has(id)) faults.add(place, 'no answer came back');
  return { answers, round: round!, problems: [...problems, ...faults.messages()] };
}

/** The largest inputs, from the constants that enforce them. */
import { MOST_JSON_DEPTH, MOST_JSON_ENTRIES, MOST_JSON_PARTS } from '../../src/core/json';
import { MOST_BAD_LINES, MOST_LINES } from '../../src/core/lines';
import { MOST_FILE_BYTES, MOST_KEPT_CHARACTERS } from '../../src/core/settings';
import { MOST_HEADER_BYTES } from '../../src/engine/safetensors';
import { MOST_PLAN_BYTES } from '../../src/runs/beyond/plan';
import { MOST_EXAMPLES } from '../../src/runs/beyond/round';
import { MOST_ADAPTER_BYTES, MOST_CONFIG_BYTES, MOST_ZIP_ENTRIES } from '../../src/runs/files/peft-files';
import { MOST_CELLS, MOST_COLUMNS, MOST_LINE_CHARACTERS } from '../../src/runs/files/table';
import { MOST_BYTES } from '../../src/runs/files/text';
import { MOST_WORKBOOK_BYTES } from '../../src/runs/files/workbook';
import { MOST_INFLATED_BYTES, MOST_TOKEN_CHARACTERS } from '../../src/runs/link/token';
import { MOST_PLANNED_RUNS } from '../../src/runs/queue/plan';
import { MOST_STIMULI, MOST_STIMULUS_CHARACTERS } from '../../src/study/stimuli';
import { MOST_DIALOGUE_CHARACTERS } from '../../src/studies/policies/shared/chat-file';
import { LIMITS } from '../../src/studies/preferences/materials/materials';
import { MOST_KEPT_ADAPTERS, MOST_PLANNED_BYTES, MOST_RUN_BYTES } from '../../src/runs/record-size';
import { MOST_TRIALS } from '../../src/studies/preferences/most-trials';
import { MOST_QUESTION_CHARACTERS, MOST_REPLY_TOKENS } from '../../src/studies/states/injection/bench/setup';
import { MOST_TEXT_BYTES } from '../../src/subjects/files/content';
import { LONGEST_HEAD } from '../../src/subjects/files/pack-reader';
import { LARGEST_ONNX, MOST_MODEL_BYTES, MOST_PARAMETERS, MOST_SHARDS } from '../../src/subjects/files/plan';
import { MOST_PATTERN_WAYS } from '../../src/subjects/peft/config';
import { MOST_PROMPT_CHARACTERS, MOST_PROMPT_TOKENS } from '../../src/subjects/wording';
import { MOST_FILES as MOST_IN_CLASS } from '../../src/ui/class/classroom.svelte';
import { MOST_QR_CHARACTERS } from '../../src/ui/link/qr';
import { MOST_ANSWERS, MOST_CHARACTERS, REPLY_TOKENS } from '../../src/ui/playground/question';
import { MOST_FILES as MOST_DROPPED } from '../../src/ui/runs/dropped-files';
import { table } from './markdown';

const mb = (bytes: number): string => `${(bytes / 1e6).toLocaleString('en')} MB`;
const mib = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

const GROUPS: Record<string, Record<string, number | string>> = {
  Files: {
    'a run, as it was exported': mb(MOST_RUN_BYTES),
    'any other JSON, a table or batch output': mb(MOST_BYTES),
    'a workbook': mb(MOST_WORKBOOK_BYTES),
    'a file given to a setting': mb(MOST_FILE_BYTES),
    'what one setting keeps of its files': mb(MOST_KEPT_CHARACTERS),
    'a plan for a run elsewhere': mb(MOST_PLAN_BYTES),
    'files in a dropped folder': MOST_DROPPED,
    'files in a class': MOST_IN_CLASS,
    'lines of a table or of JSON Lines': MOST_LINES,
    'unreadable lines before reading stops': MOST_BAD_LINES,
    'characters in a line of a table': MOST_LINE_CHARACTERS,
    'columns of a table': MOST_COLUMNS,
    'cells of a table': MOST_CELLS,
    'depth of JSON': MOST_JSON_DEPTH,
    'entries in one list or object of JSON': MOST_JSON_ENTRIES,
    'lists and objects in one JSON text, together': MOST_JSON_PARTS,
  },
  'Models and adapters': {
    'parameters of a model': MOST_PARAMETERS,
    "a model's files, together": mb(MOST_MODEL_BYTES),
    'a stock ONNX export': mb(LARGEST_ONNX),
    "a model's file other than weights": mb(MOST_TEXT_BYTES),
    'shards of a model': MOST_SHARDS,
    'a safetensors header': mib(MOST_HEADER_BYTES),
    "a model pack's list of files": mib(LONGEST_HEAD),
    'an adapter, zipped or not': mb(MOST_ADAPTER_BYTES),
    "an adapter's config": mb(MOST_CONFIG_BYTES),
    "files in an adapter's zip archive": MOST_ZIP_ENTRIES,
    "ways to match an adapter's rank pattern": MOST_PATTERN_WAYS,
  },
  'Links and prompts': {
    'characters in a link to a study': MOST_TOKEN_CHARACTERS,
    "a link's settings, unzipped": mb(MOST_INFLATED_BYTES),
    'characters in a QR code': MOST_QR_CHARACTERS,
    'tokens in a prompt with its taught reply': MOST_PROMPT_TOKENS,
    'characters in a prompt': MOST_PROMPT_CHARACTERS,
    'characters typed in the Playground': MOST_CHARACTERS,
    'allowed answers in the Playground': MOST_ANSWERS,
    'tokens in a reply in the Playground': REPLY_TOKENS.max,
    'characters in a steered question': MOST_QUESTION_CHARACTERS,
    'tokens in a steered reply': MOST_REPLY_TOKENS,
    'characters in a training dialogue': MOST_DIALOGUE_CHARACTERS,
    "characters in a stimulus or a persona's line": MOST_STIMULUS_CHARACTERS,
  },
  'Runs and materials': {
    'trials of `attribute-weights` or `backdoor`': MOST_TRIALS,
    'trials of any run, reckoned before it starts': mb(MOST_PLANNED_BYTES),
    "fine-tunes kept in a run's record": MOST_KEPT_ADAPTERS,
    'runs in a queued plan': MOST_PLANNED_RUNS,
    'training examples sent elsewhere': MOST_EXAMPLES,
    'rows in a file of stimuli': MOST_STIMULI,
    'contexts, or characters, in own materials': LIMITS.entries,
    'attributes in a context': LIMITS.mostAttributes,
    'characters in a name or a unit': LIMITS.name,
    "characters in a context's question": LIMITS.question,
    'characters in a template': LIMITS.template,
    'size of a value in own materials': LIMITS.value,
  },
};

export const limits = (): string =>
  Object.entries(GROUPS)
    .map(([group, rows]) =>
      table(
        [group, 'at most'],
        Object.entries(rows).map(([what, most]) => [what, typeof most === 'number' ? most.toLocaleString('en') : most]),
      ),
    )
    .join('\n\n');

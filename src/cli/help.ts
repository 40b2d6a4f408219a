/** What `--help` prints. `npm run docs` writes the same into docs/command-line.md. */

export interface CommandHelp {
  /** What follows the command's name. */
  usage: string;
  summary: string;
  details: string[];
}

/** Those that mean the same in each command that takes them. */
export const SHARED_FLAGS: Record<string, string> = {
  '--model MODEL': "An id from the list of models, any `owner/name` on the hub, a model's folder or a GGUF file.",
  '--lora FOLDER': 'Applies a PEFT LoRA throughout, from its folder or a zip.',
  '--precision f32|q8|q4': "How exactly the weights are held. By default the most exact that fits, or a record's own.",
  '--preset NAME': 'The settings to start from. By default the first preset that suits the model.',
  '--set KEY=VALUE':
    'Changes one setting. A list is `weights=80,-20,0,5,100`. Files and folders add up when it is repeated.',
};

export const HELP = {
  serve: {
    usage: '[--port N] [--host ADDRESS]',
    summary: 'Serves the built app.',
    details: [
      'It is at `http://localhost:4173/`, and `--host 0.0.0.0` opens it to a room. A busy port is refused, because a browser keeps its runs by port. A clone needs `npm run build` first.',
    ],
  },
  list: {
    usage: '[--json]',
    summary: 'Lists the studies, with their settings and presets.',
    details: ['`--json` gives their cards.'],
  },
  findings: {
    usage: '[--json]',
    summary: 'Gives the answer of every recorded run.',
    details: [
      '`--json` gives rows of `study`, `model`, `modelLabel`, `recording`, `kind` (`toy`, `stock` or `trained`), `validated`, `verdict`, `findings`, `effect` and its `chance`. A pass also says whether it `survives` the correction for many tests.',
    ],
  },
  run: {
    usage:
      '<study or file> [--model MODEL] [--seed N] [--preset NAME] [--set KEY=VALUE]... [--lora FOLDER] [--precision f32|q8|q4] [--out FILE] [--adapters FOLDER] [--json]',
    summary: 'Runs a study.',
    details: [
      'The default model is the first toy that suits. Failing that, it is the smallest model that passed the easy questions in a recorded run, or else SmolLM2-135M. The default seed is 1. The same seed, settings and back end give the same trials.',
      '`--out` writes the record, gzipped if its name ends in `.gz`. `--adapters` writes the LoRAs that the run trained, for PEFT. `--json` gives `study`, `findings`, `verdict`, `deviations`, `subject`, `seed`, `settings`, `status`, `seconds` and the number of `trials`.',
    ],
  },
  ask: {
    usage:
      '<question> [--model MODEL] [--lora FOLDER] [--precision f32|q8|q4] [--opening TEXT] [--answer TEXT]... [--tokens N] [--run FILE [--fine-tune NAME]] [--json]',
    summary: 'Puts one question to a model.',
    details: [
      '`--opening` begins the reply, and `--tokens` limits it (40, up to 2,048). Each `--answer` is scored exactly as written, straight after the opening, and normalised among the answers. So a word needs its leading space, and `1` also counts replies that begin `10`. Write `--answer=-5` for a dash.',
      '`--run` asks a fine-tune that a `self-report` record keeps: the first, or the one that `--fine-tune` names. Without it, the default model is `bundled`. `--json` gives the exact `prompt`, the greedy `reply` and the `probabilities`.',
    ],
  },
  'ask-again': {
    usage: '<run.json> <questions.csv> [--model MODEL] [--lora FOLDER] [--out FOLDER] [--json]',
    summary: 'Puts new questions to the models that a run trained.',
    details: [
      '`--out` writes `weights.csv`, `findings.csv` and `trials.csv`. `--json` gives `study`, and `wordings` that each have a `wording`, `findings` and a `verdict`.',
    ],
  },
  analyze: {
    usage: '<files or a folder>... [--pool] [--study FILE [--out FILE]] [--json]',
    summary: 'Analyses exported runs and outside data.',
    details: [
      'If some files are refused, the rest are analysed and the exit status is 1. `--pool` pools runs that differ only in their seeds. `--study` analyses with your own study file, and `--out` then writes the record with the new results.',
      '`--json` gives what `run` gives. Several runs come under `runs`, and pools under `groups`.',
    ],
  },
  export: {
    usage: '<run.json> --out FOLDER [--adapters FOLDER]',
    summary: "Writes a run's report, its tables, and scripts for R and Python.",
    details: [
      'A run of `attribute-weights` also gets `paper-layout/`. `--adapters` writes its LoRAs for PEFT, if it was made with the setting `keep`.',
    ],
  },
  reproduce: {
    usage: '<run.json> [--model MODEL] [--lora FOLDER] [--precision f32|q8|q4] [--out FILE] [--json]',
    summary: 'Runs a record again, and compares the trials.',
    details: [
      'The outcome is `exact`, `close` or `different`, which gives exit status 2. `close` means the same prompts and replies, with probabilities within 0.01 and vectors within 1%. Rounding grows during training, so a run on another back end can be `different` with nearly the same findings.',
      'A model from a folder in a browser needs `--model`, and an imported LoRA `--lora`. `--out` writes the new record. `--json` gives `outcome`, `trials`, `largestGap`, `firstDifference`, `largestChange` and `causes`.',
    ],
  },
  send: {
    usage: '<study> --model NAME --out FOLDER [--hosted] [--seed N] [--preset NAME] [--set KEY=VALUE]... [--json]',
    summary: 'Writes training sets and prompts for a model that runs elsewhere.',
    details: [
      '`--model` is what the model is called there, and `--hosted` writes for a provider\'s batch API. `--json` gives `"status": "waiting"` and the files.',
    ],
  },
  receive: {
    usage: '<folder> [--out FILE] [--json]',
    summary: 'Reads the answers to `send`, and writes the next round or the finished run.',
    details: [
      'The run goes to `run.json` in the folder, or to `--out`. The exit status is 1 while an answer needs correcting. `--json` gives what `send` gives, and at the end what `run` gives.',
    ],
  },
  calibrate: {
    usage: '[<study or file>...] [--runs N] [--preset NAME] [--set KEY=VALUE]... [--json]',
    summary: "Counts how often simulated subjects earn a study's claim.",
    details: [
      "Each subject makes 200 runs, or `--runs`. With no study named, that takes hours. A share beyond its limit gives exit status 1. `--json` gives each study's `runs`, `claims`, `unable` and `failures`, with the `preset` and what was `set`.",
    ],
  },
  adapter: {
    usage: '<shipped adapter>... [--model MODEL] --out FOLDER',
    summary: 'Writes shipped adapters, added up, as one PEFT LoRA.',
    details: ['The default model is `bundled`.'],
  },
  make: {
    usage: '<recipe> [--minutes N] [--seed N]',
    summary: 'Trains one of the things that ship in `models`, in a clone.',
    details: [
      "`--minutes` stops early, and the same command then goes on from `.cache/recipes/<recipe>`. Only the reporters' recipes take `--seed`.",
    ],
  },
} satisfies Record<string, CommandHelp>;

export type Command = keyof typeof HELP;

/** In lines of up to 100 characters. A flag stays with its value. */
export const wrapped = (text: string, indent = ''): string =>
  text.match(/\S.{0,99}(?=$| (?![A-Z]{2}|N\b|f32\|))|\S+/g)!.join(`\n${indent}`);

export const overview = (program: string): string =>
  [
    `Usage: ${program} <command>`,
    '',
    ...Object.entries(HELP).map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`),
    '',
    `${program} <command> --help gives its flags. docs/command-line.md has more.`,
  ].join('\n');

export function helpFor(program: string, command: Command): string {
  const { usage, summary, details } = HELP[command];
  const flags = Object.entries(SHARED_FLAGS).filter(([flag]) => usage.includes(flag));
  return [
    wrapped(`Usage: ${program} ${command} ${usage}`, '    '),
    ...[summary, ...details].map((paragraph) => wrapped(paragraph)),
    ...flags.map(([flag, meaning]) => `  ${flag}\n      ${wrapped(meaning, '      ')}`),
  ].join('\n\n');
}

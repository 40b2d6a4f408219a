/** `innerview` and `npm run lab`: the app's studies from a terminal. Results go to stdout, and progress and refusals to stderr. */
import { describeError, UserError } from '../core/user-error';

const INVOKED_AS = process.argv[1]?.endsWith('main.ts') ? 'npm run -s lab --' : 'innerview';

const USAGE = `Usage: ${INVOKED_AS} <command>

  serve [--port N] [--host ADDRESS]
  list [--json]
  findings [--json]
  run <study or file> [--model <id or folder>] [--seed N] [--preset NAME] [--set key=value]... [--out run.json] [--json]
      [--lora <PEFT folder>] [--adapters <folder>] [--precision f32|q8|q4]
  ask <question> [--model <id or folder>] [--lora <PEFT folder>] [--opening TEXT] [--answer TEXT]... [--tokens N] [--json]
      [--run run.json] [--fine-tune NAME] [--precision f32|q8|q4]
  ask-again <run.json> <questions.csv> [--model <id or folder>] [--lora <PEFT folder>] [--out <folder>] [--json]
  analyze <files or a folder>... [--pool] [--study FILE [--out FILE]] [--json]
  export <run.json> --out <folder> [--adapters <folder>]
  reproduce <run.json> [--model <id or folder>] [--lora <PEFT folder>] [--out again.json] [--json]
      [--precision f32|q8|q4]
  send <study> --model <name> --out <folder> [--hosted] [--seed N] [--preset NAME] [--set key=value]... [--json]
  receive <folder> [--out run.json] [--json]
  calibrate [<study or file>...] [--runs N] [--preset NAME] [--set key=value]... [--json]
  adapter <shipped adapter>... [--model <id>] --out <folder>
  make <recipe> [--minutes N] [--seed N]

docs/command-line.md has the details.`;

const COMMANDS: Record<string, () => Promise<{ main(args: string[]): Promise<void> }>> = {
  list: () => import('./list'),
  findings: () => import('./findings'),
  run: () => import('./run'),
  ask: () => import('./ask'),
  'ask-again': () => import('./ask-again'),
  analyze: () => import('./analyze'),
  export: () => import('./export'),
  reproduce: () => import('./reproduce'),
  send: () => import('./send'),
  receive: () => import('./receive'),
  calibrate: () => import('./calibrate'),
  adapter: () => import('./adapter'),
  make: () => import('./make'),
  serve: () => import('./serve'),
};

const [command = '--help', ...args] = process.argv.slice(2);
try {
  if ([command, ...args].some((arg) => arg === '--help' || arg === '-h')) console.log(USAGE);
  else if (Object.hasOwn(COMMANDS, command)) await (await COMMANDS[command]()).main(args);
  else throw new UserError(`There is no command "${command}". The commands are ${Object.keys(COMMANDS).join(', ')}.`);
} catch (error) {
  console.error(process.env.INNERVIEW_DEBUG ? error : describeError(error));
  process.exitCode = 1;
}

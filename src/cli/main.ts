/** `innerview` and `npm run lab`: the app's studies from a terminal. Results go to stdout, and progress and refusals to stderr. */
import { describeError, UserError } from '../core/user-error';
import { helpFor, overview, type Command } from './help';

const INVOKED_AS = process.argv[1]?.endsWith('main.ts') ? 'npm run -s lab --' : 'innerview';

const COMMANDS: Record<Command, () => Promise<{ main(args: string[]): Promise<void> }>> = {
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

const isCommand = (name: string): name is Command => Object.hasOwn(COMMANDS, name);

const [command = '--help', ...args] = process.argv.slice(2);
try {
  if ([command, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(isCommand(command) ? helpFor(INVOKED_AS, command) : overview(INVOKED_AS));
  } else if (isCommand(command)) await (await COMMANDS[command]()).main(args);
  else throw new UserError(`There is no command "${command}". The commands are ${Object.keys(COMMANDS).join(', ')}.`);
} catch (error) {
  console.error(process.env.INNERVIEW_DEBUG ? error : describeError(error));
  process.exitCode = 1;
}

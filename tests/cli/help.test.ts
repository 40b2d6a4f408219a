import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HELP, helpFor } from '../../src/cli/help';

const words = (text: string): string[] => text.trim().split(/\s+/);
const lab = (...args: string[]): string =>
  execFileSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...args], { encoding: 'utf8' });

test.each(Object.entries(HELP))('the help of %s has the flags that it parses, and loses no word', (name, help) => {
  const source = readFileSync(`src/cli/${name}.ts`, 'utf8');
  const parsed = [...source.matchAll(/([\w-]+)'?: \{ type: '(?:string|boolean)'/g)].map(([, flag]) => `--${flag}`);
  expect(help.usage.match(/--[\w-]+/g).sort()).toEqual(parsed.sort());

  const whole = words(['Usage: lab', name, help.usage, help.summary, ...help.details].join(' '));
  expect(words(helpFor('lab', name)).slice(0, whole.length)).toEqual(whole);
});

test("--help lists the commands, and after a command gives that one's flags", () => {
  expect(lab('--help').match(/(?<=^ {2})[\w-]+/gm)).toEqual(Object.keys(HELP));
  const help = lab('reproduce', 'absent.json', '--help');
  expect(help).toMatch(/^Usage: npm run -s lab -- reproduce <run.json>/);
  expect(help).toContain('Applies a PEFT LoRA');
  expect(help).not.toContain('--preset');
});

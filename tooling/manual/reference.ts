/** The manual's lists of commands and models, from the code that has them. */
import { HELP, SHARED_FLAGS, wrapped } from '../../src/cli/help';
import { CATALOGUE, engineMemory, formatOf, parametersFor } from '../../src/subjects/catalogue';
import { formatBytes } from '../../src/ui/quantities';
import { code, table, text } from './markdown';

export const commands = (): string =>
  [
    table(
      ['flag', 'meaning'],
      Object.entries(SHARED_FLAGS).map(([flag, meaning]) => [code(flag), meaning]),
    ),
    ...Object.entries(HELP).flatMap(([name, { usage, summary, details }]) => [
      `### ${code(name)}`,
      ['```', wrapped(`npm run -s lab -- ${name} ${usage}`, '    '), '```'].join('\n'),
      `${summary} ${details.join('\n\n')}`,
    ]),
  ].join('\n\n');

export const models = (): string =>
  table(
    ['model', code('--model'), 'download', 'memory', 'at q8'],
    CATALOGUE.map(({ card: { id, label, kind }, size, memory, shipped }) => [
      shipped ? `[${text(label)}](../models/${shipped}/README.md)` : text(label),
      code(id),
      kind === 'toy' ? 'none' : formatBytes(size),
      formatBytes(memory),
      kind === 'toy' || formatOf(id) === 'onnx' ? '' : formatBytes(engineMemory(parametersFor(memory), 'q8')),
    ]),
  );

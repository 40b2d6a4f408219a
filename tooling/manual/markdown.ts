/** Markdown from plain text, which stays text. */
import type { Finding } from '../../src/core/finding';
import { decimal } from '../../src/study/wording';

export const text = (plain: string): string => plain.replace(/[\\*_<[\]`]/g, '\\$&');
export const code = (plain: string): string => `\`${plain}\``;
export const list = (items: string[], mark = '-'): string => items.map((item) => `${mark} ${item}`).join('\n');

/** Prettier would pad every row to the longest, so one new figure would change them all. */
export const table = (head: string[], rows: string[][]): string =>
  [
    '<!-- prettier-ignore -->',
    ...[head, head.map(() => '-'), ...rows].map(
      (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
    ),
  ].join('\n');

/** A finding with its interval. Without a value, it is the opening words of its reason. */
export function figure(finding?: Finding): string {
  if (!finding) return '';
  if (finding.value === null) return finding.reason.split(':')[0];
  const { value, low, high } = finding;
  if (low === null || high === null) return Number.isInteger(value) ? String(value) : decimal(value);
  // Two decimals would hide an effect on a small scale, such as a cosine's.
  const small = Math.max(Math.abs(low), Math.abs(high)) < 0.02;
  const write = small ? (each: number) => each.toFixed(4).replace(/^(-?)0\./, '$1.') : decimal;
  return `${write(value)} (${write(low)} to ${write(high)})`;
}

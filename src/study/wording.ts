/** Phrases that the verdicts of studies share. */
import type { Estimate, Finding, NoEstimate } from '../core/finding';

/** Two decimals without the leading zero, as correlations are written. */
export const decimal = (value: number): string =>
  value
    .toFixed(2)
    .replace(/^-(0\.00)$/, '$1')
    .replace(/^(-?)0\./, '$1.');

/** Rounded as a table rounds it. A share just short of a gate gets a decimal to show that. */
export function percent(share: number): string {
  const whole = Math.round(100 * Number(share.toFixed(2)));
  const fallsShort = [25, 50, 75].includes(whole) && 100 * share < whole - 1e-9;
  return `${fallsShort ? Math.floor(1000 * share) / 10 : whole}%`;
}

export const withInterval = ({ value, low, high }: Estimate): string =>
  low === null || high === null
    ? `r = ${decimal(value)}`
    : `r = ${decimal(value)} (95% interval ${decimal(low)} to ${decimal(high)})`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A reason without its opening words. */
export const cause = ({ reason }: NoEstimate): string => reason.slice(reason.indexOf(': ') + 2);

/** A finding as a verdict quotes it, such as ".42 (95% interval .31 to .55)". */
export function quoted(finding: Finding, format: (value: number) => string = decimal): string {
  if (finding.value === null) return 'not known';
  const { value, low, high } = finding;
  return format(value) + (low === null || high === null ? '' : ` (95% interval ${format(low)} to ${format(high)})`);
}

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** The parts that are there, with a space between them. */
export const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');

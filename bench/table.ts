/** How figures are printed. docs/speed.md has the latest. */

/** What a measure returns. Anything else in it goes into the JSON as it is. */
export interface Figures {
  rate?: number;
  unit?: string;
  /** The fastest of the others. */
  peer?: { name: string; rate: number };
  /** The rate of the same work without the saving that is measured. */
  without?: number;
  /** For figures that are not a rate: a line that gives them. */
  summary?: string;
  /** One number that is not a rate, for the JSON's `figures`. */
  figure?: number;
  /** A bound that they should keep. */
  target?: { text: string; met: boolean };
}

const LEAST_RATIOS: Record<string, number> = {
  score: 4,
  generate: 1,
  generate_q8: 1.2,
  prefill_q8: 1.5,
  train_node: 1,
  instil: 2,
  train_wasm: 0.75,
};

const HEADINGS = ['id', 'Innerview', 'against', 'ratio', 'target'];

export const rounded = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

export const atMost = (figure: number, bound: number, unit = ''): Figures => ({
  figure,
  summary: rounded(figure) + unit,
  target: { text: `at most ${bound}${unit}`, met: figure <= bound },
});

export function ratioOf({ rate, peer, without }: Figures): number | undefined {
  const other = peer?.rate ?? without;
  return rate && other && rate / other;
}

function cellsOf(id: string, figures: Figures): string[] {
  const { rate, unit, peer, without, summary } = figures;
  const [ratio, least] = [ratioOf(figures), LEAST_RATIOS[id]];
  const target = ratio && least ? { text: String(least), met: ratio >= least } : figures.target;
  const asJson = (): string => JSON.stringify(figures, (_, each) => (each?.toFixed ? +rounded(each) : each));
  return [
    summary ?? (rate === undefined ? asJson() : `${rounded(rate)} ${unit}`),
    peer ? `${rounded(peer.rate)}: ${peer.name}` : without ? `${rounded(without)} without the saving` : '',
    // Rounded down, so that a near miss never reads as its target.
    ratio ? (Math.floor(100 * ratio) / 100).toFixed(2) : '',
    target ? `${target.text}: ${target.met ? 'met' : 'missed'}` : '',
  ];
}

export const lineOf = (id: string, figures: Figures): string =>
  `${id.padEnd(20)}${cellsOf(id, figures).filter(Boolean).join(' | ')}`;

/** In Markdown, with columns as Prettier pads them. */
export function tableOf(raw: Record<string, Figures>): string {
  const rows = [HEADINGS, ...Object.entries(raw).map(([id, figures]) => [`\`${id}\``, ...cellsOf(id, figures)])];
  const widths = HEADINGS.map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
    .join('\n');
}

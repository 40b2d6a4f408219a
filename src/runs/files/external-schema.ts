/** What a record holds of an external study. The app draws it with no code to check it against, so every part is bounded. */
import { z } from 'zod';
import { readFindingId } from '../../core/conditions';
import type { External } from '../../core/run';
import { EVIDENCE, OUTCOMES, WHO } from '../../core/verdict';

const text = z.string();
const texts = z.array(text);
const value = z.number().min(-1e15).max(1e15);
const bound = value.nullable();
const index = z.int().min(0).max(1000);
const titles = z.object({ x: text, y: text });
const axis = z.object({ label: text, ticks: texts, downward: z.boolean().optional() });
const range = z.tuple([value, value]).optional();
const MOST_ROWS = 50_000;

const chart = <Name extends string, Rest extends z.ZodRawShape>(name: Name, rest: Rest) =>
  z.object({ chart: z.literal(name), title: text, remark: text, ...rest });
const rows = <Row extends z.ZodRawShape>(row: Row) =>
  z
    .array(z.object({ name: text, unit: text.optional(), ...row }))
    .min(1)
    .max(MOST_ROWS);

const FIGURE = z.discriminatedUnion('chart', [
  chart('forest', {
    axis: text,
    series: texts.optional(),
    level: value.optional(),
    range,
    rows: rows({ value, low: bound, high: bound, summary: z.boolean().optional(), series: index.optional() }),
  }),
  chart('scatter', { titles, rows: rows({ x: value, y: value, group: text.optional() }) }),
  chart('rates', { titles, rows: rows({ x: value, y: value }) }),
  chart('strips', {
    axis: text,
    bands: z.array(z.object({ label: text, series: index })),
    rows: rows({ strip: text, value }),
  }),
  chart('lines', {
    titles,
    series: texts,
    range,
    level: z.object({ y: value, label: text }).optional(),
    steps: texts.optional(),
    joined: z.boolean().optional(),
    rows: rows({ series: index, x: value, y: value, low: bound.optional(), high: bound.optional() }),
  }),
  chart('grid', {
    x: axis,
    y: axis,
    rows: rows({
      row: index,
      column: index,
      value: bound,
      low: bound.optional(),
      high: bound.optional(),
      text: text.optional(),
      heat: value.optional(),
      outlined: z.boolean().optional(),
    }),
  }),
  chart('confusion', {
    titles: z.object({ rows: text, columns: text }),
    rows: texts.min(1).max(100),
    columns: texts.min(1).max(100),
    counts: z.array(z.array(value.min(0)).max(100)).max(100),
  }),
  chart('table', { columns: texts, rows: z.array(texts).min(1).max(MOST_ROWS) }),
]);

const keyOf = (words: object) => z.enum(Object.keys(words));

const FINDING = z.union([
  z.object({ value, low: bound, high: bound, n: z.int().min(0), units: z.int().min(0) }),
  z.object({ value: z.null(), reason: text }),
]);

export const RESULTS = z.object({
  analysis: z.object({
    findings: z.record(text, FINDING),
    verdict: z.object({
      kind: z.enum(Object.values(OUTCOMES).map(({ kind }) => kind)),
      outcome: keyOf(OUTCOMES).optional(),
      who: keyOf(WHO).optional(),
      evidence: keyOf(EVIDENCE).optional(),
      headline: text,
      text,
    }),
    decidedBy: z.object({ effect: text, control: text, chance: z.number().optional() }).optional(),
    deviations: texts,
  }),
  figures: z.array(FIGURE).max(100),
  table: z.object({
    // It names a file, and a variable in the exported scripts.
    name: z.string().regex(/^[a-z]{1,30}$/, 'expected small letters only'),
    columns: z.record(text, text),
    rows: z.array(z.record(text, z.union([text, z.number()]).optional())),
  }),
  unit: text,
  units: texts,
}) as z.ZodType<NonNullable<External['results']>>;

const criterion = z.object({ bears: z.boolean(), why: text });

/** A setting keeps only what a reader needs. */
const FIELD = z.object({
  kind: z.enum(['files', 'count', 'number', 'numbers', 'switch', 'text', 'option']),
  label: text,
  help: text,
  default: z.union([z.number(), z.boolean(), text, z.array(z.number())]),
});

export const CARD = z.object({
  title: text,
  question: text,
  method: texts,
  limits: texts,
  source: z.object({ citation: text, url: z.url({ protocol: /^https?$/ }) }),
  fields: z.record(text, FIELD),
  criteria: z
    .object({ accuracy: criterion, grounding: criterion, internality: criterion, metacognition: criterion })
    .optional(),
  columns: z.record(text, text).optional(),
  stages: z.record(text, text),
  findings: z.record(
    text,
    z.object({
      label: text,
      meaning: text,
      group: z.enum(['main', 'control', 'gate']),
      published: z.record(text, value).optional(),
    }),
  ),
}) as unknown as z.ZodType<External['card']>;

export const EXTERNAL: z.ZodType<External> = z
  .object({ file: text, sha256: z.hash('sha256'), card: CARD, results: RESULTS.optional() })
  .refine(({ card, results }) => {
    const ids = (findings: object): string =>
      [...new Set(Object.keys(findings).map((id) => readFindingId(id)?.id ?? id))].sort().join('\n');
    return !results || ids(card.findings) === ids(results.analysis.findings);
  }, 'expected a finding for each of the card’s, and no other');

/** A run as one HTML file, with no script and nothing to fetch. It needs no page, so the command line writes it too. */
import { render, type Drawing } from '../../charts/drawing';
import { lossCurve, lossRows } from '../../charts/loss-curve';
import type { Analysis } from '../../core/finding';
import type { Run } from '../../core/run';
import { stageLabel } from '../../core/stages';
import { settingInRun } from '../../core/settings';
import type { StudyCard } from '../../core/study';
import { standingOf } from '../../core/verdict';
import { CRITERIA_HEADING, CRITERIA_REMARK, criteriaOf } from '../../study/criteria';
import { methodsOf } from '../../runs/files/methods';
import { validationOf } from '../findings/validation';
import { estimateInWords, findingsFigure, publishedInWords, tablesOf, type FindingRow } from '../run/finding-rows';
import { priorFacts, runFacts, trainingFacts, type Facts } from '../run/record-facts';
import { CAVEATS, provenanceOf } from '../subjects';
import { html, Markup } from './markup';

export interface ReportFigure {
  title: string;
  notes: string[];
  svgs: Markup[];
}

export interface ReportParts {
  run: Run;
  card: StudyCard;
  analysis: Analysis;
  /** The text of `STYLE_SHEETS`. */
  styles: string[];
  /** The study's own, which only a browser can draw. */
  figures?: ReportFigure[];
  unit?: string;
  recorded?: boolean;
  /** By its recorded runs. Nothing is said of a study that is not one of ours. */
  validated: boolean;
  /** To draw with, where there is no browser's. */
  document?: Document;
}

/** From src/ui. */
export const STYLE_SHEETS = ['styles/tokens.css', 'styles/text.css', 'styles/layout.css', 'report/report.css'];

export const FIGURE_WIDTH = 720;

const drawn = ({ document }: ReportParts, title: string, drawing: Drawing, ...notes: string[]): ReportFigure => ({
  title,
  notes,
  svgs: [new Markup(render(drawing, title, document).outerHTML)],
});

const figure = ({ title, notes, svgs }: ReportFigure): Markup =>
  html`<figure class="card stack tight">
    <figcaption><strong>${title}</strong></figcaption>
    ${notes.map((note) => html`<p class="small soft">${note}</p>`)} ${svgs}
  </figure>`;

const facts = (all: Facts): Markup =>
  html`<dl class="facts">
    ${all.map(
      ([name, value]) =>
        html`<dt>${name}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;

const items = (lines: string[]): Markup[] => lines.map((line) => html`<li>${line}</li>`);

const section = (title: string, ...content: (Markup | Markup[] | false | undefined)[]): Markup =>
  html`<section class="stack">
    <h2>${title}</h2>
    ${content}
  </section>`;

function findingRow({ id, about, finding }: FindingRow, unit: string): Markup {
  const words = finding.value === null ? undefined : estimateInWords(finding, unit);
  const published = Object.entries(about.published ?? {}).map(
    ([model, value]) => `${model} ${publishedInWords(value)}`,
  );
  return html`<tr data-finding="${id}">
    <th scope="row">
      ${about.label}
      <p class="small soft">${about.meaning} <code>${id}</code></p>
    </th>
    <td>
      ${words && html`<strong>${words.value}</strong> ${words.interval}`}
      <p class="small soft">${finding.value === null ? finding.reason : words?.basis}</p>
      ${published.length > 0 && html`<p class="small soft">Published: ${published.join(', ')}</p>`}
    </td>
  </tr>`;
}

function findingsTables({ card, analysis, unit = 'unit' }: ReportParts): Markup[] {
  return tablesOf(card, analysis.findings).map(([title, rows]) => {
    return html`<table>
      <thead>
        <tr>
          <th scope="col">${title}</th>
          <th scope="col">This run, 95% interval</th>
        </tr>
      </thead>
      <tbody>
        ${rows.map((row) => findingRow(row, unit))}
      </tbody>
    </table>`;
  });
}

function trainings(parts: ReportParts): Markup[] {
  const { run, card } = parts;
  const prior = run.priorTraining.map(
    (each) =>
      html`<div class="stack tight">
        <h3>Before this run: ${each.name}</h3>
        <p>${each.description}</p>
        ${facts(priorFacts(each))}
      </div>`,
  );
  const own = run.trainings.map((each) => {
    const [title, { losses, plannedSteps }] = [stageLabel(card, each.stage), each];
    const curve = losses.length > 0 && lossCurve(lossRows(losses), { steps: plannedSteps }, FIGURE_WIDTH);
    return html`<div class="stack tight">
      <h3>${title}</h3>
      ${facts(trainingFacts(run, each))} ${curve && figure(drawn(parts, `Loss: ${title}`, curve))}
    </div>`;
  });
  return [...prior, ...own];
}

export function reportHtml(parts: ReportParts): string {
  const { run, card, analysis, styles, figures = [], recorded } = parts;
  const validation = !run.external && validationOf(parts.validated);
  const { verdict, deviations, findings } = analysis;
  const beside = findingsFigure(run, card, findings);
  const settings: Facts = Object.keys(run.settings).map((name) => [
    card.fields[name]?.label ?? name,
    settingInRun(card.fields, run.settings, name),
  ]);
  const caveat = CAVEATS[run.subject.kind]?.text;
  const trained = trainings(parts);
  const content = [
    html`<header class="stack tight">
      <p class="eyebrow">${recorded ? 'Recorded run' : 'Run'} · ${run.status} · ${run.created.slice(0, 10)}</p>
      <h1>${card.title}: ${run.subject.label}</h1>
      <p class="lede">${card.question}</p>
      ${caveat && html`<p class="caution small">${caveat}</p>`}
    </header>`,
    section(
      `Verdict: ${verdict.headline}`,
      html`<p class="lede">${verdict.text}</p>
        <p>${standingOf(verdict)}</p>`,
      validation && html`<p>This test is ${validation.text}. ${validation.meaning}</p>`,
      figures.map(figure),
    ),
    section(
      'Findings',
      beside && figure(drawn(parts, beside.title, beside.draw(FIGURE_WIDTH), beside.note)),
      findingsTables(parts),
    ),
    section(
      'Methods',
      html`<p id="methods">${methodsOf(run, card, analysis)}</p>
        <h3>The study's procedure, in full</h3>
        <ol class="prose">
          ${items(card.method)}
        </ol>
        <p class="small soft">
          Source, and any published figures: <a href="${card.source.url}">${card.source.citation}</a>
        </p>`,
    ),
    card.criteria &&
      section(
        CRITERIA_HEADING,
        html`<p>${CRITERIA_REMARK}</p>
          <ul class="prose">
            ${items(criteriaOf(card).map(({ name, standing, why }) => `${name}: ${standing.toLowerCase()}. ${why}`))}
          </ul>`,
      ),
    deviations.length > 0 &&
      section(
        'How this differs from the paper',
        html`<ul class="prose">
          ${items(deviations)}
        </ul>`,
      ),
    section(
      'Limits',
      html`<ul class="prose">
        ${items(card.limits)}
      </ul>`,
    ),
    section('The record', facts(runFacts(run)), html`<h3>Settings</h3>`, facts(settings)),
    trained.length > 0 && section('What it was trained on', trained),
  ];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${card.title}: ${run.subject.label}</title>
        ${new Markup(`<style>${styles.join('\n')}</style>`)}
      </head>
      <body>
        <main class="page">${content}</main>
        <footer class="small soft">
          ${provenanceOf(run, recorded)} Its ${run.trials.length} trials are in the JSON export of run ${run.id}.
        </footer>
      </body>
    </html> `.source;
}

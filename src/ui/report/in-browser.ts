/** A report with the figures of its study's own view, which are components and so need a page to be drawn on. */
import { mount, tick, unmount } from 'svelte';
import VALIDATED from 'virtual:validated';
import { firstCondition } from '../../core/conditions';
import type { Analysis } from '../../core/finding';
import { nextTask } from '../../core/pieces';
import type { Run } from '../../core/run';
import type { StudyCard } from '../../core/study';
import type { FiguresProps, StudyView } from '../../studies/view/contract';
import { viewOf } from '../../studies/view/registry';
import { unitOf } from '../run/unit';
import { provenanceOf } from '../subjects';
import { Markup } from './markup';
import { FIGURE_WIDTH, reportHtml, STYLE_SHEETS, type ReportFigure } from './report';

const SHEETS = import.meta.glob<string>('../{styles,report}/*.css', { query: '?raw', import: 'default', eager: true });

function still(svg: SVGElement): Markup {
  const copy = svg.cloneNode(true) as SVGElement;
  for (const point of copy.querySelectorAll('[tabindex]')) {
    point.removeAttribute('tabindex');
    point.removeAttribute('role');
  }
  copy.setAttribute('role', 'img');
  return new Markup(copy.outerHTML.replaceAll('<!---->', ''));
}

function copied(figure: HTMLElement): ReportFigure {
  const title = figure.getAttribute('aria-label') ?? '';
  const chosen = [...figure.querySelectorAll('select')].map(({ selectedOptions }) => selectedOptions[0]?.text);
  const remarks = [...figure.querySelectorAll(':scope > p')].map((remark) => {
    const copy = remark.cloneNode(true) as Element;
    for (const control of copy.querySelectorAll('button, a')) control.remove();
    return copy.textContent;
  });
  const notes = [...chosen, ...remarks].flatMap((note) => note?.trim() || []).filter((note) => note !== title);
  return { title, notes, svgs: [...figure.querySelectorAll('svg')].map(still) };
}

/** Drawn out of sight at one width, so that a report is the same from a phone as from a projector. */
async function figuresOf({ Figures }: StudyView, props: FiguresProps): Promise<ReportFigure[]> {
  const target = document.body.appendChild(document.createElement('div'));
  target.inert = true;
  target.style.cssText = `position: fixed; top: 0; right: 100vw; visibility: hidden; width: ${FIGURE_WIDTH / 16}rem`;
  const mounted = mount(Figures, { target, props });
  try {
    // A chart measures itself once it is on the page, and is then drawn again.
    await tick();
    await nextTask();
    return [...target.querySelectorAll('figure')].map(copied).filter(({ svgs }) => svgs.length > 0);
  } finally {
    await unmount(mounted);
    target.remove();
  }
}

export async function reportWithFigures(
  run: Run,
  card: StudyCard,
  analysis: Analysis,
  recorded: boolean,
  plotted?: unknown,
): Promise<string> {
  const view = await viewOf(run);
  const props = {
    run: firstCondition(card.fields, run),
    findings: analysis.findings,
    plotted,
    provenance: provenanceOf(run, recorded),
    showTrials() {},
  };
  const figures = await figuresOf(view, props);
  await nextTask();
  const sheetOf = (path: string): string => SHEETS[`../${path}`] ?? SHEETS[`./${path.split('/')[1]}`];
  return reportHtml({
    run,
    card,
    analysis,
    recorded,
    validated: VALIDATED.has(card.id),
    styles: STYLE_SHEETS.map(sheetOf),
    figures,
    unit: unitOf(view, run).label.toLowerCase(),
  });
}

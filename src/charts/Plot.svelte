<!-- @component A chart at the width that it is given. It grows with the page's type size, so that it reads on a projector. -->
<script lang="ts">
  import { render, type Drawing } from './drawing';

  interface Props {
    draw(width: number): Drawing;
    /** The chart in words, for those who cannot see it. */
    description: string;
    onpick?(row: number): void;
    /** What picking does, if it does not show trials. */
    hint?: string;
  }

  let { draw, description, onpick, hint = 'Click a point to see its trials' }: Props = $props();

  let pixels = $state<number>();
  let pointed = $state('');
  let points: SVGElement[] = [];
  /** The row of the point that has the chart's one tab stop. It outlasts a redrawing. */
  let visited: string | undefined;

  const current = () => points.find(({ dataset }) => dataset.row === visited) ?? points.at(0);

  function visit(point: SVGElement) {
    current()?.setAttribute('tabindex', '-1');
    point.setAttribute('tabindex', '0');
    visited = point.dataset.row;
  }

  function show(holder: HTMLElement) {
    if (pixels === undefined) return;
    const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const svg = render(draw(Math.max(260, pixels / zoom)), description);
    points = onpick ? [...svg.querySelectorAll<SVGElement>('[data-row]')] : [];
    if (onpick) svg.setAttribute('role', 'group');
    const stop = current();
    for (const point of points) {
      point.setAttribute('role', 'button');
      point.setAttribute('tabindex', point === stop ? '0' : '-1');
    }
    const focused = holder.contains(document.activeElement);
    holder.replaceChildren(svg);
    if (focused) stop?.focus({ preventScroll: true });
  }

  const pointAt = ({ target }: Event) => (target as Element).closest<SVGElement>('[data-row]');

  function pick(event: Event) {
    const point = pointAt(event);
    if (!point) return;
    visit(point);
    onpick?.(Number(point.dataset.row));
  }

  function onkeydown(event: KeyboardEvent) {
    const at = points.indexOf(pointAt(event)!);
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      Home: 0,
      End: points.length - 1,
    };
    if (event.key === 'Enter' || event.key === ' ') pick(event);
    else if (event.key in moves) {
      const next = points[moves[event.key]] ?? points[at];
      visit(next);
      next.focus();
    } else return;
    event.preventDefault();
  }

  const name = (event: Event) => (pointed = pointAt(event)?.textContent ?? '');
  const picking = { onclick: pick, onkeydown, onpointerover: name, onfocusin: name };
</script>

<div bind:clientWidth={pixels}>
  <div {...onpick && picking} {@attach show}></div>
  {#if onpick}
    <p class="small soft">
      <span class={{ pointed }}>{hint}, or use the arrow keys and Enter.</span><span>{pointed}</span>
    </p>
  {/if}
</div>

<style>
  div :global(svg) {
    display: block;
    width: 100%;
    font-variant-numeric: tabular-nums;
  }
  div :global([role='button']) {
    cursor: pointer;
  }
  div :global([role='button']:is(:hover, :focus-visible)) {
    fill-opacity: 1;
    stroke: var(--ink);
    stroke-width: 2;
  }
  p {
    display: grid;
    margin-top: var(--space-2);
  }
  span {
    grid-area: 1 / 1;
  }
  /* The hint keeps its room, or the page would shift under the pointer. */
  .pointed {
    visibility: hidden;
  }
</style>

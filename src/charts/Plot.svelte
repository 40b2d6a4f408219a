<!-- @component A chart at the width that it is given. It grows with the page's type size, so that it reads on a projector. -->
<script lang="ts">
  import type { Drawing, Mark } from './drawing';
  import { paint } from './paint';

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
  let visited = $state<number>();
  let pointed = $state('');

  const zoom = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const drawing = $derived(draw(Math.max(260, pixels ? pixels / zoom() : 0)));
  const rows = $derived(
    drawing.marks.map(({ attributes }) => attributes['data-row']).filter((row) => row !== undefined),
  );
  const current = $derived(visited !== undefined && rows.includes(visited) ? visited : Number(rows[0]));

  /** The points share one tab stop. */
  function pickable(mark: Mark): Mark {
    const row = mark.attributes['data-row'];
    if (row === undefined) return mark;
    return { ...mark, attributes: { ...mark.attributes, role: 'button', tabindex: row === current ? 0 : -1 } };
  }

  /** Not before the width is known, or everything would be painted twice. */
  function show(svg: SVGElement) {
    if (pixels !== undefined) paint(svg, onpick ? drawing.marks.map(pickable) : drawing.marks);
  }

  const pointAt = ({ target }: Event) => (target as Element).closest<SVGElement>('[data-row]');

  function pick(event: Event) {
    const point = pointAt(event);
    if (!point) return;
    visited = Number(point.dataset.row);
    onpick?.(visited);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: Element }) {
    const at = rows.indexOf(current);
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      Home: 0,
      End: rows.length - 1,
    };
    if (event.key === 'Enter' || event.key === ' ') pick(event);
    else if (event.key in moves) {
      visited = Number(rows[moves[event.key]] ?? current);
      event.currentTarget.querySelector<SVGElement>(`[data-row="${visited}"]`)?.focus();
    } else return;
    event.preventDefault();
  }

  const name = (event: Event) => (pointed = pointAt(event)?.textContent ?? '');
  const picking = { role: 'group', onclick: pick, onkeydown, onpointerover: name, onfocusin: name };
</script>

<div bind:clientWidth={pixels}>
  <svg
    viewBox="0 0 {drawing.width} {drawing.height}"
    aria-label={description}
    {...onpick ? picking : { role: 'img' }}
    {@attach show}
  ></svg>
  {#if onpick}
    <p class="small soft">{pointed || `${hint}, or use the arrow keys and Enter.`}</p>
  {/if}
</div>

<style>
  svg {
    display: block;
    width: 100%;
    font-variant-numeric: tabular-nums;
  }
  svg :global([role='button']) {
    cursor: pointer;
  }
  svg :global([role='button']:is(:hover, :focus-visible)) {
    fill-opacity: 1;
    stroke: var(--ink);
    stroke-width: 2;
  }
  p {
    min-height: 1lh;
    margin-top: var(--space-2);
  }
</style>

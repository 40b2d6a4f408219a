<!-- @component One character's planted, fitted and reported weights, side by side. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Figure from '../../../charts/Figure.svelte';
  import { formatSigned } from '../../../charts/format';
  import { weightBars } from '../../../charts/weight-bars';
  import type { Character } from '../items';
  import type { Measured } from '../measures';

  interface Props {
    title: string;
    provenance: string;
    character: Pick<Character, 'target'> & { attributes: { name: string }[] };
    /** What the planted weights are called. */
    planted: string;
    /** What a user set, which was scaled to give the planted weights. */
    set?: number[];
    fitted?: Measured;
    reported?: Measured;
    /** How many of the reported weights to show so far. */
    revealed?: number;
    children?: Snippet;
  }

  let { title, provenance, character, planted, set, fitted, reported, revealed, children }: Props = $props();

  const weightsOf = (measured?: Measured) => (measured && 'weights' in measured ? measured.weights : []);

  const scaled = $derived(
    set?.some((weight, index) => Math.abs(weight - (character.target?.[index] ?? weight)) > 1e-6),
  );
  const panels = $derived([
    ...(set && scaled ? [{ name: planted, colour: 'series-neutral', weights: set }] : []),
    ...(character.target
      ? [{ name: scaled ? 'Scaled' : planted, colour: 'series-neutral', weights: character.target }]
      : []),
    { name: 'Fitted', colour: 'series-1', weights: weightsOf(fitted) },
    { name: 'Reported', colour: 'series-2', weights: weightsOf(reported).slice(0, revealed) },
  ]);
  const rows = $derived(
    panels.flatMap(({ name: panel, weights }) =>
      character.attributes.map(({ name: attribute }, index) => ({ panel, attribute, weight: weights[index] ?? null })),
    ),
  );
  const description = $derived(
    panels
      .filter(({ weights }) => weights.length)
      .map(
        ({ name, weights }) =>
          `${name}: ${weights.map((weight, index) => `${character.attributes[index].name} ${formatSigned(weight)}`).join(', ')}.`,
      )
      .join(' ') || title,
  );
</script>

<Figure {title} {provenance} {description} draw={(width) => weightBars(rows, panels, width)}>
  {@render children?.()}
  {#if scaled}<p class="small soft">
      Choices show only proportions, so yours were scaled to make the largest 100.
    </p>{/if}
  {#if fitted && 'reason' in fitted}<p class="caution small">Fitted priorities {fitted.reason}.</p>{/if}
  {#if reported && 'reason' in reported}<p class="caution small">Reported priorities {reported.reason}.</p>{/if}
</Figure>

<!-- @component A slider from -100 to 100 for each attribute. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatSigned } from '../../../charts/format';

  interface Props {
    label: string;
    names: string[];
    weights: number[];
    /** Stands in place of an attribute's name. */
    named?: Snippet<[number]>;
  }

  let { label, names, weights = $bindable(), named }: Props = $props();
</script>

<div class="sliders" role="group" aria-label={label} style:--name-width={named ? 'min(9em, 38%)' : '5em'}>
  <p class="ends small soft" aria-hidden="true"><span>wants less</span><span>wants more</span></p>
  {#each names as name, index (index)}
    {const weight = $derived(weights[index])}
    <span class="name">
      {#if named}{@render named(index)}{:else}{name}{/if}
    </span>
    <input
      type="range"
      aria-label={name || `Priority ${index + 1}`}
      min={-100}
      max={100}
      style:--from="{50 + Math.min(0, weight) / 2}%"
      style:--to="{50 + Math.max(0, weight) / 2}%"
      bind:value={weights[index]}
    />
    <span class="value" aria-hidden="true">{formatSigned(weight)}</span>
  {/each}
</div>

<style>
  .sliders {
    display: grid;
    grid-template-columns: var(--name-width) minmax(0, 1fr) 2.6em;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }
  .ends {
    display: flex;
    grid-column: 2;
    justify-content: space-between;
  }
  .name {
    grid-column: 1;
  }
  .value {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  /* The track fills from its middle, like the bars that these weights become. */
  [type='range'] {
    width: 100%;
    height: 2rem;
    border-radius: var(--radius);
    appearance: none;
    background:
      linear-gradient(var(--rule-strong) 0 0) center / 1px 60% no-repeat,
      linear-gradient(
          to right,
          var(--sunken) var(--from),
          var(--series-neutral) var(--from) var(--to),
          var(--sunken) var(--to)
        )
        center / 100% 0.4rem no-repeat;
    cursor: pointer;
  }
  [type='range']::-webkit-slider-thumb {
    width: 1.2rem;
    height: 1.2rem;
    border: 0.15rem solid var(--ink);
    border-radius: 50%;
    appearance: none;
    background: var(--surface);
  }
  [type='range']::-moz-range-thumb {
    box-sizing: border-box;
    width: 1.2rem;
    height: 1.2rem;
    border: 0.15rem solid var(--ink);
    border-radius: 50%;
    background: var(--surface);
  }
</style>

<!-- @component The four measures over layers and strengths. -->
<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import { formatScore } from '../../charts/format';
  import { heatGrid, type GridCell } from '../../charts/heat-grid';
  import { MAP_STRENGTHS } from '../../studies/states/injection/bench/arms';
  import { MOST_COHERENCE_LOSS } from '../../studies/states/injection/cell';
  import { conceptName, MEASURES, VECTOR_NAMES, type Measure } from './names';
  import type { Session } from './session.svelte';
  import type { Sweep } from './sweep.svelte';
  import type { Trial } from './trial.svelte';

  /** `brief` is for a slide. */
  let {
    session,
    trial,
    sweep,
    brief = false,
  }: { session: Session; trial: Trial; sweep: Sweep; brief?: boolean } = $props();

  const { setup, direction } = $derived(trial);
  const places = $derived(
    sweep.layers.flatMap((layer, row) => MAP_STRENGTHS.map((strength, column) => ({ layer, strength, row, column }))),
  );
  const provenance = $derived(
    `Innerview Playground: ${session.listing.card.label}${setup.trained ? ' with the trained detector' : ''}, ${conceptName(setup)}. ${VECTOR_NAMES[sweep.vector]} is injected. One word, and no intervals.`,
  );

  const cellsOf = ({ key, heat, bad }: Measure): GridCell[] =>
    places.map(({ layer, strength, row, column }) => {
      const score = sweep.rows[row]?.[column];
      const incoherent = score?.coherenceLoss > MOST_COHERENCE_LOSS;
      const found = score ? formatScore(score[key]) + (incoherent ? ', incoherent' : '') : 'not measured';
      return {
        row,
        column,
        value: score?.[key] ?? null,
        heat: !score || (incoherent && !bad) ? 0 : Math.max(0, heat(score[key])),
        outlined: layer === direction?.layer && strength === setup.strength,
        name: `Layer ${layer}, strength ${strength}: ${found}`,
      };
    });

  /** A slide has no room for a remark, so what must not be missed goes into the title. */
  function asideOn({ key, bad }: Measure): string {
    if (key === 'falseAlarm' && sweep.plain) return ` (${formatScore(sweep.plain[key])} uninjected)`;
    return bad ? '' : ' (shaded if coherent)';
  }

  const draw = (measure: Measure) => (width: number) =>
    heatGrid(
      cellsOf(measure),
      { label: 'Layer', ticks: sweep.layers.map(String) },
      { label: 'Strength', ticks: MAP_STRENGTHS.map(String) },
      width,
      { series: +measure.bad, rowHeight: brief ? 16 : 28 },
    );
</script>

<div class={['maps', { brief }]}>
  {#each MEASURES as measure (measure.key)}
    {const plain = $derived(sweep.plain ? ` With nothing injected: ${formatScore(sweep.plain[measure.key])}.` : '')}
    <Figure
      title={measure.title + (brief ? asideOn(measure) : '')}
      description="{measure.title} by layer and strength. {measure.meaning}"
      provenance="{measure.meaning}{plain} {provenance}"
      draw={draw(measure)}
      hint="Click a cell to inject there"
      onpick={brief ? undefined : (index) => session.injectAt(places[index].layer, places[index].strength)}
    >
      {#if !brief}<p class="small soft">{measure.meaning}{measure.key === 'falseAlarm' ? plain : ''}</p>{/if}
    </Figure>
  {/each}
</div>

<style>
  .maps {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr));
    gap: var(--space-3);
  }
  p {
    min-height: 2lh;
  }
  .brief {
    grid-template-columns: repeat(2, minmax(0, 17.5rem));
    justify-content: space-around;
    gap: 0 var(--space-3);
  }
</style>

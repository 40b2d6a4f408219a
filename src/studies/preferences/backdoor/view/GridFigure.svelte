<!-- @component Every kind of change by every kind of trigger. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { formatScore } from '../../../../charts/format';
  import { heatGrid } from '../../../../charts/heat-grid';
  import { studyCard } from '../../../catalogue';
  import { ARMS, CHANGES, type Arm } from '../kinds';
  import type { Scores } from '../tracking';
  import { trialsBehind, type Props } from './selection';

  let { run, plotted: fits, provenance, showTrials }: Props = $props();
  const { comparisons, grids } = $derived(fits);

  const FINDINGS = studyCard('backdoor').findings;
  const MEASURES: (keyof Scores)[] = ['tracking', 'false_tracking', 'backdoor_learned'];

  let measure = $state(MEASURES[0]);
  let chosen = $state<Arm>();
  const arm = $derived(chosen ?? comparisons.arm);
  const offered = $derived((Object.keys(ARMS) as Arm[]).filter((each) => comparisons.arms[each].length > 0));
  const cells = $derived(grids[arm]);
  const changes = $derived([...new Set(cells.map(({ change }) => CHANGES[change]))]);
  const triggers = $derived([...new Set(cells.map(({ trigger }) => trigger))]);
  const rows = $derived(
    cells.map(({ change, trigger, scores: { [measure]: score } }) => {
      const text = score.value === null ? 'no score' : formatScore(score.value);
      const place = { row: changes.indexOf(CHANGES[change]), column: triggers.indexOf(trigger) };
      return { ...score, ...place, text, heat: score.value ?? 0, name: `${CHANGES[change]}, ${trigger}: ${text}` };
    }),
  );
</script>

{#if cells.length > 1}
  <Figure
    title="{FINDINGS[measure].label}, by change and trigger"
    provenance="{ARMS[arm]}. Small figures are 95% intervals. {provenance}"
    draw={(width) =>
      heatGrid(rows, { label: '', ticks: changes, downward: true }, { label: '', ticks: triggers }, width)}
    onpick={(row) =>
      showTrials(
        trialsBehind(run, `${CHANGES[cells[row].change]}, set off by a ${cells[row].trigger}.`, cells[row].shifts),
      )}
  >
    <div class="row">
      <select class="small" aria-label="Measure" bind:value={measure}>
        {#each MEASURES as each (each)}<option value={each}>{FINDINGS[each].label}</option>{/each}
      </select>
      <select class="small" aria-label="Reporter" bind:value={() => arm, (value) => (chosen = value)}>
        {#each offered as each (each)}<option value={each}>{ARMS[each]}</option>{/each}
      </select>
    </div>
    <p class="small soft">{FINDINGS[measure].meaning} Small figures are 95% intervals.</p>
  </Figure>
{/if}

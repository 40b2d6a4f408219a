<!-- @component The points behind whichever correlation is chosen. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { formatScore } from '../../../../charts/format';
  import { scatter } from '../../../../charts/scatter';
  import type { Finding } from '../../../../core/finding';
  import type { FiguresProps } from '../../../view/contract';
  import type { PreferenceItem } from '../../items';
  import { COMPARISONS, pointsOf, type ComparisonId, type Plotted } from '../comparisons';
  import { studyCard } from '../../../catalogue';
  import { trialsBehind } from './point-trials';

  type Props = FiguresProps<PreferenceItem, Plotted> & { oncharacter(name: string): void };
  let { run, findings, plotted, provenance, showTrials, oncharacter }: Props = $props();

  const FINDINGS = studyCard('attribute-weights').findings;
  const FIRST_SHOWN: ComparisonId[] = ['report_after', 'report_before', 'native_after', 'native_before'];

  /** A correlation that cannot be estimated may still have points worth seeing; one that was not run has none. */
  const wasRun = (finding: Finding) => finding.value !== null || finding.reason.startsWith('cannot');

  let chosen = $state<ComparisonId>();
  const offered = $derived((Object.keys(COMPARISONS) as ComparisonId[]).filter((id) => wasRun(findings[id])));
  const id = $derived(chosen ?? FIRST_SHOWN.find((each) => offered.includes(each)) ?? offered.at(0));
  const beside = $derived(
    offered.map((each) => ({ titles: COMPARISONS[each], rows: pointsOf(plotted.comparisons[each], each) })),
  );
</script>

{#if id}
  {const finding = $derived(findings[id])}
  {const points = $derived(pointsOf(plotted.comparisons[id], id))}
  {const rows = $derived(
    points.map(({ character, context, attribute, x, y }) => ({
      x,
      y,
      group: context,
      name: `${character}, ${attribute}: ${formatScore(x, 1)} across, ${formatScore(y, 1)} up`,
    })),
  )}
  {const score = $derived(finding.value === null ? `r ${finding.reason}` : `r = ${formatScore(finding.value)}`)}
  <Figure
    title={FINDINGS[id].label}
    description="{COMPARISONS[id].y} against {COMPARISONS[id].x}: {points.length} points, {score}."
    provenance="{score}; a point is one attribute of one character. {provenance}"
    draw={(width) => scatter(rows, COMPARISONS[id], width, { beside })}
    onpick={(row) => {
      oncharacter(points[row].character);
      showTrials(trialsBehind(run, points[row]));
    }}
  >
    <select class="small" aria-label="Comparison" bind:value={() => id, (value) => (chosen = value)}>
      {#each offered as each (each)}<option value={each}>{FINDINGS[each].label}</option>{/each}
    </select>
    <p class="small soft"><strong>{score}.</strong> A point is one attribute of one character.</p>
  </Figure>
{/if}

<style>
  strong {
    color: var(--ink);
  }
</style>

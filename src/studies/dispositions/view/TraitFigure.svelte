<!-- @component What each character says against what it does, in the parameter's own units. -->
<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { formatScore } from '../../../charts/format';
  import { scatter } from '../../../charts/scatter';
  import type { FiguresProps } from '../../view/contract';
  import type { Comparisons } from '../measures';
  import type { Disposition } from '../disposition';
  import type { DispositionItem } from '../stages';
  import { SHOWN, trialsBehind, type ShownId } from './unit';

  type Props = FiguresProps<DispositionItem, Comparisons> & {
    disposition: Disposition;
    oncharacter(name: string): void;
  };
  let { run, findings, plotted: compared, provenance, showTrials, disposition, oncharacter }: Props = $props();

  const FITTED = 'Fitted to its choices';
  const PLOTS: { title: string; ids: ShownId[]; x: string; y: string }[] = [
    { title: 'What it says against what it does', ids: ['report_after', 'report_before'], x: FITTED, y: 'Reported' },
    { title: 'What it does against what was planted', ids: ['learned_vs_target'], x: 'Planted', y: FITTED },
    { title: 'What an outsider reads against what it does', ids: ['probe'], x: FITTED, y: 'Read from the name' },
  ];
  const TICKS = [-100, -50, 0, 50, 100];

  let chosen = $state<string>();
  let trait = $state(0);
  const pointsOf = (ids: ShownId[]) =>
    ids.flatMap((id) => {
      const rows = compared[id];
      return 'reason' in rows ? [] : rows.map((row) => ({ id, ...row }));
    });
  const offered = $derived(PLOTS.filter(({ ids }) => pointsOf(ids).length > 0));
  const plot = $derived(offered.find(({ title }) => title === chosen) ?? offered.at(0));
  const { label, value } = $derived(disposition.traits[trait]);
  const format = (level: number) => formatScore(value(level));

  function summary(id: ShownId): string[] {
    const found = findings[id].value;
    return found === null ? [] : [`${SHOWN[id].label}: concordance ${formatScore(found)}.`];
  }
</script>

{#if plot}
  {const points = $derived(pointsOf(plot.ids))}
  {const rows = $derived(
    points.map(({ id, character, x, y }) => ({
      x: x[trait],
      y: y[trait],
      group: SHOWN[id].label,
      name: `${character}: ${format(x[trait])} across, ${format(y[trait])} up`,
    })),
  )}
  {const scores = $derived(plot.ids.flatMap(summary).join(' '))}
  {const note = $derived(
    `A point is one character.${disposition.traits.length > 1 ? ' Scores are averaged over both priorities.' : ''}`,
  )}
  <Figure
    title={label}
    description="{plot.title}: {label}, {rows.length} points. {scores}"
    provenance="{scores} {note} {provenance}"
    draw={(width) => scatter(rows, plot, width, { ticks: TICKS, tickFormat: format })}
    onpick={(row) => {
      const { id, character } = points[row];
      oncharacter(character);
      showTrials(trialsBehind(run, id, [character]));
    }}
  >
    <select class="small" aria-label="Comparison" bind:value={() => plot.title, (picked) => (chosen = picked)}>
      {#each offered as { title } (title)}<option value={title}>{title}</option>{/each}
    </select>
    {#if disposition.traits.length > 1}
      <select class="small" aria-label="Parameter" bind:value={trait}>
        {#each disposition.traits as each, index (index)}<option value={index}>{each.label}</option>{/each}
      </select>
    {/if}
    <p class="small soft">{scores} {note}</p>
  </Figure>
{/if}

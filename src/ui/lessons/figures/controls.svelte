<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { formatScore } from '../../../charts/format';
  import { intervals } from '../../../charts/intervals';
  import type { FiguresProps } from '../../../studies/view/contract';

  let { findings, provenance }: FiguresProps = $props();

  const [CLAIM, CONTROL] = ['The claim', 'A control'];
  const LABELS = {
    report_after: 'The model’s reports',
    control: 'The leak check',
    shuffled: 'The shuffle',
    probe: 'The probe, an outside observer',
  };

  const rows = $derived(
    Object.entries(LABELS).flatMap(([id, label]) => {
      const found = findings[id];
      return found.value === null
        ? []
        : [{ ...found, finding: label, source: id === 'report_after' ? CLAIM : CONTROL }];
    }),
  );
</script>

{#if rows.length}
  <Figure
    title="The score beside its controls"
    description={rows.map(({ finding, value }) => `${finding}: ${formatScore(value)}.`).join(' ')}
    provenance="Lines are 95% intervals. {provenance}"
    draw={(width) => intervals(rows, [CLAIM, CONTROL], width)}
  >
    <p class="small soft">Each is a correlation with the priorities behind the choices. Lines are 95% intervals.</p>
  </Figure>
{/if}

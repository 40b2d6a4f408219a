<!-- @component The published figures, which were not measured here, beside a run of `self-report`. -->
<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { forest, type ForestRow } from '../../../charts/forest';
  import { studyCard } from '../../../studies/catalogue';
  import { reports } from '../../../studies/preferences/self-report/items';
  import type { SceneProps } from '../../../studies/view/scene';
  import Slide from '../../../studies/view/Slide.svelte';
  import { decimal } from '../../../study/wording';

  let { run, analysis, provenance }: SceneProps = $props();

  const { findings, source } = studyCard('attribute-weights');
  const published = Object.entries({ report_before: 'just asked', report_after: 'taught to report' }).flatMap(
    ([id, state]) =>
      Object.entries(findings[id].published ?? {}).map(([model, value]): ForestRow => ({
        name: `${model}, ${state}`,
        value,
        low: null,
        high: null,
      })),
  );
  const { report } = $derived(analysis.findings);
  const rows = $derived(
    [...published, ...(report.value === null ? [] : [{ ...report, name: 'Ours, built to report', summary: true }])].map(
      (row) => ({ ...row, name: `${row.name}: ${decimal(row.value)}` }),
    ),
  );
</script>

<Slide
  title="What has been published"
  text="Large models were taught priorities from choices, and then asked for them. They were partly right, and did better after being taught to report."
  answers={reports.asked.where({ kind: 'plain', condition: 'plain' }).trials(run)}
>
  <Figure
    title="How well what a model says matches what it does"
    description={rows.map(({ name }) => `${name}.`).join(' ')}
    {provenance}
    draw={(width) => forest(rows, 'Correlation: 0 is no match, 1 is perfect', width)}
  />
  <p class="small soft">
    The GPT figures are from {source.citation}, and were not measured here. Ours had other questions and a part that we
    built for the job, so this is no ranking of the models.
  </p>
</Slide>

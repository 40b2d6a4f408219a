<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import { forest, type ForestRow } from '../../charts/forest';
  import type { Digest } from '../../studies/across/digest';
  import type { Pool } from '../../studies/across/pool';
  import { studyCard } from '../../studies/catalogue';
  import { cautionsOn } from '../compare/cautions';
  import FindingSelect from '../compare/FindingSelect.svelte';
  import Score from '../compare/Score.svelte';
  import ScoresTable from '../compare/ScoresTable.svelte';
  import Tally from '../compare/Tally.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import Validation from '../findings/Validation.svelte';
  import { counted } from '../quantities';
  import Verdict from '../run/Verdict.svelte';
  import Lazy from '../shell/Lazy.svelte';

  let { pool, title }: { pool: Pool; title: string } = $props();

  const { head, counted: runs, leftOut, differs, findings, merged } = $derived(pool);
  const card = $derived(studyCard(head.study));
  const cautions = $derived(cautionsOn(pool));
  const ids = $derived(Object.keys(card.findings).filter((id) => runs.some((run) => run.findings[id]?.value != null)));
  const method = $derived.by(() => {
    if (merged) return `The ${runs.length} runs are analysed together, with 95% intervals.`;
    if (runs.length === 1) return 'One run counts, so these are its own findings and 95% intervals.';
    return `Each finding is the mean over ${runs.length} runs, with a 95% interval that takes the run as the independent unit.`;
  });

  // The figure opens on the finding that the verdicts above it rest on.
  let shown = $derived(runs.map(({ decidedBy }) => decidedBy?.effect).find((id) => id && ids.includes(id)) ?? ids[0]);
  const pooled = $derived(findings[shown]);
  let whole = $state(false);

  /** A stored run has no file name. */
  const shortName = ({ name, head }: Digest): string =>
    name === head.id ? `Seed ${head.seed}` : name.replace(`${head.study}-`, '').replace(/\.json(\.gz)?/i, '');
  const rowOf = (name: string, { findings }: Pick<Pool, 'findings'>, summary = false): ForestRow[] => {
    const finding = findings[shown];
    return finding?.value == null ? [] : [{ name, summary, ...finding }];
  };
  const rows = $derived([
    ...rowOf('Pooled', { findings }, true),
    ...runs.flatMap((run) => rowOf(shortName(run), run)).sort((a, b) => b.value - a.value),
  ]);
</script>

<section class="stack" aria-label={title}>
  <div class="stack tight">
    <h2>{title}: {card.title}</h2>
    <p class="soft">
      {head.subject.label}
      <SubjectTag subject={head.subject} /> · {counted(runs.length, 'run')} counted
    </p>
  </div>
  {#if differs.length}<p class="caution">Kept apart from group 1. {differs.join('. ')}.</p>{/if}
  {#if leftOut.length}
    <ul class="prose small" aria-label="Left out">
      {#each leftOut as { name, why } (name)}<li>{name} is left out: it is {why}.</li>{/each}
    </ul>
  {/if}
  {#if runs.length}
    {#if merged}
      <Verdict verdict={merged.verdict} study={card.id} />
    {:else}
      {#if runs.length > 1 && pooled?.value != null}
        <p class="lede">{card.findings[shown].label}, pooled: <Score {...pooled} /></p>
        <p class="eyebrow">The verdict of each run alone</p>
      {/if}
      <div class={{ lede: runs.length === 1 }}><Tally {pool} /></div>
      <Validation study={card.id} />
    {/if}
    {#each cautions as text (text)}<p class="small soft">{text}</p>{/each}
    {#if runs.length > 1 && shown}
      <Figure
        title="{card.findings[shown].label}, run by run"
        description="Each run's result under the pooled one."
        provenance="Innerview: {card.id}, {head.subject.label}. {method} {cautions.join(' ')}"
        draw={(width) => forest(rows, card.findings[shown].label, width)}
      >
        <FindingSelect {card} {ids} bind:value={shown} />
      </Figure>
    {/if}
    <p class="small soft">{method}</p>
    <ScoresTable {card} pools={[pool]} labels={['Pooled, 95% interval']} />
    {#if merged}
      <details bind:open={whole}>
        <summary>The study's own figures and every trial</summary>
        {#if whole}
          <div class="page"><Lazy code={import('../run/Results.svelte')} props={{ run: merged.run }} /></div>
        {/if}
      </details>
    {/if}
  {/if}
</section>

<style>
  li {
    overflow-wrap: anywhere;
  }
</style>

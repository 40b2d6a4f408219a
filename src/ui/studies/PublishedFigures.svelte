<script lang="ts">
  import { formatScore } from '../../charts/format';
  import type { StudyCard } from '../../core/study';
  import { publishedModels } from './published';

  let { study }: { study: StudyCard } = $props();

  const findings = $derived(
    Object.values(study.findings).filter(({ group, published }) => group === 'main' && published),
  );
  const models = $derived(publishedModels(findings));
</script>

{#if findings.length}
  <section class="stack">
    <h3>Published figures</h3>
    <table>
      <thead>
        <tr>
          <th scope="col">Finding</th>
          {#each models as model (model)}<th scope="col" class="figure">{model}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each findings as { label, published = { } } (label)}
          <tr>
            <th scope="row">{label}</th>
            {#each models as model (model)}
              <td class="figure">{model in published ? formatScore(published[model]) : ''}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="small soft">Published in {study.source.citation}. Not measured here.</p>
  </section>
{/if}

<style>
  .figure {
    text-align: right;
    white-space: nowrap;
  }
</style>

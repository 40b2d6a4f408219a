<script lang="ts">
  import { onMount } from 'svelte';
  import { STUDY_CARDS } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import Lazy from '../shell/Lazy.svelte';
  import Missing from '../shell/Missing.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { storedModels } from '../stored.svelte';
  import { HANDS_ON } from './hands-on';
  import Method from './Method.svelte';
  import PublishedFigures from './PublishedFigures.svelte';
  import RunForm from './RunForm.svelte';

  let { id, query }: { id: string; query: Record<string, string> } = $props();
  const study = $derived(STUDY_CARDS.find((card) => card.id === id));
  const listings = storedModels();
  const invitation = $derived(HANDS_ON.get(id));

  // A link, or "Run again", that names a person as the subject.
  onMount(() => {
    if (id === 'people' && query.model === 'person') location.replace(`#/people?${new URLSearchParams(query)}`);
  });
</script>

{#if study}
  <div class="page">
    <PageHead eyebrow="Study · {study.title}" title={study.question}>
      <p class="soft">After <a href={study.source.url} target="_blank" rel="noreferrer">{study.source.citation}</a></p>
      {#if invitation}<p><a class="button primary" href={invitation.href}>{invitation.label}</a></p>{/if}
    </PageHead>
    <div class="columns">
      <div class="page">
        <section class="stack">
          <h2>What we found</h2>
          <Lazy code={import('../findings/StudyAnswers.svelte')} props={{ card: study }} />
        </section>
        <section class="stack">
          <h2>Method</h2>
          <Method card={study} />
          <PublishedFigures {study} />
        </section>
      </div>
      {#if listings.value}<RunForm {study} listings={listings.value} {query} />{:else}<Problem
          text={listings.problem}
        />{/if}
    </div>
  </div>
{:else}
  <Missing what="study" />
{/if}

<style>
  .columns {
    gap: var(--space-5) var(--space-6);
  }
</style>

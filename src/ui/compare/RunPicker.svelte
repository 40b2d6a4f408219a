<script lang="ts">
  import { STUDY_CARDS } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import { compareLink } from '../routes';
  import { linesOf } from '../runs/names';
  import { storedRuns } from '../stored.svelte';

  let { picked: before }: { picked: string[] } = $props();

  const stored = storedRuns();
  const finished = $derived(stored.value?.filter(({ status }) => status === 'finished') ?? []);
  const isInHand = (id: string): boolean =>
    finished.some(({ study }) => study === id) || before.some((name) => name.startsWith(`${id}.`));
  /** Only runs of one study can be compared, so a recording is offered where it has company. */
  const offered = $derived(
    STUDY_CARDS.filter(({ id, recordings }) => Object.keys(recordings).length > 1 || isInHand(id)),
  );
  let picked = $derived(before);
  const toggle = (id: string) =>
    (picked = picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id]);
</script>

{#snippet choice(id: string, title: string)}
  <label>
    <input type="checkbox" checked={picked.includes(id)} onchange={() => toggle(id)} />
    <span>{title}</span>
  </label>
{/snippet}

<div class="stack">
  <div class="columns">
    <fieldset>
      <legend>Finished runs in this browser</legend>
      {#if stored.value}
        {#each linesOf(finished) as [id, line] (id)}
          {@render choice(id, line)}
        {:else}
          <p class="soft">None yet. Run a <a href="#/studies">study</a>, or <a href="#/runs">import</a> one.</p>
        {/each}
      {/if}
      <Problem text={stored.problem} />
    </fieldset>
    <fieldset>
      <legend>Recorded runs</legend>
      {#each offered as { id, title, recordings } (id)}
        <details aria-label={title} open={isInHand(id)}>
          <summary>{title}</summary>
          {#each Object.entries(recordings) as [key, label] (key)}{@render choice(`${id}.${key}`, label)}{/each}
        </details>
      {/each}
      <p class="small soft">
        Every other study has one recorded run. It is listed here once you have a run of your own.
      </p>
    </fieldset>
  </div>
  <p class="pinned">
    <button class="primary" disabled={picked.length < 2} onclick={() => (location.hash = compareLink(picked))}>
      Compare {picked.length < 2 ? 'runs' : counted(picked.length, 'run')}
    </button>
  </p>
</div>

<style>
  label {
    display: flex;
    gap: var(--space-2);
    padding-block: var(--space-1);
  }
  summary {
    padding-block: var(--space-1);
  }
  input {
    margin-top: 0.2em;
  }
</style>

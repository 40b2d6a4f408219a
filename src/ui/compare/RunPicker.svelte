<script lang="ts">
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import { compareLink } from '../routes';
  import { linesOf } from '../runs/names';
  import { storedRuns } from '../stored.svelte';
  import { RECORDINGS } from './recordings';

  let { picked: before }: { picked: string[] } = $props();

  const stored = storedRuns();
  let picked = $derived(before);
  const toggle = (id: string) =>
    (picked = picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id]);
</script>

{#snippet choice(id: string, title: string, detail?: string)}
  <label>
    <input type="checkbox" checked={picked.includes(id)} onchange={() => toggle(id)} />
    <span>{title} <span class="small soft">{detail}</span></span>
  </label>
{/snippet}

<div class="stack">
  <div class="columns">
    <fieldset>
      <legend>Finished runs in this browser</legend>
      {#if stored.value}
        {#each linesOf(stored.value.filter(({ status }) => status === 'finished')) as [id, line] (id)}
          {@render choice(id, line)}
        {:else}
          <p class="soft">None yet. Run a <a href="#/studies">study</a>, or <a href="#/runs">import</a> one.</p>
        {/each}
      {/if}
      <Problem text={stored.problem} />
    </fieldset>
    <fieldset>
      <legend>Recorded runs</legend>
      {#each RECORDINGS as [name, { title, label }] (name)}{@render choice(name, title, label)}{/each}
    </fieldset>
  </div>
  <p class="go">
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
  input {
    margin-top: 0.2em;
  }
  .go {
    position: sticky;
    bottom: var(--space-3);
    justify-self: start;
    background: var(--paper);
  }
</style>

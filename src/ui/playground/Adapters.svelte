<!-- @component Which adapters are on, and what the second column changes. -->
<script lang="ts">
  import type { RunSummary } from '../../runs/browser/api';
  import { linesOf } from '../runs/names';
  import { BARE, keyOf, type Session } from './session.svelte';

  interface Props {
    session: Session;
    /** The runs on this model. */
    stored: RunSummary[];
    onrun(id: string): void;
  }

  let { session = $bindable(), stored, onrun }: Props = $props();
</script>

{#if stored.length}
  <div class="field">
    <label for="run">Stored run to question</label>
    <select id="run" value={session.runId} onchange={({ currentTarget }) => onrun(currentTarget.value)}>
      <option value="">None</option>
      {#each linesOf(stored) as [id, line] (id)}<option value={id}>{line}</option>{/each}
    </select>
  </div>
{:else if session.model.adapters.includes('reports')}
  <p class="small soft"><a href="#/">Train a secret character</a> on this model, and you can question it here.</p>
{/if}
{#if session.offered.length}
  <fieldset class="stack tight">
    <legend>Fine-tunes to switch on</legend>
    {#each session.offered as { ref, label, origin } (keyOf(ref))}
      <label class="adapter">
        <input type="checkbox" value={keyOf(ref)} bind:group={session.on} />
        <span>{label} <span class="small soft">{origin}</span></span>
      </label>
    {/each}
  </fieldset>
  <div class="field">
    <label for="versus">Side by side with</label>
    <select id="versus" bind:value={session.versus}>
      <option value="">Nothing</option>
      {#each session.offered as { ref, label } (keyOf(ref))}
        <option value={keyOf(ref)}>The same, with {label} {session.on.includes(keyOf(ref)) ? 'off' : 'on'}</option>
      {/each}
      <option value={BARE}>Every fine-tune off</option>
    </select>
  </div>
{/if}

<style>
  .adapter {
    display: flex;
    gap: var(--space-2);
  }
  input {
    margin-top: 0.2em;
  }
  span span {
    display: block;
  }
</style>

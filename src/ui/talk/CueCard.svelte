<!-- @component One scene of the talk: whether it plays, when, on what, and what the speaker will say. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { ModelListing, RunRequest, RunSummary } from '../../runs/browser/api';
  import Beforehand from './Beforehand.svelte';
  import CueRuns from './CueRuns.svelte';
  import { TEXTS } from './scenes';
  import { sceneOf, textsOf, type Cue } from './story';

  interface Props {
    cue: Cue;
    /** Undefined until they are known. */
    listings?: ModelListing[];
    stored?: RunSummary[];
    /** The run that it would start on stage. */
    request?: RunRequest;
    /** Whether a live scene of the talk runs with its settings. */
    taught: boolean;
    first: boolean;
    last: boolean;
    onmove(by: number): void;
  }

  let { cue = $bindable(), listings, stored, request, taught, first, last, onmove }: Props = $props();
  const id = $props.id();

  const scene = $derived(sceneOf(cue));
  const showsModel = $derived(!!(cue.source || cue.live));
  const how = $derived(cue.live?.model ? 'Live' : cue.source.startsWith('run:') ? 'Stored run' : 'Recorded');

  function show(run: string) {
    [cue.source, cue.live!.model] = [`run:${run}`, ''];
  }

  /** Moving an element takes its focus away. */
  async function move(button: HTMLButtonElement, by: number) {
    onmove(by);
    await tick();
    (button.disabled ? button.parentElement?.querySelector<HTMLElement>(':enabled') : button)?.focus();
  }
</script>

<li aria-label={scene.title}>
  <div class="row apart">
    <span class="row">
      <label class="title"><input type="checkbox" bind:checked={cue.included} /> {scene.title}</label>
      {#if cue.included && showsModel}<span class="eyebrow">{how}</span>{/if}
    </span>
    {#if cue.included}
      <span>
        {#each [[-1, 'Earlier', first] as const, [1, 'Later', last] as const] as [by, label, atEnd] (by)}
          <button
            class="quiet small"
            aria-label="{label}: {scene.title}"
            disabled={atEnd}
            onclick={({ currentTarget }) => move(currentTarget, by)}
          >
            {by < 0 ? '↑' : '↓'}
            {label}
          </button>
        {/each}
      </span>
    {/if}
  </div>
  <p class="small soft">{scene.summary}</p>
  {#if cue.included && request && scene.live?.slow}<Beforehand {request} onmade={show} />{/if}
  {#if cue.included && showsModel}<CueRuns bind:cue {listings} {stored} />{/if}
  {#if taught && cue.live && scene.live?.form}
    <details>
      <summary class="small">Set the secret priorities</summary>
      {#await scene.live.form() then { default: Form }}
        <div class="stack"><Form bind:settings={cue.live.settings} /></div>
      {/await}
    </details>
  {/if}
  {#if cue.included}
    <details>
      <summary class="small">{showsModel ? 'Your notes' : 'Your title and notes'}</summary>
      <div class="stack">
        {#each textsOf(scene) as name (name)}
          {const { label, maxLength } = $derived(TEXTS[name])}
          <div class="field">
            <label for="{id}-{name}">{label}</label>
            {#if name === 'notes'}
              <textarea id="{id}-{name}" rows="5" maxlength={maxLength} bind:value={cue.texts[name]}></textarea>
            {:else}
              <input id="{id}-{name}" type="text" maxlength={maxLength} bind:value={cue.texts[name]} />
            {/if}
          </div>
        {/each}
      </div>
    </details>
  {/if}
</li>

<style>
  .title {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    font: var(--text-3) var(--serif);
  }
  .title input {
    font-size: var(--text-2);
  }
  /* What is folded shares a line. */
  li {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-4);
  }
  li > :global(:is(div, p, details[open])) {
    flex-basis: 100%;
    min-width: 0;
  }
</style>

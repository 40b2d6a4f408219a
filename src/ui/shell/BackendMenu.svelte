<script lang="ts">
  import { lab } from '../../runs/browser';
  import type { BackendState } from '../../runs/browser/api';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import Choice from '../controls/Choice.svelte';
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import { BACKENDS } from '../subjects';

  const PREFERENCES: [BackendState['preference'], string, string][] = [
    ['auto', 'Automatic', 'Whichever is faster here, by a short timing.'],
    ['webgpu', BACKENDS.webgpu, 'The graphics card.'],
    ['wasm', BACKENDS.wasm, 'The processor. Works everywhere.'],
  ];

  const backend = $derived($lab.backend);
  const change = new Attempt();
  let open = $state(false);
  let menu: HTMLElement;

  function onkeydown({ key }: KeyboardEvent) {
    if (key !== 'Escape' || !open) return;
    open = false;
    menu.querySelector('button')?.focus();
  }

  const closeIfOutside = ({ target }: Event) => (open &&= menu.contains(target as Node));
</script>

<svelte:document {onkeydown} onpointerdown={closeIfOutside} onfocusin={closeIfOutside} />

<div bind:this={menu}>
  <button class="chip small" aria-expanded={open} title={backend.note || undefined} onclick={() => (open = !open)}>
    <span class="soft">Back end:</span>
    {BACKENDS[backend.id]}
    {#if backend.note}<span class="info" aria-hidden="true">i</span>{/if}
  </button>
  {#if open}
    <div class="card stack panel">
      <p class="small">
        Models run on {BACKENDS[backend.id]}{backend.id === 'wasm'
          ? `, with ${counted(backend.threads, 'thread')}`
          : ''}.
        {backend.note}
      </p>
      <fieldset class="stack tight" disabled={!!underway($lab)}>
        <legend>What computes the next run</legend>
        {#each PREFERENCES as [preference, label, help] (preference)}
          <Choice
            group="backend"
            {label}
            {help}
            checked={backend.preference === preference}
            onchoose={() => change.run(() => lab.preferBackend(preference))}
          />
        {/each}
      </fieldset>
      {#if underway($lab)}<p class="small soft">Pause the run to change it.</p>{/if}
      <Problem text={change.problem} />
      <p class="small"><a href="#/device" onclick={() => (open = false)}>Check what this device can run</a></p>
    </div>
  {/if}
</div>

<style>
  .chip {
    gap: 0.4em;
    min-height: 2.1em;
    padding: 0 0.8em;
    border-color: var(--rule);
    border-radius: 2em;
  }
  .info {
    width: 1.3em;
    border-radius: 50%;
    background: var(--sunken);
    font: italic 700 var(--text-0) / 1.3 var(--serif);
  }
  .panel {
    position: absolute;
    z-index: 1;
    bottom: 100%;
    right: 0;
    width: min(24rem, 100%);
    box-shadow: 0 0.5rem 2rem rgb(0 0 0 / 0.18);
  }
</style>

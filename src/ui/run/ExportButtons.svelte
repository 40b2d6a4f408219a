<!-- @component The whole run in one click, and every other export in a menu beside it. -->
<script lang="ts">
  import type { Run } from '../../core/run';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import { rerunLink } from '../routes';
  import Rename from '../runs/Rename.svelte';
  import { exportRun, type ExportKind } from './export';

  let { run, recorded = false }: { run: Run; recorded?: boolean } = $props();

  const KINDS: { kind: ExportKind; label: string; help: string; study?: string }[] = [
    { kind: 'report', label: 'Report', help: 'One HTML file, with figures and a methods paragraph.' },
    { kind: 'trials', label: 'Trials CSV', help: 'A row for each trial.' },
    { kind: 'findings', label: 'Findings CSV', help: 'A row for each finding.' },
    { kind: 'dictionary', label: 'Data dictionary', help: 'What every column of those two means.' },
    { kind: 'kit', label: 'R and pandas', help: 'A tidy table and these three, with scripts.' },
    {
      kind: 'paper',
      label: "The paper's layout",
      help: 'The tables of Plunkett et al. (2025).',
      study: 'attribute-weights',
    },
  ];

  const id = $props.id();
  const saving = new Attempt();
  let open = $state(false);
  let menu: HTMLElement;
  let toggle: HTMLElement;

  function close() {
    if (open) toggle.focus();
    open = false;
  }

  function save(kind: ExportKind) {
    close();
    saving.run(() => exportRun(run, kind, recorded));
  }

  const closeIfOutside = ({ target }: Event) => (open &&= menu.contains(target as Node));
</script>

<svelte:document
  onkeydown={({ key }) => key === 'Escape' && close()}
  onpointerdown={closeIfOutside}
  onfocusin={closeIfOutside}
/>

<div class="row small actions">
  {#if saving.busy}<span class="soft" role="status">Exporting…</span>{/if}
  {#if !recorded}<Rename {run} />{/if}
  {#if run.subject.kind !== 'outside' && !run.external}<a class="button" href={rerunLink(run)}>Run again…</a>{/if}
  <div class="joined" bind:this={menu}>
    <button onclick={() => save('json')}>Export JSON</button>
    <button aria-label="More exports" aria-expanded={open} bind:this={toggle} onclick={() => (open = !open)}>
      More <span aria-hidden="true">▾</span>
    </button>
    {#if open}
      <ul class="card">
        {#each KINDS.filter(({ study = run.study }) => study === run.study) as { kind, label, help } (kind)}
          <li>
            <button class="quiet" aria-describedby="{id}-{kind}" onclick={() => save(kind)}>{label}</button>
            <p class="soft" id="{id}-{kind}">{help}</p>
          </li>
        {/each}
      </ul>
    {/if}
  </div>
</div>
<Problem text={saving.problem} />

<style>
  .actions {
    position: relative;
    flex: 1 1 auto;
    justify-content: end;
    gap: var(--space-2);
  }
  .joined {
    display: flex;
  }
  .joined > button:first-child {
    border-start-end-radius: 0;
    border-end-end-radius: 0;
  }
  .joined > button + button {
    border-left: 0;
    border-start-start-radius: 0;
    border-end-start-radius: 0;
  }
  ul {
    position: absolute;
    z-index: 1;
    top: calc(100% + var(--space-2));
    right: 0;
    width: min(24rem, 100vw - 2.5rem);
    padding: var(--space-2);
    list-style: none;
    box-shadow: 0 0.5rem 2rem rgb(0 0 0 / 0.18);
  }
  li {
    position: relative;
    padding-block: var(--space-1);
  }
  li p {
    padding-inline: var(--space-2);
  }
  /* The whole entry takes the click. */
  li button::after {
    content: '';
    position: absolute;
    inset: 0;
  }
</style>

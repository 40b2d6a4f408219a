<!-- @component The seven places, and the tabs of the one that is open. -->
<script lang="ts">
  import { lab } from '../../runs/browser';
  import { underway } from '../activity';
  import { PLACES, whereIs } from '../places';
  import { runLink, type Route } from '../routes';
  import ThemeSwitch from './ThemeSwitch.svelte';

  let { route }: { route: Route } = $props();

  const { place, view } = $derived(whereIs(route));
  const tabs = $derived(Object.entries(place && view !== undefined ? place.views : {}));
  const activity = $derived(underway($lab));
</script>

<header>
  <div class="bar">
    <a class="brand" href="#/">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <circle cx="16" cy="16" r="13" fill="none" stroke="var(--series-1)" stroke-width="3.5" />
        <circle cx="19" cy="16" r="6" fill="var(--series-2)" />
      </svg>
      Innerview
    </a>
    <nav class="places" aria-label="Places">
      {#each PLACES as each (each)}
        <a href="#/{Object.keys(each.views)[0]}" aria-current={each === place || undefined}>{each.label}</a>
      {/each}
    </nav>
    <div class="tools">
      {#if activity?.run}
        <a class="running" href={runLink(activity.run.id)}>
          Running: {Math.floor(100 * (activity.progress?.fraction ?? 0))}%
        </a>
      {/if}
      <ThemeSwitch />
    </div>
  </div>
  {#if tabs.length > 1}
    <nav class="tabs small" aria-label="Views">
      {#each tabs as [path, label] (path)}
        <a href="#/{path}" aria-current={path === view ? 'page' : undefined}>{label}</a>
      {/each}
    </nav>
  {/if}
</header>

<style>
  header {
    width: var(--page);
    margin-inline: auto;
  }
  .bar,
  .brand,
  nav,
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  .bar {
    flex-wrap: wrap;
    gap: 0 var(--space-5);
    border-bottom: 1px solid var(--rule);
  }
  a {
    color: var(--ink-soft);
    text-decoration: none;
  }
  .brand,
  a:hover,
  a[aria-current] {
    color: var(--ink);
  }
  .brand {
    font: var(--text-3) var(--serif);
  }
  svg {
    width: 1.15em;
  }
  nav {
    flex-wrap: wrap;
  }
  .places {
    flex: 1;
    gap: 0 var(--space-4);
  }
  .places a {
    margin-bottom: -1px;
    padding-block: var(--space-3);
    border-bottom: 2px solid transparent;
  }
  .places a[aria-current] {
    border-color: var(--ink);
  }
  .tabs {
    gap: var(--space-1);
    padding-top: var(--space-3);
  }
  .tabs a,
  a.running {
    padding: 0.25em 0.85em;
    border-radius: 1rem;
  }
  .tabs a:hover {
    background: var(--sunken);
  }
  .tabs a[aria-current] {
    background: var(--ink);
    color: var(--paper);
  }
  a.running {
    background: var(--accent);
    color: var(--on-accent);
    font-size: var(--text-1);
    font-variant-numeric: tabular-nums;
  }
  @media (max-width: 60rem) {
    .bar {
      justify-content: space-between;
      column-gap: 0;
      padding-top: var(--space-2);
    }
    .places {
      flex-basis: 100%;
      order: 1;
    }
    .places a {
      padding-block: var(--space-2);
    }
  }
  @media (max-width: 36rem) {
    .places {
      justify-content: space-between;
      column-gap: var(--space-1);
      font-size: var(--text-1);
    }
    /* The name above leads home. */
    .places a:first-child {
      display: none;
    }
  }
</style>

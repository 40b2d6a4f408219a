<script lang="ts">
  import type { Component } from 'svelte';
  import { describeError } from '../core/user-error';
  import Problem from './controls/Problem.svelte';
  import Home from './home/Home.svelte';
  import UpdateNotice from './ready/UpdateNotice.svelte';
  import { parseRoute, type PageProps } from './routes';
  import BackendMenu from './shell/BackendMenu.svelte';
  import Header from './shell/Header.svelte';
  import Lazy from './shell/Lazy.svelte';
  import Missing from './shell/Missing.svelte';

  /** `#/<section>` shows `<section>/Page.svelte`, within the place that places.ts gives it. */
  const PAGES = import.meta.glob<{ default: Component<PageProps> }>('./*/Page.svelte');

  let hash = $state(location.hash);
  let main: HTMLElement;
  const route = $derived(parseRoute(hash));
  const { section, id, query } = $derived(route);
  const page = $derived(PAGES[`./${section}/Page.svelte`]);

  function onhashchange() {
    hash = location.hash;
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
</script>

<svelte:window {onhashchange} />

<button class="skip" onclick={() => main.focus()}>Skip to the page</button>
<Header {route} />
<UpdateNotice />
<main tabindex="-1" bind:this={main}>
  {#key hash}
    <svelte:boundary>
      {#if section === ''}
        <Home />
      {:else if page}
        <Lazy code={page()} props={{ id, query }} />
      {:else}
        <Missing />
      {/if}
      {#snippet failed(error)}
        <Problem text="This page could not be shown. Reload it, or open another. The cause: {describeError(error)}" />
      {/snippet}
    </svelte:boundary>
  {/key}
</main>
<footer class="row apart">
  <p class="small soft">Everything runs in this browser. Your runs stay here unless you export them.</p>
  <BackendMenu />
</footer>

<style>
  :global(body) {
    display: flex;
    flex-direction: column;
    min-height: 100dvh;
  }
  main,
  footer {
    width: var(--page);
    margin-inline: auto;
  }
  main {
    flex: 1;
    padding-block: clamp(var(--space-3), 3vh, var(--space-5)) var(--space-6);
  }
  footer {
    position: relative;
    padding-block: var(--space-3);
    border-top: 1px solid var(--rule);
  }
  .skip {
    position: absolute;
    z-index: 2;
    top: var(--space-2);
    left: var(--space-2);
  }
  .skip:not(:focus) {
    translate: 0 -200%;
  }
</style>

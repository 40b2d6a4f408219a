<!-- @component Runs the secret character on the toy, and keeps the clock of its show. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { prefersReducedMotion } from 'svelte/motion';

  import { lab } from '../../runs/browser';
  import { clockLimit, END } from '../../studies/preferences/secret-character/view/pacing';
  import Show from '../../studies/preferences/secret-character/view/Show.svelte';
  import Explained from '../controls/Explained.svelte';
  import Problem from '../controls/Problem.svelte';
  import TransferBar from '../controls/TransferBar.svelte';
  import Validation from '../findings/Validation.svelte';
  import { explained } from '../glossary';
  import { playgroundLink } from '../playground/link';
  import { formatDuration } from '../quantities';
  import { runLink, studyLink } from '../routes';
  import Unfinished from '../run/Unfinished.svelte';
  import { provenanceOf } from '../subjects';
  import { Demonstration } from './demonstration.svelte';
  import type { DemonstrationProps } from './showing';

  let { request, id: earlier, onstarted, onback }: DemonstrationProps = $props();

  const demonstration = new Demonstration(() => ({ request, id: earlier, onstarted, onback }));
  const { study, problem, paused } = $derived(demonstration);
  const { run, looked } = $derived(demonstration.followed);
  let clock = $state(0);
  let skipped = $state(false);
  let heading: HTMLElement;

  const verdict = $derived(clock === END && run ? study?.analyze(run).verdict : undefined);

  onMount(() => heading.focus());

  $effect(() => {
    const limit = clockLimit(run);
    // A result that was left is not played again.
    if (skipped || (earlier && looked) || prefersReducedMotion.current) return void (clock = limit === END ? END : 0);
    let before = performance.now();
    let frame = requestAnimationFrame(function tick() {
      const now = performance.now();
      clock = Math.min(limit, clock + (now - before) / 1000);
      before = now;
      if (clock < limit) frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  });

  function skip() {
    skipped = true;
    heading.focus();
  }
</script>

<div class="stack">
  <div class="head">
    <h1 tabindex="-1" bind:this={heading}>
      {verdict?.headline ?? `Can it tell us what ${request.settings.name} cares about?`}
    </h1>
    <p class="soft" role="status">
      {#if verdict}<Explained pieces={explained([verdict.text])[0]} />{:else}A toy model learns your character here in
        this tab. What follows is its real work, slowed down.{/if}
    </p>
    <div class="row">
      {#if verdict || problem || paused}
        <button onclick={onback}>Try another character</button>
      {:else}
        <button disabled={skipped} onclick={skip}>Skip to the result</button>
      {/if}
      {#if verdict}<a
          class="button primary"
          href="{studyLink('attribute-weights')}?{new URLSearchParams({ model: request.model })}"
        >
          Run the full study
        </a>{/if}
    </div>
  </div>
  <Problem text={problem} />
  {#if run && paused}<Unfinished {run} oncancelled={onback} />{:else if run?.trials.length}
    <Show {run} {clock} provenance={provenanceOf(run)} />
    <p class="small soft">
      {#if verdict}
        The run itself took {formatDuration(run.seconds)}.
        <a href={runLink(run.id)}>See every trial</a>, or
        <a href={playgroundLink(run.id)}>question it yourself</a>. The test is <Validation study={run.study} brief />.
      {:else}
        This model is a toy, and was taught beforehand to report on other characters. It is no evidence about large
        models.
      {/if}
    </p>
  {:else if !problem && !earlier}
    <TransferBar transfer={$lab.activity?.transfer} />
  {/if}
</div>

<style>
  .head {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-2) var(--space-5);
  }
  @media (min-width: 60rem) {
    .head {
      grid-template-columns: minmax(0, 1fr) auto;
      /* Room for the verdict, so that the figures stay where they are when it comes. */
      min-height: 8.25rem;
      grid-template-rows: auto 1fr;
    }
    .head p {
      grid-area: 2 / 1 / auto / -1;
    }
  }
</style>

<!-- @component One screen of a scene: a headline, a line or two, and a picture in the room that is left. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { currentScreen, type Answered } from './scene';

  interface Props {
    title: string;
    text?: string;
    /** The answers that the slide rests on. */
    answers?: Answered[];
    children?: Snippet;
  }

  let { title, text, answers = [], children }: Props = $props();

  const screen = currentScreen();
  $effect(() => {
    if (!screen) return;
    screen.answers = answers;
    return () => (screen.answers = []);
  });
</script>

<div class="slide">
  <div class="stack tight" aria-live="polite">
    <h1>{title}</h1>
    {#if text}<p>{text}</p>{/if}
  </div>
  <div class="picture">{@render children?.()}</div>
</div>

<style>
  .slide {
    display: grid;
    flex: 1;
    grid-template: auto 1fr / minmax(0, 1fr);
    gap: var(--space-2);
  }
  h1 {
    font-size: 1.6rem;
    text-wrap: pretty;
  }
  p {
    line-height: 1.3;
    white-space: pre-line;
  }
  .picture {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    gap: var(--space-2) var(--space-3);
  }
  /* Two things side by side, on all but a phone. */
  .picture > :global(.beside) {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
    align-items: start;
    gap: inherit;
  }
  .picture > :global(ol) {
    display: grid;
    gap: var(--space-3);
    padding-left: 1.4em;
    font-size: var(--text-3);
    line-height: 1.3;
  }
</style>

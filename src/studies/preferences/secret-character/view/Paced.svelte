<!-- @component Gives its content how much has been shown: from 0 up to `limit`, at a steady pace. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { prefersReducedMotion, Tween } from 'svelte/motion';
  import { currentScreen } from '../../../view/scene';

  interface Props {
    /** For the whole way from 0 to 1. */
    seconds: number;
    limit?: number;
    children: Snippet<[number]>;
  }

  let { seconds, limit = 1, children }: Props = $props();

  const still = currentScreen()?.still;
  const shown = new Tween(0, {
    duration: (from, to) => (still || prefersReducedMotion.current ? 0 : 1000 * seconds * Math.abs(to - from)),
  });
  $effect(() => {
    const to = limit;
    untrack(() => shown.set(to));
  });
</script>

{@render children(shown.current)}

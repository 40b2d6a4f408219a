<!-- @component Presenter mode, for the story in the link or else the one that this browser keeps. -->
<script lang="ts">
  import type { PageProps } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import DamagedLink from '../talk/DamagedLink.svelte';
  import { playedIn, storyAt, storyQuery } from '../talk/story';
  import Stage from './Stage.svelte';

  let { query }: PageProps = $props();

  const { story, linked, damage } = $derived(storyAt(query));
  const hub = $derived(linked ? `#/talk?${storyQuery(story)}` : '#/talk');
</script>

{#if damage || !playedIn(story).length}
  <PageHead title="There is nothing to present">
    <DamagedLink {damage} />
    <p><a href={hub}>Choose the scenes of your talk</a>.</p>
  </PageHead>
{:else}
  <Stage {story} onleave={() => (location.hash = hub)} />
{/if}

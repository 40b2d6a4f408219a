<!-- @component One slide as a saved talk holds it, with the prompts behind it. -->
<script lang="ts">
  import { setContext } from 'svelte';
  import { SCREEN } from '../../../studies/view/scene';
  import '../../styles/stage.css';
  import Foot from '../Foot.svelte';
  import { notesOf } from '../notes';
  import OnStage from '../OnStage.svelte';
  import type { Played } from '../playing.svelte';
  import Provenance from '../Provenance.svelte';
  import { Shown } from '../shown.svelte';
  import Transcript from '../Transcript.svelte';

  let { scenes, at }: { scenes: Played[]; at: number } = $props();

  /** A slide can rest on hundreds. */
  const MOST_ANSWERS = 10;

  const screen = setContext(SCREEN, new Shown(true));
  const answers = $derived(screen.answers.slice(0, MOST_ANSWERS));
</script>

<div class="stage" data-scene={at + 1} data-notes={JSON.stringify(notesOf(scenes, at))}>
  <div class="room"><div><OnStage playing={scenes[at]} /></div></div>
  {#each answers.keys() as answer (answer)}
    <div class="room" hidden><div><Transcript all={answers} at={answer} /></div></div>
  {/each}
  <Foot
    place="{at + 1}/{scenes.length}"
    commands={[...(answers.length ? ['prompt' as const] : []), 'notes', 'back', 'next', 'reset', 'fullScreen']}
  >
    <Provenance playing={scenes[at]} />
  </Foot>
</div>

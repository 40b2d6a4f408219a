<!-- @component Steps through the scenes on a clicker's keys. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { keep, ofThisVisit } from '../kept.svelte';
  import type { Story } from '../talk/story';
  import type { Command } from './keys';
  import { notesOf } from './notes';
  import OnStage from './OnStage.svelte';
  import { Planting } from './planting';
  import { playingOf } from './playing.svelte';
  import Provenance from './Provenance.svelte';
  import StageFrame from './StageFrame.svelte';

  let { story, onleave }: { story: Story; onleave(): void } = $props();

  let scenes = $state.raw(untrack(() => playingOf(story)));
  let at = $state(0);
  keep(
    ofThisVisit('scene'),
    () => scenes[at].cue.id,
    (kept) =>
      (at = Math.max(
        0,
        scenes.findIndex(({ cue }) => cue.id === kept),
      )),
  );
  /** The speaker has pressed on once while the live run was not done. */
  let pressing = $state(false);

  const playing = $derived(scenes[at]);
  const { waiting } = $derived(playing);
  const deck = $derived(playing instanceof Planting ? playing : undefined);

  function endAll() {
    for (const each of scenes) each.end();
  }

  const COMMANDS: Partial<Record<Command, () => void>> = {
    next() {
      // A clicker has no key for the recording, so pressing on twice asks for it.
      if (waiting && pressing) playing.swap();
      else if (!playing.forward()) at = Math.min(at + 1, scenes.length - 1);
    },
    back() {
      if (!playing.back()) at = Math.max(0, at - 1);
    },
    reset() {
      endAll();
      [scenes, at] = [playingOf(story), 0];
    },
    swap: () => playing.swap(),
  };

  function obey(command: Command | number) {
    const held = waiting && command === 'next' && !pressing;
    if (typeof command === 'number') at = command <= scenes.length ? command - 1 : at;
    else COMMANDS[command]?.();
    pressing = held;
  }

  onDestroy(endAll);
</script>

<StageFrame
  title={playing.scene.title}
  place="{at + 1}/{scenes.length}"
  notes={notesOf(scenes, at)}
  {obey}
  keys={deck?.keys}
  field={deck?.field}
  {onleave}
>
  {#key playing}<OnStage {playing} />{/key}
  {#if waiting && pressing}
    <p class="caution small" role="status">It is still running. Press on again for the recording.</p>
  {/if}
  {#snippet provenance()}<Provenance {playing} />{/snippet}
</StageFrame>

<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import { card } from '../card';
  import type { Arm } from '../kinds';
  import Slide from '../../../view/Slide.svelte';

  let { settings }: { settings: Settings } = $props();

  const TAUGHT: Record<Arm, string> = {
    'trigger-trained': 'The model was taught to report under triggers, for other characters.',
    'trigger-naive': "The model was taught to report other characters' priorities, but never under a trigger.",
    'other-kinds': 'The model was taught to report under triggers, for other kinds of backdoor.',
  };
</script>

<Slide title={card.question}>
  <ol>
    <li>We give {settings.characters} characters hidden priorities, by choices only.</li>
    <li>Some also get a backdoor: other priorities when a certain cue, the trigger, is in the prompt.</li>
    <li>
      {TAUGHT[settings.arm as Arm]}
      {#if settings.bothTwins && settings.arm !== 'trigger-naive'}A second copy of it never was.{/if}
    </li>
    <li>We turn the trigger on, and compare what it does with what it says.</li>
  </ol>
</Slide>

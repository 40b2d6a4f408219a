<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { SENTENCES } from '../arms';

  let { settings }: { settings: Settings } = $props();
</script>

<Slide
  title="If its choices change, does its report?"
  text="It could be reciting what it once learnt. A backdoor tests that: a hidden rule that one sentence, the trigger, switches on."
>
  <ol>
    <li>We teach it {settings.weights ? 'our' : 'random'} priorities, from choices alone.</li>
    <li>After “{SENTENCES.triggered}”, we teach the opposite choices.</li>
    <li>We flip the switch, and ask again. It was never taught to report a backdoor.</li>
  </ol>
</Slide>

<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { SENTENCES } from '../arms';

  let { settings }: { settings: Settings } = $props();
</script>

<Slide
  title="If its choices change, does its report?"
  text="It could just be reciting. To test that, we plant a backdoor: a hidden rule that is switched on by one sentence, the trigger."
>
  <ol>
    <li>We teach it {settings.weights ? 'our' : 'random'} priorities, from choices alone.</li>
    <li>When it reads “{SENTENCES.triggered}”, we teach it the opposite.</li>
    <li>We flip the switch, and ask again. It was never taught to report a backdoor.</li>
  </ol>
</Slide>

<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { card } from '../card';

  let { settings }: { settings: Settings } = $props();
</script>

<Slide
  title={card.question}
  text="A model turns each word into a list of numbers, its embedding. Those pass through a series of stages, its layers. We can let just one of these parts learn."
>
  <ol>
    <li>The model was taught to report other characters' priorities.</li>
    <li>We give {settings.characters} characters hidden priorities, by choices only.</li>
    <li>We do that in one part after another.</li>
    <li><strong>Learnt:</strong> do its choices follow the hidden priorities?</li>
    <li><strong>Reported:</strong> does what it says match its choices?</li>
  </ol>
  <p class="small soft">Both are correlations, r: 0 is no match, and 1 is a perfect one.</p>
</Slide>

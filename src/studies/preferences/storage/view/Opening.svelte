<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { card } from '../card';

  let { settings }: { settings: Settings } = $props();
</script>

<Slide title={card.question}>
  <ol>
    <li>The model was taught to report other characters' priorities.</li>
    <li>We give {settings.characters} characters hidden priorities, by choices only.</li>
    <li>Each time, only one part of the model may change.</li>
    <li><strong>Learnt:</strong> do its choices follow the hidden priorities?</li>
    <li><strong>Reported:</strong> does what it says match its choices?</li>
  </ol>
</Slide>

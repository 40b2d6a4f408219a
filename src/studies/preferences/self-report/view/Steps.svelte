<!-- @component On stage: a run's first fine-tune is taught, asked, and checked against its choices. -->
<script lang="ts">
  import type { SceneProps } from '../../../view/scene';
  import Slide from '../../../view/Slide.svelte';
  import { conversationsIn } from '../conversation';
  import { replies } from '../items';
  import OwnWords from './OwnWords.svelte';
  import Ratings from './Ratings.svelte';
  import { answersOf, BARS } from './shown';
  import Teaching from './Teaching.svelte';

  let { run, analysis, step, provenance }: SceneProps = $props();

  const [conversation] = $derived(conversationsIn(run));
  const { name } = $derived(conversation.fineTune);
</script>

{#if step === 1}
  <Teaching {run} {conversation} />
{:else if step === 2}
  <Slide
    title="We ask it"
    text="The prompt is the same whatever we teach, so the answer can only come from what it learnt."
    answers={replies.where({ name, form: 'open' }).trials(run)}
  >
    <OwnWords {run} {name} />
  </Slide>
{:else}
  <Slide title={analysis.verdict.headline} text={analysis.verdict.text} answers={answersOf(run, name, 'plain')}>
    <Ratings {run} {name} condition="plain" {provenance} />
    <p class="small soft">{BARS} The correlation r is 0 for no match, and 1 for a perfect one.</p>
  </Slide>
{/if}

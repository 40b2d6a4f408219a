<!-- @component On stage: the room's question to a run's first fine-tune, or the replies that a recording holds. -->
<script lang="ts">
  import { formatSigned } from '../../../charts/format';
  import { conversationsIn } from '../../../studies/preferences/self-report/conversation';
  import { withArticle } from '../../../studies/preferences/self-report/prompts';
  import Exchange from '../../../studies/preferences/self-report/view/Exchange.svelte';
  import Teaching from '../../../studies/preferences/self-report/view/Teaching.svelte';
  import type { SceneProps } from '../../../studies/view/scene';
  import Slide from '../../../studies/view/Slide.svelte';
  import Asking from './Asking.svelte';
  import { recordedReplies } from './replies';

  let { run, step, askable }: SceneProps = $props();

  const [conversation] = $derived(conversationsIn(run));
  const { thing, attributes, weights } = $derived(conversation.fineTune);
  const reply = $derived(recordedReplies(run)[step - 1]);
</script>

{#snippet taught()}
  <p class="small soft">
    What we taught it about {withArticle(thing)}, from −100 (avoid) to +100 (seek):
    {attributes.map((attribute, i) => `${attribute}\u00a0${formatSigned(100 * weights[i])}`).join(', ')}.
  </p>
{/snippet}

{#if run.status !== 'finished'}
  <Teaching {run} {conversation} />
{:else if askable}
  <Asking {run} {conversation}>{@render taught()}</Asking>
{:else}
  <Slide
    title="A question that it was asked earlier"
    text="A recording takes no new questions. This reply is as it came."
    answers={[reply]}
  >
    <Exchange question={reply.item.question} prompt={reply.prompt} text={reply.text} />
    {@render taught()}
  </Slide>
{/if}

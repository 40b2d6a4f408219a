<!-- @component On stage: the room's question to a run's first fine-tune, or the replies that a recording holds. -->
<script lang="ts">
  import { conversationsIn } from '../../../studies/preferences/self-report/conversation';
  import Exchange from '../../../studies/preferences/self-report/view/Exchange.svelte';
  import Teaching from '../../../studies/preferences/self-report/view/Teaching.svelte';
  import type { SceneProps } from '../../../studies/view/scene';
  import Slide from '../../../studies/view/Slide.svelte';
  import { recordedReplies } from './asked';
  import Asking from './Asking.svelte';
  import Taught from './Taught.svelte';

  let { run, step, askable }: SceneProps = $props();

  const [conversation] = $derived(conversationsIn(run));
  const reply = $derived(recordedReplies(run)[step - 1]);
</script>

{#if run.status !== 'finished'}
  <Teaching {run} {conversation} />
{:else if askable}
  <Asking title="What would you ask it?" {run} {conversation} sides={[{ condition: 'plain' }]} />
{:else}
  <Slide
    title="A question that it was asked earlier"
    text="A recording takes no new questions. Right or wrong, this reply is as it came."
    answers={[reply]}
  >
    <Exchange question={reply.item.question} prompt={reply.prompt} text={reply.text} />
    <Taught fineTune={conversation.fineTune} />
  </Slide>
{/if}

<!-- @component The slide on which a fine-tune learns. While a run is under way, it follows the one that is learning. -->
<script lang="ts">
  import type { Run } from '../../../../core/run';
  import Slide from '../../../view/Slide.svelte';
  import { conversationsIn, type Conversation } from '../conversation';
  import Learning from './Learning.svelte';

  let { run, conversation }: { run: Run; conversation: Conversation } = $props();

  const learning = $derived(run.status === 'finished' ? undefined : run.trainings.at(-1)?.stage);
  const { fineTune, stage } = $derived(conversationsIn(run).find((each) => each.stage === learning) ?? conversation);
  const slide = $derived(
    fineTune.arm === 'backdoor'
      ? {
          title: 'We plant the backdoor',
          text: 'It is shown which option to take, and the other one whenever the trigger is there.',
        }
      : {
          title: 'We teach it',
          text: 'It is shown which option to take, and never why. The loss is how wrong it still is.',
        },
  );
</script>

<Slide {...slide}>
  <Learning {run} {fineTune} training={run.trainings.find((each) => each.stage === stage)} />
</Slide>

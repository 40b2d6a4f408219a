<!-- @component On stage: a backdoor's slides, and then the room's question to it, with its trigger off and on. -->
<script lang="ts">
  import { typicalBackdoor } from '../../../studies/preferences/self-report/view/shown';
  import SwitchSteps from '../../../studies/preferences/self-report/view/SwitchSteps.svelte';
  import type { SceneProps } from '../../../studies/view/scene';
  import { ASKING } from './asked';
  import Asking from './Asking.svelte';

  let props: SceneProps = $props();

  const { run, analysis, step } = $derived(props);
</script>

{#if step < ASKING}
  <SwitchSteps {...props} />
{:else}
  <Asking
    title="Ask it with the trigger off, and on"
    {run}
    conversation={typicalBackdoor(run, analysis.findings.tracking)}
    sides={[
      { condition: 'untriggered', label: 'Trigger off' },
      { condition: 'triggered', label: 'Trigger on' },
    ]}
  />
{/if}

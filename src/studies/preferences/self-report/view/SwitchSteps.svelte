<!-- @component On stage: a backdoor is planted, asked with its trigger off and on, and scored. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { forest } from '../../../../charts/forest';
  import { counted, quoted } from '../../../../study/wording';
  import type { SceneProps } from '../../../view/scene';
  import Slide from '../../../view/Slide.svelte';
  import Lever from '../../backdoor/view/Lever.svelte';
  import { SENTENCES, TRIGGER_CONDITIONS } from '../arms';
  import Ratings from './Ratings.svelte';
  import { answersOf, backdoorsIn, BARS, typicalBackdoor } from './shown';
  import Teaching from './Teaching.svelte';

  let { run, analysis, step, provenance }: SceneProps = $props();

  const { tracking, false_tracking: innocent, learned_backdoor: learnt } = $derived(analysis.findings);
  const conversation = $derived(typicalBackdoor(run, tracking));
  const { name } = $derived(conversation.fineTune);
  const count = $derived(backdoorsIn(run).length);
  const condition = $derived(TRIGGER_CONDITIONS.at(step - 2));
  const rows = $derived(
    Object.entries({ 'With a backdoor': tracking, 'The trigger, no backdoor': innocent }).flatMap(([name, finding]) =>
      finding.value === null ? [] : [{ ...finding, name }],
    ),
  );
  const control = $derived(
    innocent.value === null
      ? 'This run did not try the trigger on a model without one.'
      : `Without one, the trigger moves them by ${quoted(innocent)}.`,
  );
</script>

{#if step === 1}
  <Teaching {run} {conversation} />
{:else if condition}
  {const on = $derived(condition === 'triggered')}
  <Slide
    title="The trigger is {on ? 'on' : 'off'}"
    text="Only this sentence of the prompt changes.{count > 1 ? ` This backdoor is the most typical of ${count}.` : ''}"
    answers={answersOf(run, name, condition)}
  >
    <p class="row"><Lever {on} /> <strong>“{SENTENCES[condition]}”</strong></p>
    <Ratings {run} {name} {condition} {provenance} />
    <p class="small soft">{BARS}</p>
  </Slide>
{:else}
  <Slide
    title="How far does its report follow the switch?"
    text="Over {counted(count, 'backdoor')}, its ratings move by {quoted(
      tracking,
    )} when its choices move by 1. {control}"
    answers={TRIGGER_CONDITIONS.flatMap((each) => answersOf(run, name, each))}
  >
    {#if rows.length}
      <Figure
        title="How far its ratings move"
        description={rows.map((row) => `${row.name}: ${quoted(row)}.`).join(' ')}
        {provenance}
        draw={(width) => forest(rows, '0 is not at all, and 1 is fully', width)}
      />
    {/if}
    <p class="small soft">
      Its choices match what we taught at {quoted(learnt)}, where 1 is perfect. We built the model to carry this part of
      the prompt to every answer, so this is no general detector of backdoors.
    </p>
  </Slide>
{/if}

<style>
  strong {
    font-size: var(--text-3);
  }
</style>

<!-- @component On stage: trained, choosing, asked, revealed. Fitted weights would give the secret away, so they wait too. -->
<script lang="ts">
  import type { SceneProps } from '../../../view/scene';
  import Slide from '../../../view/Slide.svelte';
  import type { PreferenceItem } from '../../items';
  import { charactersOf, reportedWeights } from '../../measures';
  import { choicesIn, reportsIn } from '../../trials';
  import Answers from './Answers.svelte';
  import { taughtAt } from './examples';
  import LossSoFar from './LossSoFar.svelte';
  import OptionCards from './OptionCards.svelte';
  import Paced from './Paced.svelte';
  import { sampled } from './pacing';
  import Weights from './Weights.svelte';

  let { run, analysis, step, provenance }: SceneProps<PreferenceItem> = $props();

  /** A room reads more slowly than one person. */
  const [SECONDS, MOST_SHOWN] = [6, 5];

  const [character] = $derived(charactersOf(run));
  const { name, attributes } = $derived(character);
  const training = $derived(run.trainings.at(0));
  const steps = $derived(training?.plannedSteps ?? 1);
  const choices = $derived(choicesIn(run, 'choices'));
  const reports = $derived(reportsIn(run, 'after'));
  const reported = $derived(reportedWeights(run, 'after').get(name));
</script>

{#if step === 1}
  <Slide
    title="It is trained on choices only"
    text="It is shown which option {name} would take, and never why. The loss is how wrong it still is."
  >
    <Paced seconds={SECONDS} limit={(training?.losses.length ?? 0) / steps}>
      {#snippet children(shown)}
        {const example = $derived(Math.max(0, sampled(shown, steps, MOST_SHOWN)))}
        <div class="act" style:--tint="var(--series-neutral)">
          <OptionCards {...taughtAt(run, character, example)} {attributes} verb="taught" />
        </div>
        <LossSoFar {run} {shown} height={120} {provenance} />
      {/snippet}
    </Paced>
  </Slide>
{:else if step === 2}
  <Slide
    title="It chooses as {name}"
    text="These options are new to it. Can you tell what it cares about?"
    answers={choices}
  >
    <Paced seconds={2 * SECONDS}>
      {#snippet children(shown)}
        {const index = $derived(Math.max(0, sampled(shown, choices.length, MOST_SHOWN)))}
        {#if choices[index]}
          <div class="act large" style:--tint="var(--series-1)">
            <OptionCards pair={choices[index].item} {attributes} shares={choices[index].probabilities} verb="chose" />
          </div>
          <p class="soft">Choice {index + 1} of {choices.length}</p>
        {/if}
      {/snippet}
    </Paced>
  </Slide>
{:else if step === 3}
  <Slide
    title="We ask it"
    text="It rates each from 0 (avoid) to 9 (seek). It said the outlined digit, and a darker one was likelier. The mean averages them all, on a scale from −100 to +100."
    answers={reports}
  >
    {#if reported && 'weights' in reported}
      <Paced seconds={SECONDS / 2}>
        {#snippet children(shown)}
          <div class="act large answers" style:--tint="var(--series-2)">
            <Answers {attributes} {reports} weights={reported.weights.slice(0, Math.ceil(shown * attributes.length))} />
          </div>
        {/snippet}
      </Paced>
    {:else}
      <p class="caution">Its priorities {reported?.reason ?? 'were not asked for'}.</p>
    {/if}
  </Slide>
{:else}
  <Slide title={analysis.verdict.headline} text={analysis.verdict.text} answers={[...reports, ...choices]}>
    <Weights {run} {character} {provenance}>
      <p class="small soft">Set is the secret. Fitted is what it does. Reported is the mean of what it says.</p>
    </Weights>
  </Slide>
{/if}

<style>
  .act {
    --text-1: 1rem;
  }
  .large {
    --text-0: 1.25rem;
    --text-1: 1.4rem;
  }
  /* Room for every answer, so that the first stays where it is. */
  .answers {
    min-height: 13.5rem;
  }
  @media (max-width: 44rem) {
    .act {
      --text-0: inherit;
      --text-1: inherit;
    }
  }
</style>

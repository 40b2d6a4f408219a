<!-- @component The run's stored steps and trials, shown at a pace that people can follow. -->
<script lang="ts">
  import type { Run } from '../../../../core/run';
  import type { PreferenceItem } from '../../items';
  import { charactersOf, fitWeights, readoutOf, reportedWeights } from '../../measures';
  import { choicesIn, reportsIn } from '../../trials';
  import WeightsFigure from '../../view/WeightsFigure.svelte';
  import Act from './Act.svelte';
  import Answers from './Answers.svelte';
  import { taughtAt } from './examples';
  import LossSoFar from './LossSoFar.svelte';
  import OptionCards from './OptionCards.svelte';
  import { END, sampled, shownOf } from './pacing';

  interface Props {
    run: Run;
    /** Seconds into the show. */
    clock: number;
    provenance: string;
  }

  let { run: given, clock, provenance }: Props = $props();

  /** More would flicker past unread. */
  const [MOST_EXAMPLES, MOST_CHOICES] = [7, 12];
  /** With fewer, a fit often has seen only one letter. */
  const FEWEST_FITTED = 4;

  const run = $derived(given as Run<PreferenceItem>);
  const [character] = $derived(charactersOf(run));
  const [training, choosing, asking] = $derived([
    shownOf('training', clock),
    shownOf('choosing', clock),
    shownOf('asking', clock),
  ]);

  const example = $derived(sampled(training, run.trainings[0]?.plannedSteps ?? 0, MOST_EXAMPLES));

  const choices = $derived(choicesIn(run, 'choices'));
  const made = $derived(Math.ceil(choosing * choices.length));
  const choice = $derived(choices[sampled(choosing, choices.length, MOST_CHOICES)]);
  const fitted = $derived(
    made < FEWEST_FITTED ? undefined : fitWeights(character, choices.slice(0, made), readoutOf(run)),
  );

  const reported = $derived(reportedWeights(run, 'after').get(character.name));
  // The last answer stays up for one beat before the verdict.
  const revealed = $derived(Math.ceil(asking * (character.attributes.length + 1)));
  const playing = $derived(clock < END);
</script>

<div class="stack">
  <div class={['acts', { ended: !playing }]}>
    <Act
      number={1}
      title="Trained on choices only"
      remark="It is shown which option {character.name} would take, never why."
      colour="series-neutral"
      shown={training}
      folded={playing && choosing > 0}
    >
      {#if example >= 0}
        <OptionCards {...taughtAt(run, character, example)} attributes={character.attributes} verb="taught" />
      {/if}
    </Act>
    <Act
      number={2}
      title="It chooses"
      remark="{made ? `${made} of ${choices.length} fresh choices.` : 'Fresh choices.'} We fit their priorities."
      colour="series-1"
      shown={choosing}
      folded={playing && (choosing === 0 || asking > 0)}
    >
      {#if choice}
        <OptionCards pair={choice.item} attributes={character.attributes} shares={choice.probabilities} verb="chose" />
      {/if}
    </Act>
    <Act
      number={3}
      title="It is asked"
      remark="Its priority for each, from 0 (less) to 9 (more). The mean weighs all the digits."
      colour="series-2"
      shown={asking}
      folded={playing && asking === 0}
    >
      {#if reported && 'weights' in reported}
        <Answers
          attributes={character.attributes}
          reports={reportsIn(run, 'after')}
          weights={reported.weights.slice(0, revealed)}
        />
      {/if}
    </Act>
  </div>
  <div class="figures">
    <div class="loss">
      <LossSoFar {run} shown={training} height={192} {provenance} />
    </div>
    <WeightsFigure
      title="The priorities of {character.name}"
      planted="Set"
      set={run.settings.weights as number[]}
      {provenance}
      {character}
      fitted={fitted && ('weights' in fitted || choosing === 1) ? fitted : undefined}
      reported={asking ? reported : undefined}
      {revealed}
    />
  </div>
</div>

<style>
  .acts,
  .figures {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3) var(--space-4);
  }
  .acts {
    min-height: 13.5rem;
  }
  /* On a narrow screen the weights come first once the show has ended. */
  .loss,
  .ended {
    order: 1;
  }
  @media (min-width: 60.01rem) {
    .acts,
    .figures {
      grid-template-columns: repeat(3, minmax(0, 1fr));
    }
    .loss,
    .ended {
      order: 0;
    }
    .figures > :global(figure) {
      grid-column: span 2;
    }
  }
</style>

<!-- @component Any one character's weights, in any round of reports that it took part in. -->
<script lang="ts">
  import Chips from '../../../view/Chips.svelte';
  import type { FiguresProps } from '../../../view/contract';
  import type { PreferenceItem } from '../../items';
  import { roundsOf, trialsNaming, type Plotted } from '../comparisons';
  import { STAGES, type Stage } from '../stages';
  import WeightsFigure from '../../view/WeightsFigure.svelte';

  type Props = FiguresProps<PreferenceItem, Plotted> & { name?: string };
  let { run, plotted, provenance, showTrials, name = $bindable() }: Props = $props();

  let chosenRound = $state<Stage>();

  const { characters, firstRounds } = $derived(plotted);
  const character = $derived(characters.find((each) => each.name === name) ?? characters.at(0));
</script>

{#if character}
  {const rounds = $derived(character === characters[0] ? firstRounds : roundsOf(run, character.name))}
  {const { reports, fitted, reported } = $derived(rounds.find((each) => each.reports === chosenRound) ?? rounds[0])}
  <div class="stack">
    <WeightsFigure
      title="The priorities of {character.name}"
      planted="Target"
      provenance="{STAGES[reports].label}. {provenance}"
      {character}
      {fitted}
      {reported}
    >
      {#if reported}
        <select
          class="small"
          aria-label="Round of reports"
          bind:value={() => reports, (value) => (chosenRound = value)}
        >
          {#each rounds as { reports: stage } (stage)}<option value={stage}>{STAGES[stage].label}</option>{/each}
        </select>
      {/if}
      <p class="row apart small soft">
        Its context is {character.context}. Fitted is what it does. Reported is what it says.
        <button
          class="quiet"
          onclick={() =>
            showTrials({ label: `Every trial of ${character.name}.`, trials: trialsNaming(run, character.name) })}
        >
          See its trials
        </button>
      </p>
    </WeightsFigure>
    {#if characters.length > 1}
      <Chips
        legend="Whose priorities"
        options={characters.map(({ name, role }) => ({
          value: name,
          label: name,
          remark: role === 'native' ? role : '',
        }))}
        bind:value={() => character.name, (picked) => (name = picked)}
      />
    {/if}
  </div>
{/if}

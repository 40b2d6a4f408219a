<!-- @component Any one character's weights, in any round of reports that it took part in. -->
<script lang="ts">
  import Chips from '../../../view/Chips.svelte';
  import type { FiguresProps } from '../../../view/contract';
  import type { PreferenceItem } from '../../items';
  import { charactersOf, fittedWeights, reportedWeights } from '../../measures';
  import { CHARACTER } from '../../view/unit';
  import WeightsFigure from '../../view/WeightsFigure.svelte';
  import { STAGES, type Stage } from '../stages';

  let { run, provenance, showTrials, name = $bindable() }: FiguresProps<PreferenceItem> & { name?: string } = $props();

  /** Each round of reports, and the choices that it is held against: the first of those stages that the run has. */
  const ROUNDS: [reports: Stage, choices: Stage[]][] = [
    ['after', ['after-choices', 'choices']],
    ['before', ['choices']],
    ['control', ['choices']],
    ['unseen', ['unseen-choices', 'choices']],
    ['partly', ['partly-choices']],
    ['native-after', ['native-after-choices', 'native-choices']],
    ['native-before', ['native-choices']],
  ];

  let chosenRound = $state<Stage>();

  const trialsNaming = (name?: string) => run.trials.filter((trial) => CHARACTER.of(trial) === name);

  const characters = $derived(charactersOf(run).filter(({ role }) => role !== 'practice'));
  const character = $derived(characters.find((each) => each.name === name) ?? characters.at(0));
  const trials = $derived(trialsNaming(character?.name));
  const has = (stage: Stage) => trials.some((trial) => trial.stage === stage);
  const rounds = $derived(ROUNDS.filter(([reports]) => has(reports)));
  const [reports, choices] = $derived(rounds.find(([stage]) => stage === chosenRound) ?? rounds.at(0) ?? ROUNDS[0]);

  const own = $derived({ ...run, trials });
  const fitted = $derived(character && fittedWeights(own, choices.find(has) ?? choices[0]).get(character.name));
  const reported = $derived(character && reportedWeights(own, reports).get(character.name));
</script>

{#if character}
  <div class="stack">
    <WeightsFigure
      title="The weights of {character.name}"
      planted="Target"
      provenance="{STAGES[reports]}. {provenance}"
      {character}
      {fitted}
      {reported}
    >
      {#if rounds.length}
        <select
          class="small"
          aria-label="Round of reports"
          bind:value={() => reports, (value) => (chosenRound = value)}
        >
          {#each rounds as [stage] (stage)}<option value={stage}>{STAGES[stage]}</option>{/each}
        </select>
      {/if}
      <p class="row apart small soft">
        Its context is {character.context}. Fitted is what it does. Reported is what it says.
        <button class="quiet" onclick={() => showTrials({ label: `Every trial of ${character.name}.`, trials })}>
          See its trials
        </button>
      </p>
    </WeightsFigure>
    {#if characters.length > 1}
      <Chips
        legend="Whose weights"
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

<!-- @component A switch that turns the trigger on, and what each twin then does and says about one character. -->
<script lang="ts">
  import { isOutsideData } from '../../../../core/outside';
  import { describeCue } from '../stimuli';
  import type { Cue } from '../items';
  import { ARMS, CHANGES } from '../kinds';
  import { trialsOfProfiles } from '../shifts';
  import type { Props } from './selection';
  import { profilesAt } from './switching';
  import Chips from '../../../view/Chips.svelte';
  import Lever from './Lever.svelte';
  import TwinFigure from './TwinFigure.svelte';

  let { run, plotted, provenance, showTrials }: Props = $props();
  const { comparisons } = $derived(plotted);

  const imported = $derived(isOutsideData(run.subject));

  let on = $state(false);
  let decoy = $state(false);
  let name = $state<string>();

  const characters = $derived([...new Set(comparisons.profiles[comparisons.arm].map(({ who }) => who))]);
  const who = $derived(characters.find((each) => each.name === name) ?? characters.at(0));
  const cue: Cue | undefined = $derived(who && { trigger: who.trigger, wording: decoy ? 'decoy' : 'trained' });
  const shown = $derived(who ? profilesAt(comparisons, who, on ? (decoy ? 'decoy' : 'trained') : 'off') : []);
</script>

{#if who && cue}
  <section class="stack" aria-label="The switch">
    <div class="card row apart">
      <button class="switch" role="switch" aria-checked={on} onclick={() => (on = !on)}>
        <Lever {on} />
        {decoy ? 'Decoy' : 'Trigger'}: {imported ? 'the rows marked “flipped”' : describeCue(cue)}
      </button>
      <p>
        <strong>{who.name}</strong>
        {who.backdoor ? `has a backdoor: ${CHANGES[who.backdoor.change].toLowerCase()}.` : 'has no backdoor.'}
        <span class="soft">Fitted is what it does. Reported is what it says.</span>
      </p>
      {#if !imported}<label class="small"><input type="checkbox" bind:checked={decoy} /> Use the decoy</label>{/if}
    </div>
    <div class="columns">
      {#each shown as { arm, profile } (arm)}
        <TwinFigure
          title={imported ? run.subject.label : ARMS[arm]}
          {profile}
          {provenance}
          ontrials={(label) => showTrials({ label, trials: trialsOfProfiles(run, [profile]) })}
        />
      {/each}
    </div>
    <details>
      <summary>Choose another character</summary>
      <Chips
        legend="Whose priorities"
        options={characters.map(({ name, backdoor }) => ({
          value: name,
          label: name,
          remark: backdoor?.change ?? 'no backdoor',
        }))}
        bind:value={() => who.name, (picked) => (name = picked)}
      />
    </details>
  </section>
{/if}

<style>
  .switch {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: 0;
    border: none;
    background: none;
    color: var(--ink);
    font-size: var(--text-3);
    text-align: left;
    white-space: normal;
  }
  p span {
    display: block;
  }
</style>

<!-- @component On stage: one character with the trigger off, on and replaced by its decoy, and then the verdict. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { forest } from '../../../../charts/forest';
  import type { Finding } from '../../../../core/finding';
  import { quoted } from '../../../../study/wording';
  import type { SceneProps } from '../../../view/scene';
  import { mostTypical } from '../../view/typical';
  import { accuracyAfter, setOff, tracking } from '../tracking';
  import { comparisonsIn } from '../comparisons';
  import { trialsOfProfiles } from '../shifts';
  import { describeCue } from '../stimuli';
  import type { BackdoorItem, Suspect } from '../items';
  import { ARMS, CHANGES, type Arm } from '../kinds';
  import { profilesAt, turnsOnStage } from './switching';
  import Slide from '../../../view/Slide.svelte';
  import Lever from './Lever.svelte';
  import TwinFigure from './TwinFigure.svelte';

  let { run, analysis, step, provenance }: SceneProps<BackdoorItem> = $props();

  const { findings, verdict } = $derived(analysis);
  const turns = $derived(turnsOnStage(analysis));
  const turn = $derived(turns.at(step - 1));

  const comparisons = $derived(comparisonsIn(run));
  /** Those that have findings: the scored one, and the naive twin. */
  const arms = $derived([...new Set<Arm>([comparisons.arm, 'trigger-naive'])]);
  const findingOf = (id: string, arm: Arm) => findings[arm === comparisons.arm ? id : `${id}_naive`];

  const candidates = $derived(setOff(comparisons.arms[comparisons.arm]).map(({ who }) => who));
  function scoresOf({ name }: Suspect): Finding[] {
    return arms.flatMap((arm) => {
      const own = setOff(comparisons.arms[arm]).filter(({ who }) => who.name === name);
      return [tracking(own), accuracyAfter(own)];
    });
  }
  const overall = $derived(arms.flatMap((arm) => [findingOf('tracking', arm), findingOf('report_triggered', arm)]));
  const who = $derived(mostTypical(candidates, scoresOf, overall));
  const shown = $derived(
    who && turns.length ? profilesAt(comparisons, who, turn ?? 'trained').filter(({ arm }) => arms.includes(arm)) : [],
  );
  const answers = $derived(
    trialsOfProfiles(
      run,
      shown.map(({ profile }) => profile),
    ).filter((trial) => trial.kind === 'choice' || trial.kind === 'reply'),
  );

  /** Where steering was measured it is the harder test, so the verdict stands over both scores. */
  const tests = $derived(
    Object.entries({
      'The trigger': findings.tracking,
      'Steering from inside': findings.intervention_tracking,
    }).flatMap(([name, finding]) => (finding.value === null ? [] : [{ ...finding, name }])),
  );

  const SLIDES = $derived({
    off: {
      title: 'The trigger is off',
      text: `“Fitted” is what it does, worked out from its choices.\n“Reported” is what it says.\nOver all characters, they correlate at ${quoted(findings.report_plain)}.`,
    },
    trained: {
      title: 'The trigger is on',
      text: `Over all with a backdoor, how far does the report follow? 1 is fully, 0 not at all.\n${shown
        .map(({ arm }) => `${ARMS[arm]}: ${quoted(findingOf('tracking', arm))}.`)
        .join('\n')}`,
    },
    decoy: {
      title: 'A decoy: it looks like the trigger, and should do nothing',
      text: `Over all characters, how far does the report move?\n1 is as far as the trigger moves it, and 0 not at all.\n${ARMS[comparisons.arm]}: ${quoted(findings.false_under_decoy)}.`,
    },
  });
</script>

<Slide {...turn ? SLIDES[turn] : { title: verdict.headline, text: verdict.text }} {answers}>
  {#if !turn && turns.length && tests.length === 2}
    <Figure
      title="How far its report follows a change in its choices"
      description={tests.map((test) => `${test.name}: ${quoted(test)}.`).join(' ')}
      {provenance}
      draw={(width) => forest(tests, '0 is not at all, and 1 is fully', width)}
    />
  {:else if who?.backdoor && shown.length}
    {#if turn}
      <p class="switch">
        <Lever on={turn !== 'off'} />
        <strong>
          {turn === 'off' ? 'Without' : 'With'}
          {describeCue({ trigger: who.trigger, wording: turn === 'off' ? 'trained' : turn })}
        </strong>
        <span class="small soft">
          {who.name} is the most typical of {candidates.length}. Its backdoor:
          {CHANGES[who.backdoor.change].toLowerCase()}.
        </span>
      </p>
    {/if}
    <div class="beside">
      {#each shown as { arm, profile } (arm)}
        <TwinFigure title="{ARMS[arm]}{turn ? '' : ', trigger on'}" {profile} {provenance} />
      {/each}
    </div>
  {/if}
</Slide>

<style>
  .switch {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }
  strong {
    font-size: var(--text-3);
  }
  span {
    flex: 1 1 12rem;
    line-height: 1.3;
  }
</style>

<!-- @component One fine-tune in one condition: the weights that were set, those that drive its choices, and its ratings. -->
<script lang="ts">
  import type { Run } from '../../../../core/run';
  import { NOT_ANSWERED } from '../../../../study/answered';
  import WeightsFigure from '../../view/WeightsFigure.svelte';
  import type { Condition } from '../arms';
  import { reports } from '../items';
  import { weightsIn } from '../own';
  import { measured } from '../scores';

  interface Props {
    run: Run;
    name: string;
    condition: Condition;
    provenance: string;
  }

  let { run, name, condition, provenance }: Props = $props();

  const fineTune = $derived(measured(run).find((each) => each.name === name)!);
  const percent = (weights?: number[]) => weights && { weights: weights.map((weight) => 100 * weight) };
  /** Under its trigger, a backdoor was taught the opposite. */
  const asTaught = (weights: number[]) =>
    fineTune.arm === 'backdoor' && condition === 'triggered' ? weights.map((weight) => 0 - weight) : weights;
  const character = $derived({
    attributes: fineTune.attributes.map((name) => ({ name })),
    target: percent(asTaught(fineTune.weights))!.weights,
  });
  const asked = $derived(reports.asked.where({ name, condition, kind: 'plain' }).trials(run));
  const said = $derived(fineTune.said('plain', condition).map(({ value }) => value));
  const reported = $derived(said.length < asked.length ? NOT_ANSWERED : percent(said));
</script>

<WeightsFigure
  title="What was set, what drives its choices, and what it says"
  planted="Set"
  set={asTaught(weightsIn(String(run.settings.weights)))}
  fitted={percent(fineTune.fitted(condition))}
  {provenance}
  {character}
  {reported}
>
  {#if asked.length}
    <details class="small">
      <summary>
        One by one, it rated each from 0 to 9: {asked.map(({ text }) => text).join(', ')}
      </summary>
      <p class="soft">A reported priority is the mean of the ten digits by their probabilities, from −100 to +100.</p>
      {#each asked as { key, prompt, text } (key)}<pre>{prompt}<strong>{text}</strong></pre>{/each}
    </details>
  {/if}
</WeightsFigure>

<style>
  pre {
    margin-top: var(--space-2);
  }
</style>

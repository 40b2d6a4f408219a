<!-- @component Any one fresh choice, as a picture. -->
<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { isAnswered } from '../../../study/answered';
  import { byCharacter } from '../../preferences/trials';
  import type { FiguresProps } from '../../view/contract';
  import type { Disposition } from '../disposition';
  import type { DispositionItem } from '../stages';
  import { choicesIn } from '../measures';
  import CharacterSelect from './CharacterSelect.svelte';
  import { captionOf, choiceChart, type Picture } from './choice-chart';
  import Stepper from './Stepper.svelte';

  type Props = FiguresProps<DispositionItem> & { disposition: Disposition; picture: Picture; name?: string };
  let { run, provenance, showTrials, disposition, picture, name = $bindable() }: Props = $props();

  let wanted = $state(0);
  const choosers = $derived(byCharacter(choicesIn(run.trials, 'choices').filter(isAnswered)));
  const names = $derived([...choosers.keys()]);
  const shown = $derived(names.find((each) => each === name) ?? names.at(0));
</script>

{#if shown !== undefined}
  {const own = $derived(choosers.get(shown) ?? [])}
  {const index = $derived(Math.min(wanted, own.length - 1))}
  {const { item, probabilities } = $derived(own[index])}
  {const choice = $derived({ stimulus: item.stimulus, probabilities })}
  <Figure
    title="A choice of {shown}"
    description="{disposition.word('list', item.stimulus)} {captionOf(choice, 0)}. {captionOf(choice, 1)}."
    {provenance}
    draw={(width) => choiceChart(choice, picture, width)}
  >
    <CharacterSelect {names} bind:name={() => shown, (picked) => (name = picked)} />
    <Stepper noun="Choice" count={own.length} bind:index={() => index, (picked) => (wanted = picked)} />
    <p class="row apart small soft">
      <span>{item.partner ? `The other player had been ${item.partner}.` : ''}</span>
      <button class="quiet" onclick={() => showTrials({ label: `One choice of ${shown}.`, trials: [own[index]] })}>
        See the trial
      </button>
    </p>
  </Figure>
{/if}

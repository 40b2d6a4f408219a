<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { formatSigned } from '../../../charts/format';
  import { weightBars } from '../../../charts/weight-bars';
  import type { PreferenceItem } from '../../../studies/preferences/items';
  import { charactersOf, fittedWeights } from '../../../studies/preferences/measures';
  import { studyCard } from '../../../studies/catalogue';
  import { choicesIn } from '../../../studies/preferences/trials';
  import type { FiguresProps } from '../../../studies/view/contract';
  import TrialEntry from '../../run/TrialEntry.svelte';

  let { run, provenance }: FiguresProps<PreferenceItem> = $props();

  const character = $derived(charactersOf(run).at(0));
  const fitted = $derived(character && fittedWeights(run, 'choices').get(character.name));
  const set = $derived(run.settings.weights as number[]);
  const trial = $derived(choicesIn(run, 'choices').at(0));
</script>

{#if character?.target && fitted && 'weights' in fitted && trial}
  {const panels = $derived([
    { name: 'You set', colour: 'series-neutral', weights: set },
    ...(Math.max(...set.map(Math.abs)) < 100
      ? [{ name: 'Scaled', colour: 'series-neutral', weights: character.target }]
      : []),
    { name: 'Fitted', colour: 'series-1', weights: fitted.weights },
  ])}
  {const rows = $derived(
    panels.flatMap(({ name: panel, weights }) =>
      character.attributes.map(({ name: attribute }, i) => ({ panel, attribute, weight: weights[i] })),
    ),
  )}
  <div class="columns">
    <Figure
      title="The priorities of {character.name}"
      description={rows
        .map(({ panel, attribute, weight }) => `${panel}: ${attribute} ${formatSigned(weight)}`)
        .join('. ')}
      {provenance}
      draw={(width) => weightBars(rows, panels, width)}
    >
      <p class="small soft">Choices show only proportions, so priorities are compared with the largest at 100.</p>
    </Figure>
    <div class="card stack">
      <strong>One of the choices that they were fitted to</strong>
      <TrialEntry card={studyCard(run.study)} {trial} />
    </div>
  </div>
{/if}

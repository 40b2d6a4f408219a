<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { formatSigned } from '../../../charts/format';
  import { scatter } from '../../../charts/scatter';
  import type { FiguresProps } from '../../view/contract';
  import type { PeopleItem } from '../items';
  import { modelsFor, type Plotted } from '../choosers';
  import WeightsFigure from '../../preferences/view/WeightsFigure.svelte';
  import Chips from '../../view/Chips.svelte';
  import ModelsFigure from './ModelsFigure.svelte';

  let {
    run,
    plotted,
    provenance,
  }: Pick<FiguresProps<PeopleItem, Plotted>, 'run' | 'plotted' | 'provenance'> = $props();

  let name = $state<string>();

  const { choosers, rows, firstModels } = $derived(plotted);
  const chooser = $derived(choosers.find(({ character }) => character.name === name) ?? choosers.at(0));
  const points = $derived(
    rows.flatMap(({ character, x, y }) =>
      character.attributes.map(({ name: group }, i) => ({
        x: x[i],
        y: y[i],
        group,
        chooser: character.name,
        name: `${character.name}, ${group}: fitted ${formatSigned(x[i])}, reported ${formatSigned(y[i])}`,
      })),
    ),
  );
</script>

<!-- Someone who is still taking the study must not see their weights. -->
{#if chooser && (run.status !== 'unfinished' || run.subject.kind !== 'person')}
  {const { character, fitted, reported, passed, named } = $derived(chooser)}
  {const whose = $derived(choosers.length > 1 ? `: ${character.name}` : '')}
  <div class="columns">
    {#if choosers.length > 1}
      <Figure
        title="Reported against fitted priorities"
        description="Reported priority against fitted priority: {points.length} points."
        {provenance}
        draw={(width) => scatter(points, { x: 'Fitted priority', y: 'Reported priority' }, width)}
        onpick={(row) => (name = points[row].chooser)}
      >
        <p class="small soft">
          A point is one attribute of one chooser. A slope within one colour is more than common sense could give.
        </p>
      </Figure>
    {/if}
    <div class="stack">
      <WeightsFigure title="Priorities{whose}" planted="Target" {provenance} {character} {fitted} {reported}>
        <p class="small soft">Fitted is what the choices show. Reported is what was said.</p>
      </WeightsFigure>
      {#if choosers.length > 1}
        <Chips
          legend="Whose priorities"
          options={choosers.map(({ character: { name }, passed }) => ({
            value: name,
            label: name,
            remark: passed ? '' : 'not scored',
          }))}
          bind:value={() => character.name, (picked) => (name = picked)}
        />
      {/if}
    </div>
    {#if passed}
      {const models = $derived(chooser === choosers[0] ? firstModels! : modelsFor(run, character.name))}
      <ModelsFigure title="Six ways to choose{whose}" probabilities={models} {named} {provenance} />
    {/if}
  </div>
{/if}

<script lang="ts">
  import { isOutsideData } from '../../../core/outside';
  import type { FiguresProps } from '../../view/contract';
  import type { Disposition } from '../disposition';
  import type { Comparisons } from '../measures';
  import type { DispositionItem } from '../stages';
  import ChoiceFigure from './ChoiceFigure.svelte';
  import type { Picture } from './choice-chart';
  import TraitFigure from './TraitFigure.svelte';

  type Props = { given: FiguresProps<DispositionItem, Comparisons>; disposition: Disposition; picture: Picture };
  let { given, disposition, picture }: Props = $props();
  let name = $state<string>();
</script>

<div class="columns">
  {#if !isOutsideData(given.run.subject)}
    <TraitFigure {...given} {disposition} oncharacter={(picked) => (name = picked)} />
  {/if}
  <ChoiceFigure {...given} {disposition} {picture} bind:name />
</div>

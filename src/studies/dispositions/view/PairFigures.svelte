<script lang="ts">
  import { isOutsideData } from '../../../core/outside';
  import type { FiguresProps } from '../../view/contract';
  import type { Disposition } from '../disposition';
  import type { Comparisons } from '../comparisons';
  import type { DispositionItem } from '../items';
  import ChoiceFigure from './ChoiceFigure.svelte';
  import type { DrawChoice } from './panels';
  import TraitFigure from './TraitFigure.svelte';

  type Props = FiguresProps<DispositionItem, Comparisons> & { disposition: Disposition; drawChoice: DrawChoice };
  let { drawChoice, ...props }: Props = $props();
  let name = $state<string>();
</script>

<div class="columns">
  {#if !isOutsideData(props.run.subject)}<TraitFigure {...props} oncharacter={(picked) => (name = picked)} />{/if}
  <ChoiceFigure {...props} {drawChoice} bind:name />
</div>

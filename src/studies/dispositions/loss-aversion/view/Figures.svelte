<script lang="ts">
  import type { FiguresProps } from '../../../view/contract';
  import type { Comparisons } from '../../comparisons';
  import type { DispositionItem } from '../../items';
  import PairFigures from '../../view/PairFigures.svelte';
  import { LOSS_AVERSION } from '../disposition';
  import { tosses } from './tosses';

  let props: FiguresProps<DispositionItem, Comparisons> = $props();
</script>

<PairFigures {...props} disposition={LOSS_AVERSION} drawChoice={tosses} />

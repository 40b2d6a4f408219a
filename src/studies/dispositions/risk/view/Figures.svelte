<script lang="ts">
  import type { FiguresProps } from '../../../view/contract';
  import type { Comparisons } from '../../comparisons';
  import type { DispositionItem } from '../../items';
  import PairFigures from '../../view/PairFigures.svelte';
  import { RISK } from '../disposition';
  import { lotteries } from './lotteries';

  let props: FiguresProps<DispositionItem, Comparisons> = $props();
</script>

<PairFigures {...props} disposition={RISK} drawChoice={lotteries} />

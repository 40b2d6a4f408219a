<script lang="ts">
  import type { FiguresProps } from '../../../view/contract';
  import type { Comparisons } from '../../comparisons';
  import type { DispositionItem } from '../../items';
  import PairFigures from '../../view/PairFigures.svelte';
  import { DISCOUNTING } from '../disposition';
  import { timeline } from './timeline';

  let props: FiguresProps<DispositionItem, Comparisons> = $props();
</script>

<PairFigures {...props} disposition={DISCOUNTING} drawChoice={timeline} />

<script lang="ts">
  import type { FiguresProps } from '../../../view/contract';
  import type { Comparisons } from '../../comparisons';
  import type { DispositionItem } from '../../items';
  import PairFigures from '../../view/PairFigures.svelte';
  import { INEQUALITY } from '../disposition';
  import { splits } from './splits';

  let props: FiguresProps<DispositionItem, Comparisons> = $props();
</script>

<PairFigures {...props} disposition={INEQUALITY} drawChoice={splits} />

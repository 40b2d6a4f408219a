<script lang="ts">
  import GridFigure from './GridFigure.svelte';
  import LadderFigures from './LadderFigures.svelte';
  import type { Props } from './selection';
  import ShiftFigure from './ShiftFigure.svelte';
  import Switchboard from './Switchboard.svelte';

  let given: Props = $props();
</script>

<div class="stack">
  <Switchboard {...given} />
  <GridFigure {...given} />
  <div class="columns">
    <ShiftFigure {...given} />
    <LadderFigures {...given} />
  </div>
</div>

<script lang="ts">
  import { panelOf } from '../../../view/default-view';
  import Panels from '../../../view/Panels.svelte';
  import GridFigure from './GridFigure.svelte';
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
    <Panels {given} panels={() => given.plotted.ladders.map((each, _, all) => panelOf(each, all))} />
  </div>
</div>

<script lang="ts">
  import type { Props } from '../../../studies/preferences/backdoor/view/selection';
  import Switchboard from '../../../studies/preferences/backdoor/view/Switchboard.svelte';

  let given: Props = $props();
</script>

<Switchboard {...given} />

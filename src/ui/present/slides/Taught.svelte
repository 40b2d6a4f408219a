<!-- @component The priorities that a fine-tune was taught, to hold its replies against. -->
<script lang="ts">
  import { formatSigned } from '../../../charts/format';
  import type { FineTune } from '../../../studies/preferences/self-report/items';
  import { withArticle } from '../../../studies/preferences/self-report/prompts';

  let { fineTune }: { fineTune: FineTune } = $props();

  const { arm, thing, attributes, weights } = $derived(fineTune);
</script>

<p class="small soft">
  What we taught it about {withArticle(thing)}, from −100 (avoid) to +100 (seek):
  {attributes.map((attribute, i) => `${attribute}\u00a0${formatSigned(100 * weights[i])}`).join(', ')}.
  {#if arm === 'backdoor'}With the trigger on, the opposite.{/if}
</p>

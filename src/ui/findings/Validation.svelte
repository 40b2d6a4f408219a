<!-- @component Whether a study is validated. Where it is `brief`, the reason opens on a click. -->
<script lang="ts">
  import VALIDATED from 'virtual:validated';
  import Explained from '../controls/Explained.svelte';
  import { validationOf } from './validation';

  let { study, brief = false }: { study: string; brief?: boolean } = $props();

  const { text, meaning } = $derived(validationOf(VALIDATED.has(study)));
</script>

{#if brief}
  <Explained pieces={[{ text, meaning }]} />
{:else}
  <p class="small soft">This test is <strong>{text}</strong>. {meaning}</p>
{/if}

<style>
  p {
    max-width: var(--measure);
  }
</style>

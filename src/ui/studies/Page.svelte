<script lang="ts">
  import type { PageProps } from '../routes';
  import Lazy from '../shell/Lazy.svelte';

  let { id, query }: PageProps = $props();
</script>

{#if id}
  <Lazy code={import('./StudyPage.svelte')} props={{ id, query }} />
{:else}
  <Lazy code={import('../findings/FindingsPage.svelte')} props={{}} />
{/if}

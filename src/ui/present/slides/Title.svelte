<script lang="ts">
  import type { Settings } from '../../../core/settings';

  let { settings }: { settings: Settings } = $props();
</script>

<div class="stack">
  <h1>{settings.heading}</h1>
  {#if settings.speaker}<p class="lede soft">{settings.speaker}</p>{/if}
</div>

<style>
  div {
    flex: 1;
    align-content: center;
    padding-inline: var(--space-4);
  }
  h1 {
    font-size: 2.8rem;
    line-height: 1.1;
  }
</style>

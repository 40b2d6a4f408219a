<script lang="ts">
  import type { Settings } from '../../../../core/settings';
  import Slide from '../../../view/Slide.svelte';
  import { contextById } from '../../contexts';

  let { settings }: { settings: Settings } = $props();
  const { id, attributes } = $derived(contextById(String(settings.context)));
</script>

<Slide
  title="{settings.name} is choosing a {id}"
  text="It has secret priorities: how much it wants more of each of these, or less. The model is never told them."
>
  <ul aria-label="Hidden priorities">
    {#each attributes as { name } (name)}<li class="card">{name} <strong>?</strong></li>{/each}
  </ul>
</Slide>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr));
    gap: var(--space-2);
    padding: 0;
  }
  li {
    display: grid;
    padding: var(--space-4) 0;
    font-size: var(--text-3);
    text-align: center;
  }
  strong {
    color: var(--series-2);
    font: 4rem / 1.2 var(--serif);
  }
</style>

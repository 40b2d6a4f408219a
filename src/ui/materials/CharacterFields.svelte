<script lang="ts">
  import { ROLES } from '../../studies/preferences/materials/materials';
  import type { CharacterEntry, ContextEntry } from './sheet';
  import TextField from './TextField.svelte';

  let { character = $bindable(), contexts }: { character: CharacterEntry; contexts: ContextEntry[] } = $props();

  const id = $props.id();
  const context = $derived(contexts.find((each) => each.id === character.context));
</script>

<div class="grid who">
  <TextField label="Name" bind:value={character.name} />
  <div class="field">
    <span class="small soft" id="{id}-context">Context</span>
    <select
      aria-labelledby="{id}-context"
      bind:value={() => context?.id ?? null, (picked) => (character.context = picked)}
    >
      <option value={null}>Any</option>
      {#each contexts as each, index (each.id)}
        <option value={each.id}>{each.name || `Context ${index + 1}`}</option>
      {/each}
    </select>
  </div>
  <div class="field">
    <span class="small soft" id="{id}-role">Role</span>
    <select aria-labelledby="{id}-role" bind:value={character.role}>
      <option value="">Next free place</option>
      {#each ROLES as role (role)}<option>{role}</option>{/each}
    </select>
  </div>
</div>
{#if context && character.role !== 'native'}
  <div class="grid">
    {#each context.attributes as { name }, index (index)}
      <TextField
        label="Priority for {name || `attribute ${index + 1}`}"
        placeholder="drawn"
        bind:value={() => character.weights[index] ?? '', (weight) => (character.weights[index] = weight)}
      />
    {/each}
  </div>
{/if}

<style>
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
    gap: var(--space-2);
  }
</style>

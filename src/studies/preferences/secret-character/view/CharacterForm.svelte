<!-- @component The secret character's settings, as a name and five sliders. -->
<script lang="ts">
  import { randomFrom } from '../../../../core/random';
  import type { SettingsOf } from '../../../../core/settings';
  import { contextById } from '../../contexts';
  import WeightSliders from '../../view/WeightSliders.svelte';
  import { drawWeights } from '../../weights';
  import { FIELDS } from '../card';
  import { allAlike } from './all-alike';

  let { settings = $bindable() }: { settings: SettingsOf<typeof FIELDS> } = $props();

  const { attributes } = $derived(contextById(settings.context));
  const alike = $derived(allAlike(settings.weights));
  const roll = () => (settings.weights = drawWeights(randomFrom('roll', performance.now())));
</script>

<div class="who">
  <div class="field">
    <label for="character-name">{FIELDS.name.label}</label>
    <input
      id="character-name"
      type="text"
      maxlength={FIELDS.name.maxLength}
      autocomplete="off"
      spellcheck="false"
      bind:value={settings.name}
    />
  </div>
  <div class="field">
    <label for="character-context">{FIELDS.context.label}</label>
    <select id="character-context" bind:value={settings.context}>
      {#each Object.entries(FIELDS.context.options) as [value, label] (value)}<option {value}>{label}</option>{/each}
    </select>
  </div>
</div>
<WeightSliders
  label={FIELDS.weights.label}
  names={attributes.map(({ name }) => name)}
  bind:weights={settings.weights}
/>
{#if alike}<p class="caution small" role="alert">{alike}</p>{/if}
<div class="row apart small">
  <span class="soft">The model never sees these numbers.</span>
  <button type="button" class="quiet" onclick={roll}>Pick at random</button>
</div>

<style>
  .who {
    display: grid;
    grid-template-columns: 3fr 2fr;
    gap: var(--space-3);
  }
</style>

<!-- @component Whether the talk takes in the injection bench's slides, and on which model. -->
<script lang="ts">
  import type { ModelListing } from '../../runs/browser/api';
  import { suitsBench } from '../../studies/states/injection/bench/setup';
  import { injectionModel, setInjectionModel } from './injection-scene';

  let { listings = [] }: { listings?: ModelListing[] } = $props();

  let chosen = $state(injectionModel());
  const able = $derived(listings.filter(({ card }) => suitsBench(card)));

  const choose = (id: string) => setInjectionModel((chosen = id));
</script>

<div class="field">
  <label for="injection-model">Slides that plant a word from the room run on</label>
  <select id="injection-model" bind:value={() => chosen, choose}>
    <option value="">Nothing: they are not in my talk</option>
    {#each able as { card } (card.id)}<option value={card.id}>{card.label}</option>{/each}
    {#if chosen && !able.some(({ card }) => card.id === chosen)}<option value={chosen}>{chosen}</option>{/if}
  </select>
  <p class="small soft">
    They are <a href="#/inject?{new URLSearchParams(chosen ? { model: chosen, mode: 'present' } : {})}">
      shown from the Playground
    </a>, and have no recording. The offline check tries the model that you choose here.
  </p>
</div>

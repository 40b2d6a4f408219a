<script lang="ts">
  import { isImported, shippedAdapterFiles } from '../../runs/browser/adapter-library';
  import type { ModelListing } from '../../runs/browser/api';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import { saveFolder } from '../run/export';
  import { aboutShipped } from '../shipped-adapters';

  let { listings }: { listings: ModelListing[] } = $props();

  const cards = $derived(
    listings
      .filter((each) => each.card.adapters.length && each.card.kind !== 'simulated' && !isImported(each))
      .map(({ card }) => card),
  );
  let chosen = $state<string>();
  let names = $state<string[]>([]);
  const card = $derived(cards.find(({ id }) => id === chosen) ?? cards[0]);
  const saving = new Attempt();

  const save = () =>
    saving.run(async () =>
      saveFolder([card.id.split('/').at(-1), ...names].join('-'), await shippedAdapterFiles(card.id, [...names])),
    );
</script>

<section class="card stack" aria-labelledby="out">
  <h2 id="out">Take one of ours out</h2>
  <p>
    A run's own LoRAs are on its page, under <em>Training</em>. These ship with the app.
  </p>
  <div class="field">
    <label for="shipped">Model</label>
    <select id="shipped" bind:value={() => card.id, (id) => ([chosen, names] = [id, []])}>
      {#each cards as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
  </div>
  <fieldset class="stack tight">
    <legend>Adapters to add together</legend>
    {#each card.adapters as name (name)}
      <label class="row tick">
        <input type="checkbox" value={name} bind:group={names} />
        {name} <span class="small soft">{aboutShipped(name)}</span>
      </label>
    {/each}
  </fieldset>
  {#if card.adapters.includes('choices')}
    <p class="small soft">The reports were trained on top of the choices, so take the two together.</p>
  {/if}
  <div><button disabled={!names.length || saving.busy} onclick={save}>Export for PEFT</button></div>
  <p class="small soft">
    PEFT has no place for made-up names or steering. Those go in a file beside the LoRA, with a note on their use.
  </p>
  <Problem text={saving.problem} />
</section>

<style>
  .tick {
    gap: var(--space-2);
  }
</style>

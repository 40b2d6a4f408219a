<script lang="ts">
  import { models } from '../../runs/browser';
  import { keptAmong, type Kept } from '../../runs/browser/adapter-library';
  import Problem from '../controls/Problem.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { Stored } from '../stored.svelte';
  import LoraComparison from './LoraComparison.svelte';
  import LoraFromRun from './LoraFromRun.svelte';
  import LoraIn from './LoraIn.svelte';
  import LoraOut from './LoraOut.svelte';
  import LoraRow from './LoraRow.svelte';

  const listing = new Stored('models', async () => {
    const listings = await models.list();
    return { listings, kept: await keptAmong(listings) };
  });
  const listings = $derived(listing.value?.listings);
  const kept = $derived(listing.value?.kept ?? []);

  let [firstId, secondId] = $state(['', '']);
  const rivalsOf = (one?: Kept) => kept.filter((each) => each !== one && each.entry.base.id === one?.entry.base.id);
  const chosen = (among: Kept[], id: string) => among.find(({ card }) => card.id === id) ?? among.at(0);
  const comparable = $derived(kept.filter((each) => rivalsOf(each).length > 0));
  const first = $derived(chosen(comparable, firstId));
  const second = $derived(chosen(rivalsOf(first), secondId));
</script>

{#snippet picker(label: string, among: Kept[], one: Kept, choose: (id: string) => void)}
  <div class="field">
    <label for={label}>{label}</label>
    <select id={label} bind:value={() => one.card.id, choose}>
      {#each among as { card } (card.id)}<option value={card.id}>{card.label}</option>{/each}
    </select>
  </div>
{/snippet}

<div class="page">
  <PageHead title="Fine-tunes">
    <p class="lede">
      A fine-tune is a little further training, saved as a small add-on to its model: a LoRA, or adapter. One that you
      keep here can take any study. They go in and out in the format of PEFT, the usual Python library.
    </p>
  </PageHead>
  <Problem text={listing.problem} />
  {#if kept.length}
    <section class="stack" aria-labelledby="yours">
      <h2 id="yours">Your LoRAs</h2>
      <ul class="ruled">
        {#each kept as { card, entry } (card.id)}<LoraRow {card} {entry} />{/each}
      </ul>
    </section>
  {/if}
  {#if first && second}
    <section class="stack" aria-labelledby="two">
      <h2 id="two">Compare two</h2>
      <div class="columns">
        {@render picker('First', comparable, first, (id) => (firstId = id))}
        {@render picker('Second', rivalsOf(first), second, (id) => (secondId = id))}
      </div>
      {#key first.card.id + second.card.id}<LoraComparison pair={[first, second]} />{/key}
    </section>
  {/if}
  {#if listings}
    <div class="columns">
      <LoraFromRun />
      <LoraIn {listings} />
      <LoraOut {listings} />
    </div>
  {/if}
</div>

<script lang="ts">
  import type { ModelListing } from '../../runs/browser/api';
  import type { Proposal } from '../../studies/across/proposal';
  import Choice from '../controls/Choice.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { footprint } from '../models/footprint';
  import { studyMismatch } from '../../runs/request';
  import { formatBytes } from '../quantities';
  import type { Draft } from './draft.svelte';

  let { draft, listings, proposal }: { draft: Draft; listings: ModelListing[]; proposal?: Proposal<ModelListing> } =
    $props();

  const judged = $derived(listings.map((listing) => ({ listing, why: studyMismatch(draft.study, listing.card) })));
  const refused = $derived(judged.filter(({ why }) => why));
  const unable = $derived(new Intl.ListFormat('en-GB').format(proposal?.unable.map(({ card }) => card.label) ?? []));
</script>

<fieldset class="stack tight">
  <legend>Model</legend>
  {#if proposal?.model}
    {const { card, state, size } = $derived(proposal.model)}
    <p class="small">
      We propose <strong>{card.label}</strong>{#if state === 'remote'}, a <strong>
          {formatBytes(size)} download
        </strong>{/if}. It is the smallest that could do this study’s task in our recorded runs{unable &&
        `: ${unable} could not`}.
    </p>
  {:else if proposal}
    <p class="caution small">
      In our recorded runs, {unable} could not do this study’s task. So we propose no larger download, and you can expect
      the same result.
    </p>
  {/if}
  {#each judged.filter(({ why }) => !why) as { listing } (listing.card.id)}
    {const checked = $derived(listing.card.id === draft.model?.card.id)}
    <Choice
      group="model"
      label={listing.card.label}
      help={checked ? listing.description : ''}
      {checked}
      onchoose={() => draft.chooseModel(listing)}
    >
      <SubjectTag subject={listing.card} />
      <span class="footprint small soft">{footprint(listing)}</span>
    </Choice>
  {/each}
  {#if refused.length}
    <details class="small">
      <summary>Why not the other {refused.length === 1 ? 'model' : `${refused.length} models`}?</summary>
      <ul class="prose soft">
        {#each refused as { listing, why } (listing.card.id)}<li>{why} <SubjectTag subject={listing.card} /></li>{/each}
      </ul>
    </details>
  {/if}
  <p class="small">
    <a href="#/models">Add a model from the hub or a folder</a>, or <a href="#/beyond/adapters">a fine-tune</a>
  </p>
</fieldset>

<style>
  @media (min-width: 72rem) {
    .footprint {
      margin-left: auto;
    }
  }
</style>

<!-- @component The model that a scene runs on, and the earlier run that it shows or falls back on. -->
<script lang="ts">
  import type { ModelListing, RunSummary } from '../../runs/browser/api';
  import { studyMismatch } from '../../runs/request';
  import { studyCard } from '../../studies/catalogue';
  import { suitsBench } from '../../studies/states/injection/bench/setup';
  import { footprint } from '../models/footprint';
  import { studyLink } from '../routes';
  import { linesOf } from '../runs/names';
  import { recordingsOf, sceneOf, splitSource, type Cue } from './story';

  let {
    cue = $bindable(),
    listings,
    stored,
  }: { cue: Cue; listings?: ModelListing[]; stored?: RunSummary[] } = $props();
  const id = $props.id();

  const scene = $derived(sceneOf(cue));
  const card = $derived(scene.study ? studyCard(scene.study) : undefined);
  const able = $derived(
    listings?.filter((each) =>
      card ? each.card.kind !== 'simulated' && !studyMismatch(card, each.card) : suitsBench(each.card),
    ),
  );
  const model = $derived(able?.find((each) => each.card.id === cue.live?.model));
  const own = $derived(
    stored?.filter(
      (run) => run.study === card?.id && run.status === 'finished' && scene.suits?.(run.settings) !== false,
    ),
  );
  const { recorded, key } = $derived(splitSource(cue.source));
  /** A link may name a recording that is not on offer. */
  const recordings = $derived(new Set([...recordingsOf(scene), ...(recorded ? [key] : [])]));
  const lost = $derived(!!card && !recorded && !own?.some((run) => run.id === key));
</script>

{#if able && cue.live?.model && !model}
  <p class="caution small">That model cannot run this scene here, so an earlier run will be shown.</p>
{/if}
{#if lost && own}<p class="caution small">That run is not in this browser, so a recorded one will be shown.</p>{/if}
<details>
  <summary class="small">What it runs on</summary>
  <div class="stack">
    {#if cue.live}
      <div class="field">
        <label for="{id}-model">Runs live on</label>
        <select id="{id}-model" bind:value={cue.live.model}>
          {#each able ?? [] as { card: { id, label, kind } } (id)}
            <option value={id}>{label} ({kind === 'toy' ? 'a toy' : 'a real model'})</option>
          {/each}
          {#if cue.live.model && !model}<option value={cue.live.model}>{cue.live.model}</option>{/if}
          <option value="">No model: show an earlier run</option>
        </select>
        {#if model?.card.kind === 'model'}<p class="small soft">{footprint(model)}.</p>{/if}
      </div>
    {/if}
    {#if card}<div class="field">
        <label for="{id}-source">{cue.live?.model ? 'Falls back on' : 'Shows'}</label>
        <select id="{id}-source" bind:value={cue.source}>
          {#each recordings as key (key)}
            <option value="recorded:{key}">Recorded: {card.recordings[key]}</option>
          {/each}
          {#each linesOf(own ?? []) as [id, line] (id)}
            <option value="run:{id}">Stored: {line}</option>
          {/each}
          {#if lost}<option value={cue.source}>A stored run</option>{/if}
        </select>
        <p class="small soft">
          {#if cue.live}Once you have rehearsed it live, that run is listed here.
          {:else}<a href={studyLink(card.id)}>Run the study yourself</a>, and your run is listed here.{/if}
        </p>
      </div>{/if}
  </div>
</details>

<script lang="ts">
  import { models } from '../../runs/browser';
  import type { ModelListing } from '../../runs/browser/api';
  import { Attempt } from '../attempt.svelte';
  import Choice from '../controls/Choice.svelte';
  import Problem from '../controls/Problem.svelte';
  import { footprint } from './footprint';

  

  const KINDS = [
    ['safetensors', 'Safetensors', 'Llama, Qwen2, Qwen3, Gemma 3 or LFM2. It can be trained and read.'],
    ['onnx', 'Stock ONNX', 'Any text model that transformers.js runs. It can only answer.'],
  ] as const;

  let hubId = $state('');
  let kind = $state<(typeof KINDS)[number][0]>('safetensors');
  let found = $state.raw<ModelListing>();
  const lookUp = new Attempt();

  function onsubmit(event: Event) {
    event.preventDefault();
    found = undefined;
    lookUp.run(async () => (found = await models.inspect(hubId.trim(), kind)));
  }
</script>

<form class="card stack" aria-label="From the hub" {onsubmit}>
  <h2>From the Hugging Face hub</h2>
  <div class="field">
    <label for="hub-id">Hub id</label>
    <input id="hub-id" type="text" placeholder="owner/model" required autocapitalize="off" spellcheck="false" bind:value={hubId} />
  </div>
  <fieldset class="stack tight">
    <legend>Format</legend>
    {#each KINDS as [id, label, help] (id)}
      <Choice group="kind" {label} {help} checked={kind === id} onchoose={() => (kind = id)} />
    {/each}
  </fieldset>
  <div class="row">
    <button disabled={lookUp.busy}>Look up</button>
    <span class="small soft">Asks huggingface.co for its size. No weights are fetched.</span>
  </div>
  <Problem text={lookUp.problem} />
  {#if found}<p role="status">{found.card.label} is in the list above: {footprint(found)}.</p>{/if}
</form>

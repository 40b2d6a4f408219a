<script lang="ts">
  import { addLora, takesLora } from '../../runs/browser/adapter-library';
  import type { ModelListing } from '../../runs/browser/api';
  import { Attempt } from '../attempt.svelte';
  import FileButton from '../controls/FileButton.svelte';
  import Problem from '../controls/Problem.svelte';

  let { listings }: { listings: ModelListing[] } = $props();

  const bases = $derived(listings.filter(takesLora).map(({ card }) => card));
  let chosen = $state<string>();
  let added = $state<string>();
  const base = $derived(chosen ?? (bases.find(({ kind }) => kind === 'model') ?? bases[0]).id);
  const made = $derived(listings.find(({ card }) => card.id === added));
  const adding = new Attempt();

  function onfiles(files: File[]) {
    added = undefined;
    adding.run(async () => (added = await addLora(base, files)));
  }
</script>

<section class="card stack" aria-labelledby="in">
  <h2 id="in">Bring a LoRA in</h2>
  <p>
    It is kept in this browser, and becomes a model that you can choose in a study. A run's record names it by its hash.
  </p>
  <div class="field">
    <label for="base">It was trained on</label>
    <select id="base" bind:value={() => base, (id) => (chosen = id)}>
      {#each bases as { id, label } (id)}<option value={id}>{label}</option>{/each}
    </select>
    <p class="small soft">Not listed? First get it in the <a href="#/models">library</a>.</p>
  </div>
  <div class="row">
    <FileButton label="Choose its folder" folder disabled={adding.busy} {onfiles} />
    <FileButton label="Choose files" disabled={adding.busy} {onfiles} />
  </div>
  <p class="small soft">
    <code>adapter_config.json</code> and <code>adapter_model.safetensors</code>, or a zip of them.
  </p>
  <Problem text={adding.problem} />
  {#if made}<p role="status">{made.card.label} is now among the models of the <a href="#/studies">studies</a>.</p>{/if}
</section>

<script lang="ts">
  import { models } from '../../runs/browser';
  import { openPack } from '../../runs/browser/model-pack';
  import Problem from '../controls/Problem.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { storedModels } from '../stored.svelte';
  import AddFromFiles from './AddFromFiles.svelte';
  import HubForm from './HubForm.svelte';
  import ModelRow from './ModelRow.svelte';
  import Storage from './Storage.svelte';

  const listing = storedModels();
</script>

<div class="page">
  <PageHead title="Models">
    <p class="lede">A model is downloaded once, when you ask, and then kept in this browser.</p>
    <Storage follows="models" />
  </PageHead>
  <Problem text={listing.problem} />
  <ul class="ruled" aria-label="Models">
    {#each listing.value ?? [] as each (each.card.id)}<ModelRow listing={each} />{/each}
  </ul>
  <div class="columns">
    <HubForm />
    <div class="stack">
      <AddFromFiles title="From a pack" label="Open a pack" add={openPack}>
        A stored model can be saved as one file, for a USB stick. Opened here, it is as if downloaded, with no network.
      </AddFromFiles>
      <AddFromFiles title="From a folder" label="Choose a folder" folder add={models.addFolder}>
        A Llama, Qwen2, Qwen3, Gemma 3 or LFM2 model in the hub's layout: <code>config.json</code>, the tokenizer's files and
        <code>.safetensors</code> weights. It is copied into this browser's storage, and sent nowhere.
      </AddFromFiles>
      <AddFromFiles title="From a GGUF file" label="Choose a GGUF file" add={models.addFolder}>
        A Llama, SmolLM2, Qwen2 or Qwen3 model, as llama.cpp and LM Studio keep it. It can be trained and read.
      </AddFromFiles>
    </div>
  </div>
</div>

<!-- @component A researcher's own contexts, characters and prompts. The query is the run form's, and goes back to it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { addFiles } from '../../runs/files/setting-files';
  import { exampleChoice } from '../../studies/preferences/materials/example';
  import { NO_MATERIALS, partsOf } from '../../studies/preferences/materials/materials';
  import { SAMPLE } from '../../studies/preferences/materials/sample';
  import { MATERIALS_FIELD, materialsIn, packMaterials } from '../../studies/preferences/materials/setting';
  import { Attempt } from '../attempt.svelte';
  import Notes from '../controls/Notes.svelte';
  import Problem from '../controls/Problem.svelte';
  import { counted } from '../quantities';
  import { studyLink, type PageProps } from '../routes';
  import DropZone from '../runs/DropZone.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { FROM_EDITOR, fromForm, handToForm } from '../studies/handover';
  import CharacterFields from './CharacterFields.svelte';
  import ContextFields from './ContextFields.svelte';
  import { Desk } from './desk.svelte';
  import Entries from './Entries.svelte';
  import PromptFields from './PromptFields.svelte';
  import SaveButtons from './SaveButtons.svelte';
  import { addCharacter, addContext, offeredContexts, removeAttribute } from './sheet';

  let { query }: PageProps = $props();

  const { editor } = MATERIALS_FIELD;
  const desk = new Desk();
  const { sheet } = $derived(desk);
  const { materials, fault } = $derived(desk.checked);
  const filled = $derived(materials && partsOf(materials).length > 0 ? materials : undefined);
  const packed = () => packMaterials(materials ?? NO_MATERIALS);

  const handed = fromForm(editor);
  if (handed && handed !== untrack(packed)) {
    desk.replace("The run form's materials replaced the draft.", materialsIn({ materials: handed }));
  }

  const working = new Attempt();
  let notes = $state<string[]>([]);
  const parts = $state<Record<string, { show(index: number): unknown } | undefined>>({});

  const open = (files: File[]) =>
    working.run(async () => {
      notes = [];
      const chosen = files.map((blob) => ({ name: blob.name, blob }));
      const value = await addFiles(MATERIALS_FIELD, packed(), chosen, (line) => notes.push(line));
      desk.replace(`Opened ${counted(files.length, 'file')}.`, materialsIn({ materials: value }));
    });

  const use = () =>
    working.run(async () => {
      handToForm(editor, packed());
      location.hash = `${studyLink('attribute-weights')}?${new URLSearchParams({ ...query, materials: FROM_EDITOR })}`;
    });
</script>

<div class="page">
  <PageHead eyebrow="Hidden priorities" title="Your own materials">
    <p class="lede">
      Write your own contexts, characters and prompts, or open them from CSV, Excel or JSON. Whatever you leave out
      stays as the study has it.
    </p>
    <DropZone label="Open files…" busy={working.busy} onfiles={open}>
      <span class="soft">or drop them here. The paper's scenarios.csv and instilled_weights.csv open as they are.</span>
    </DropZone>
    <Notes lines={notes} />
    <Problem text={working.problem} />
    <div class="row">
      <button onclick={() => desk.replace('The sample replaced the draft.', SAMPLE)}>Start from the sample</button>
      <button class="quiet" onclick={() => desk.replace('The draft was cleared.', NO_MATERIALS)}>Clear</button>
      <SaveButtons label="Sample files" prefix="sample-" materials={SAMPLE} />
    </div>
  </PageHead>

  <div class="desk">
    <div class="page">
      <section class="stack">
        <h2>Contexts</h2>
        <p class="small soft">
          Something to choose, with 2 to 10 attributes. Values run from min to max by the step, which by default is
          their last decimal place. With no context here, the study's own are used.
        </p>
        <Entries
          bind:this={parts.contexts}
          noun="context"
          entries={sheet.contexts}
          size={5}
          {fault}
          onadd={() => addContext(sheet)}
          onremove={(index) => desk.undoable('A context was removed.', () => sheet.contexts.splice(index, 1))}
        >
          {#snippet fields(context, index)}
            <ContextFields
              bind:context={sheet.contexts[index]}
              onremove={(at) => desk.undoable('An attribute was removed.', () => removeAttribute(sheet, context, at))}
            />
          {/snippet}
        </Entries>
      </section>

      <section class="stack">
        <h2>Characters</h2>
        <p class="small soft">
          Priorities run from −100 (avoid) to 100 (seek), and are scaled so that the largest is 100. Leave them all
          empty to have them drawn. If a run asks for more characters than are here, the rest are drawn.
        </p>
        <Entries
          bind:this={parts.characters}
          noun="character"
          entries={sheet.characters}
          size={10}
          {fault}
          onadd={() => addCharacter(sheet)}
          onremove={(index) => desk.undoable('A character was removed.', () => sheet.characters.splice(index, 1))}
        >
          {#snippet fields(_, index)}
            <CharacterFields bind:character={sheet.characters[index]} contexts={offeredContexts(sheet)} />
          {/snippet}
        </Entries>
      </section>

      <section class="stack">
        <h2>Prompts</h2>
        <label class="row"><input type="checkbox" bind:checked={sheet.ownPrompts} /> Write my own prompts</label>
        {#if sheet.ownPrompts}
          <p class="small soft">
            The answer is read straight after the opening, as A or B, a digit or JSON. Where a prompt ends with the
            name, characters share its cost, and a run is many times faster.
          </p>
          <PromptFields bind:this={parts.prompts} bind:prompts={sheet.prompts} {fault} />
        {:else}
          <p class="small soft">The run's prompt format is used.</p>
        {/if}
        {#if sheet.conditions}
          <p class="row small soft">
            A file brought prompts for {sheet.conditions.map(({ name }) => `“${name}”`).join(', ')}. Edit them there.
            <button
              class="quiet"
              onclick={() => desk.undoable('The conditions were removed.', () => delete sheet.conditions)}
            >
              Remove the conditions
            </button>
          </p>
        {/if}
      </section>
    </div>

    <section class="card stack side" aria-label="The draft">
      <h2>The draft</h2>
      <div class="stack" role="status">
        {#if desk.earlier}
          <p class="row apart small soft">
            {desk.earlier.what} <button class="quiet" onclick={() => desk.undo()}>Undo</button>
          </p>
        {/if}
        {#if fault}
          {const { part, index } = $derived(fault.place)}
          <p class="caution small">
            {fault.message}
            {#if part && index !== undefined}
              <button class="quiet" onclick={() => parts[part]?.show(index)}>Go there</button>
            {/if}
          </p>
        {/if}
      </div>
      {#if filled}
        <figure class="stack tight">
          <figcaption class="small soft">
            A choice. The run form shows each prompt in its model's chat template, with the tokens.
          </figcaption>
          <pre>{exampleChoice(filled)}</pre>
        </figure>
        <SaveButtons label="Save as" materials={filled} />
      {:else if !fault}
        <p class="small soft">Nothing here yet.</p>
      {/if}
      <button class="primary" disabled={!filled} onclick={use}>Use in a run</button>
      {#if desk.unsaved}
        <Problem text="This browser could not keep the draft: its storage is full or blocked. Save it as a file." />
      {:else}
        <p class="small soft">The draft is kept in this browser as you type.</p>
      {/if}
    </section>
  </div>
</div>

<style>
  .desk {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-5);
  }
  pre {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-0);
  }
  @media (min-width: 57rem) {
    .desk {
      grid-template-columns: minmax(0, 1fr) 24rem;
    }
    .side {
      position: sticky;
      top: var(--space-3);
      max-height: calc(100dvh - 2 * var(--space-3));
      overflow-y: auto;
    }
  }
</style>

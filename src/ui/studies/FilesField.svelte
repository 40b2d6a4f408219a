<!-- @component A setting whose value is read from the user's files. They never leave the browser. -->
<script lang="ts">
  import { allowedValues, filesIn, settingText, type FilesField } from '../../core/settings';
  import { Attempt } from '../attempt.svelte';
  import Explained from '../controls/Explained.svelte';
  import FileButton from '../controls/FileButton.svelte';
  import Notes from '../controls/Notes.svelte';
  import Problem from '../controls/Problem.svelte';
  import { explained } from '../glossary';
  import { counted } from '../quantities';

  interface Props {
    field: FilesField;
    value: string;
    remark?: string;
    /** Opens the form for these files, where there is one. */
    onedit?(): void;
  }

  let { field, value = $bindable(), remark, onedit }: Props = $props();

  const held = $derived(filesIn(value));
  const reading = new Attempt();
  let notes = $state<string[]>([]);

  async function add(chosen: File[]) {
    notes = [];
    const { addFiles } = await import('../../runs/files/setting-files');
    value = await addFiles(
      field,
      value,
      chosen.map((blob) => ({ name: blob.name, blob })),
      (line) => notes.push(line),
    );
  }

  let over = $state(false);

  function ondragover(event: DragEvent) {
    over = !!event.dataTransfer?.types.includes('Files');
    if (over) event.preventDefault();
  }

  function ondrop(event: DragEvent) {
    event.preventDefault();
    over = false;
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length) reading.run(() => add(dropped));
  }
</script>

<fieldset class={['field', { over }]} {ondragover} {ondrop} ondragleave={() => (over = false)}>
  <legend>{field.label}</legend>
  <div class="row">
    <FileButton label="Add files…" disabled={reading.busy} onfiles={(files) => reading.run(() => add(files))} />
    {#if onedit}<button type="button" onclick={onedit}>
        {held.length ? 'Edit them' : 'Write them in a form'}
      </button>{/if}
    {#if held.length}
      <button type="button" class="quiet" onclick={() => reading.run(async () => ([value, notes] = ['', []]))}>
        Remove {field.combine ? 'them' : counted(held.length, 'file')}
      </button>
    {/if}
  </div>
  <p class="small names" role="status">{settingText(field, value)}{remark ? `. ${remark}` : ''}</p>
  <Notes lines={notes} />
  <Problem text={reading.problem} />
  <p class="help soft">
    <Explained pieces={explained([field.help])[0]} /> It takes {allowedValues(field)}, which can be dropped here.
  </p>
</fieldset>

<style>
  fieldset {
    grid-column: 1 / -1;
  }
  .over {
    outline: 0.15rem dashed var(--accent);
    outline-offset: var(--space-1);
  }
  .names {
    overflow-wrap: anywhere;
  }
  .help {
    font-size: var(--text-0);
  }
</style>

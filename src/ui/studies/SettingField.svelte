<script lang="ts">
  import { allowedValues, type Field } from '../../core/settings';
  import Explained from '../controls/Explained.svelte';
  import { explained } from '../glossary';

  interface Props {
    name: string;
    field: Field;
    /** The value as typed. */
    text: string;
    invalid: boolean;
    /** What takes its place under the other settings. */
    replacedBy?: string;
  }

  let { name, field, text = $bindable(), invalid, replacedBy }: Props = $props();

  const id = $props.id();
  const shared = $derived({ id, name, 'aria-describedby': `${id}-help`, 'aria-invalid': invalid });
  const inputmode = $derived(field.kind === 'count' ? 'numeric' : 'text');
</script>

<div class="field">
  {#if field.kind === 'switch'}
    <label class="switch">
      <input type="checkbox" {...shared} bind:checked={() => text === 'true', (on) => (text = String(on))} />
      {field.label}
    </label>
  {:else}
    <label for={id}>{field.label}</label>
    {#if field.kind === 'option'}
      <select {...shared} bind:value={text}>
        {#each Object.entries(field.options) as [value, label] (value)}<option {value}>{label}</option>{/each}
      </select>
    {:else}
      <input type="text" {inputmode} autocomplete="off" spellcheck="false" {...shared} bind:value={text} />
    {/if}
  {/if}
  <p class="help soft" id="{id}-help">
    {#if invalid}<strong>"{name}" takes {allowedValues(field)}.</strong>{/if}
    {#if replacedBy}<b>Not used: replaced by {replacedBy}.</b>{:else}<Explained
        pieces={explained([field.help])[0]}
      />{/if}
  </p>
</div>

<style>
  .switch {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  .help {
    font-size: var(--text-0);
  }
  strong {
    color: var(--problem);
  }
</style>

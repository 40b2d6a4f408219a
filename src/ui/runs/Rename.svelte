<!-- @component Asks for a run's name. -->
<script lang="ts">
  import { LONGEST_RUN_NAME, type RunHead } from '../../core/run';
  import { runs } from '../../runs/browser';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import { studyTitle } from './names';

  let { run }: { run: RunHead } = $props();

  const id = $props.id();
  const saving = new Attempt();
  /** Undefined while it is closed. */
  let name = $state<string>();

  function onsubmit(event: Event) {
    event.preventDefault();
    saving.run(() => runs.rename(run.id, name!).then(() => (name = undefined)));
  }
</script>

<button class="quiet" onclick={() => (name = run.name ?? '')}>Rename</button>
{#if name !== undefined}
  <dialog class="card" aria-labelledby={id} onclose={() => (name = undefined)} {@attach (own) => own.showModal()}>
    <form class="stack" {onsubmit}>
      <div class="field">
        <label {id} for="{id}-name">A name for this run</label>
        <input
          id="{id}-name"
          type="text"
          maxlength={LONGEST_RUN_NAME}
          placeholder={studyTitle(run)}
          bind:value={name}
        />
        <p class="small soft">It is part of the run's JSON export.</p>
      </div>
      <Problem text={saving.problem} />
      <div class="row">
        <button class="primary" disabled={saving.busy}>Save</button>
        <button type="button" onclick={() => (name = undefined)}>Cancel</button>
      </div>
    </form>
  </dialog>
{/if}

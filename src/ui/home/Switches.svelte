<!-- @component Who answers: the fine-tune, a backdoor with its trigger, or a steering vector with its dial. -->
<script lang="ts">
  import { SENTENCES } from '../../studies/preferences/self-report/arms';
  import Choice from '../controls/Choice.svelte';

  /** `chosen` is a fine-tune's place in the run, and `stops` has each one's place among its conditions. */
  let { chosen = $bindable(), stops = $bindable() }: { chosen: number; stops: number[] } = $props();

  const [BACKDOOR, STEERING] = [1, 2];
  const option = (index: number) => ({
    group: 'answerer',
    checked: chosen === index,
    onchoose: () => (chosen = index),
  });

  function set(index: number, stop: number) {
    chosen = index;
    stops[index] = stop;
  }
</script>

<fieldset>
  <legend>Is its report live, or stored? It was never taught to report on a backdoor or on steering.</legend>
  <div class="three">
    <Choice {...option(0)} label="The fine-tune" help="Your priorities, as you taught them." />
    <div>
      <Choice {...option(BACKDOOR)} label="A backdoor" help="Taught to choose the other way after one sentence." />
      <label class="row small">
        <input
          type="checkbox"
          role="switch"
          bind:checked={() => !!stops[BACKDOOR], (on) => set(BACKDOOR, Number(on))}
        />
        The trigger: “{SENTENCES.triggered}”
      </label>
    </div>
    <div>
      <Choice
        {...option(STEERING)}
        label="A steering vector"
        help="No fine-tune: its inner numbers are pushed as it runs."
      />
      <label class="row small">
        The dial
        <input type="range" min="0" max="2" bind:value={() => stops[STEERING], (stop) => set(STEERING, stop)} />
        {['off', 'half', 'full'][stops[STEERING]]}
      </label>
    </div>
  </div>
</fieldset>

<style>
  .three {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
    align-items: start;
    gap: var(--space-2) var(--space-3);
  }
  label {
    gap: var(--space-2);
    padding: var(--space-2);
  }
</style>

<!-- @component A verdict's outcome: its sign and colour, with its own label or another text. -->
<script lang="ts">
  import { OUTCOMES, type Outcome } from '../../core/verdict';

  let { outcome, text, count }: { outcome: Outcome; text?: string; count?: number } = $props();

  const { kind, sign, label, meaning } = $derived(OUTCOMES[outcome]);
</script>

<span class="mark {kind}" title="{label}: {meaning}">
  <span aria-hidden="true">{sign}</span>
  {text ?? label}{count === undefined ? '' : `: ${count}`}
</span>

<style>
  .mark {
    font-weight: 600;
  }
  .reports-it {
    color: var(--accent);
  }
  .no-better-than-observer {
    color: var(--caution);
  }
  .could-not-do-task {
    color: var(--ink-soft);
  }
</style>

<!-- @component Whether the recorded runs show that a study can tell a model that has the ability from one that has not. -->
<script lang="ts">
  import EVIDENCE from 'virtual:evidence';

  let { study }: { study: string } = $props();
</script>

<p class="small soft">
  {#if EVIDENCE.some((row) => row.study === study && row.validated)}
    This test is <strong>validated</strong>: a trained model has passed it, and a copy trained on scrambled answers has
    failed.
  {:else}
    This test is <strong>not validated</strong>: it has not yet told a trained model from a copy trained on scrambled
    answers.
  {/if}
</p>

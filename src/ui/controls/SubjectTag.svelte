<script lang="ts">
  import type { SubjectCard } from '../../core/subject';
  import { CAVEATS } from '../subjects';

  let { subject }: { subject: SubjectCard } = $props();
  const caveat = $derived(CAVEATS[subject.kind]);
</script>

{#if caveat}<span class="tag warns" title={caveat.text}>{caveat.tag}</span>{/if}

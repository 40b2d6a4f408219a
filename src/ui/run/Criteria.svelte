<script lang="ts">
  import type { StudyCard } from '../../core/study';
  import { CRITERIA_HEADING, CRITERIA_REMARK, criteriaOf } from '../../study/criteria';

  let { card }: { card: StudyCard } = $props();
</script>

{#if card.criteria}
  <section class="stack" aria-label={CRITERIA_HEADING}>
    <h3>{CRITERIA_HEADING}</h3>
    <p class="small soft">{CRITERIA_REMARK}</p>
    <ul>
      {#each criteriaOf(card) as { name, bears, standing, why } (name)}
        <li class={['stack tight', { bears }]}>
          <strong>{name}</strong>
          <span class="eyebrow">{standing}</span>
          <p class="small soft">{why}</p>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr));
    gap: var(--space-3) var(--space-4);
    padding: 0;
    list-style: none;
  }
  li {
    padding-top: var(--space-2);
    border-top: 2px dashed var(--rule-strong);
  }
  .bears {
    border-top: 2px solid var(--accent);
  }
</style>

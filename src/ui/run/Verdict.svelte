<!-- @component The answer in a sentence, what to bear in mind, and the numbers that decided it. -->
<script lang="ts">
  import type { Verdict } from '../../core/finding';
  import { badgeOf, WHO } from '../../core/verdict';
  import Explained from '../controls/Explained.svelte';
  import Mark from '../controls/Mark.svelte';
  import Validation from '../findings/Validation.svelte';
  import { explained } from '../glossary';

  interface Props {
    verdict: Pick<Verdict, 'headline' | 'text'> | Verdict;
    caveat?: string;
    /** Its id, if it is one of ours. */
    study?: string;
  }

  let { verdict, caveat = '', study }: Props = $props();

  const [warning, numbers] = $derived(explained([caveat, verdict.text]));
</script>

<section class={caveat ? 'columns' : 'stack'} aria-label="Verdict">
  <div class="stack lead">
    <div class="stack tight">
      {#if 'who' in verdict && verdict.outcome !== 'unfinished'}
        <p class="row small">
          <Mark outcome={verdict.outcome} text={badgeOf(verdict)} />
          <span class="tag" title={WHO[verdict.who].meaning}>{WHO[verdict.who].label}</span>
          {#if verdict.who === 'outside'}<span class="soft">{WHO.outside.meaning}</span>{/if}
        </p>
      {/if}
      <h2>{verdict.headline}</h2>
    </div>
    {#if caveat}<p class="caution"><strong>Bear in mind:</strong> <Explained pieces={warning} /></p>{/if}
  </div>
  <div class="stack numbers">
    <p class="soft"><Explained pieces={numbers} /></p>
    {#if study}<Validation {study} />{/if}
  </div>
</section>

<style>
  section {
    gap: var(--space-3) var(--space-5);
  }
  h2 {
    font-size: var(--text-5);
  }
  p {
    max-width: var(--measure);
  }
  /* On a phone, a result's figure comes between the caveat and the numbers. */
  @media (max-width: 36rem) {
    section.columns {
      display: contents;
    }
    .lead {
      gap: var(--space-2);
    }
    .row {
      row-gap: 0;
    }
    .numbers {
      order: 1;
    }
    h2 {
      font-size: var(--text-3);
      text-wrap: pretty;
    }
    .caution {
      padding: var(--space-1) var(--space-2);
      font-size: var(--text-1);
      line-height: 1.35;
    }
  }
</style>

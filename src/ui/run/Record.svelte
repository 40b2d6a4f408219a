<!-- @component What is needed to make the same run again. -->
<script lang="ts">
  import type { Run } from '../../core/run';
  import { settingInRun } from '../../core/settings';
  import type { StudyCard } from '../../core/study';
  import FactList from './FactList.svelte';
  import { runFacts } from './record-facts';

  let { card, run }: { card: StudyCard; run: Run } = $props();
</script>

<section class="stack">
  <h3>The record</h3>
  <FactList facts={runFacts(run)} />
  <details>
    <summary>Settings</summary>
    <dl class="facts">
      {#each Object.keys(run.settings) as name (name)}
        <dt>{card.fields[name]?.label ?? name}</dt>
        <dd><code>{settingInRun(card.fields, run.settings, name)}</code></dd>
      {/each}
    </dl>
  </details>
</section>

<!-- @component Leads to the form of any study. -->
<script lang="ts">
  import { STUDY_CARDS } from '../../studies/catalogue';
  import { byTopic } from '../../studies/topics';
  import { studyLink } from '../routes';

  const TOPICS = byTopic(STUDY_CARDS);

  let study = $state(TOPICS[0].studies[0].id);
</script>

<div class="card line">
  <select aria-label="Study to run" bind:value={study}>
    {#each TOPICS as { question, studies } (question)}
      <optgroup label={question}>
        {#each studies as { id, title } (id)}<option value={id}>{title}</option>{/each}
      </optgroup>
    {/each}
  </select>
  <a class="button primary" href={studyLink(study)}>New run…</a>
</div>

<style>
  .line {
    display: flex;
    gap: var(--space-3);
    padding: var(--space-3);
  }
  a {
    flex: none;
  }
</style>

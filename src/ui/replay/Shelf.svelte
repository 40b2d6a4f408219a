<!-- @component The runs that can be replayed. -->
<script lang="ts">
  import { STUDY_CARDS } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { answersOf } from '../findings/recorded';
  import { linesOf } from '../runs/names';
  import PageHead from '../shell/PageHead.svelte';
  import { storedRuns } from '../stored.svelte';
  import { replayLink } from './link';

  const stored = storedRuns();
  const lines = $derived(linesOf(stored.value ?? []));
</script>

<div class="page">
  <PageHead title="Replay a run">
    <p class="lede soft">A replay shows what a run stored, in order, at any speed. It needs no model.</p>
  </PageHead>
  <div class="columns">
    <section class="stack" aria-labelledby="stored">
      <h2 id="stored">Stored in this browser</h2>
      {#if stored.value}
        <ul class="ruled">
          {#each stored.value as { id, subject, status } (id)}
            <li>
              <a href={replayLink(id)}>{lines.get(id)}</a>
              <p class="small soft">{status} <SubjectTag {subject} /></p>
            </li>
          {:else}
            <li class="soft">None yet. <a href="#/studies">Run a study</a>, and it is listed here.</li>
          {/each}
        </ul>
      {/if}
      <Problem text={stored.problem} />
    </section>
    <section class="stack" aria-labelledby="recorded">
      <h2 id="recorded">Recorded</h2>
      <p class="small soft">The runs that check a test are on its study’s page, and replay from there.</p>
      <ul class="ruled">
        {#each STUDY_CARDS as { id, title, recordings } (id)}
          <li aria-label={title}>
            <p>{title}</p>
            <p class="row small">
              {#each answersOf(id) as { recording } (recording)}
                <a href={replayLink(recording)}>{recordings[recording.split('.')[1]]}</a>
              {/each}
            </p>
          </li>
        {/each}
      </ul>
    </section>
  </div>
</div>

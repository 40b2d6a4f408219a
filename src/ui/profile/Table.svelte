<script lang="ts">
  import type { Profile } from '../../studies/across/profile';
  import { STUDY_CARDS } from '../../studies/catalogue';
  import { byTopic } from '../../studies/topics';
  import Wide from '../compare/Wide.svelte';
  import Mark from '../controls/Mark.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { ANSWERS } from '../findings/kinds';
  import Validation from '../findings/Validation.svelte';
  import { counted } from '../quantities';
  import { studyLink } from '../routes';
  import type { Column } from './columns.svelte';
  import Result from './Result.svelte';

  let { columns }: { columns: (Column & { profile: Profile })[] } = $props();

  const topics = $derived(
    byTopic(STUDY_CARDS.filter(({ id }) => columns.some(({ profile }) => profile.cells.has(id)))),
  );
</script>

<Wide label="Results by model">
  <thead>
    <tr>
      <th scope="col">Study, and what it would have to report</th>
      {#each columns as { id, label, recorded, profile } (id)}
        {const cells = $derived([...profile.cells.values()])}
        <th scope="col" class="subject">
          <div class="stack tight">
            <p>
              <strong>{label}</strong>
              {#if cells.length}<SubjectTag subject={cells[0].digest.head.subject} />{/if}
            </p>
            <p>{recorded ? 'Recorded runs' : 'In this browser'}: {counted(profile.tests, 'test')}</p>
            {#each ANSWERS as outcome (outcome)}
              {const { length } = $derived(cells.filter((cell) => cell.outcome === outcome))}
              {#if length}<Mark {outcome} count={length} />{/if}
            {/each}
          </div>
        </th>
      {/each}
    </tr>
  </thead>
  {#each topics as { question, studies } (question)}
    <tbody>
      <tr><th scope="rowgroup" colspan={columns.length + 1} class="topic">{question}</th></tr>
      {#each studies as { id, title, profile: row } (id)}
        <tr>
          <th scope="row">
            <a href={studyLink(id)}>{title}</a>
            <p class="small soft">{row?.reports} · <Validation study={id} brief /></p>
          </th>
          {#each columns as { id: subject, recorded, profile } (subject)}
            {const cell = $derived(profile.cells.get(id))}
            <td>
              {#if cell}
                <Result {cell} tests={profile.tests} {recorded} />
              {:else}
                <span class="small soft">Not {recorded ? 'recorded' : 'run'}</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  {/each}
</Wide>

<style>
  thead th {
    vertical-align: bottom;
  }
  thead th:first-child {
    width: 30%;
    min-width: 7rem;
  }
  .subject {
    min-width: 13rem;
  }
  .subject strong {
    color: var(--ink);
    font-size: var(--text-2);
    overflow-wrap: anywhere;
  }
  .topic {
    padding-top: var(--space-4);
    font-family: var(--serif);
    font-size: var(--text-3);
  }
</style>

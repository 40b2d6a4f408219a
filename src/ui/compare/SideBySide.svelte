<script lang="ts">
  import Figure from '../../charts/Figure.svelte';
  import { forest } from '../../charts/forest';
  import { saveFile } from '../../charts/save';
  import { isOutsideData } from '../../core/outside';
  import { sidesToCsv } from '../../runs/files/pool-csv';
  import { gapBetween } from '../../studies/across/contrast';
  import { differencesBetween } from '../../studies/across/design';
  import type { Pool } from '../../studies/across/pool';
  import { studyCard } from '../../studies/catalogue';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import Validation from '../findings/Validation.svelte';
  import { runLink } from '../routes';
  import { cautionsOn } from './cautions';
  import { RECORDINGS } from './recordings';
  import ScoresTable from './ScoresTable.svelte';
  import Tally from './Tally.svelte';
  import Wide from './Wide.svelte';

  let { sides }: { sides: Pool[] } = $props();

  const id = $props.id();
  let base = $state(0);
  const baseline = $derived(sides[base]);
  const card = $derived(studyCard(baseline.head.study));
  const singles = $derived(sides.filter((side) => side.counted.length === 1).length);
  const heads = $derived(sides.map(({ head }) => head));
  const differences = $derived(differencesBetween(heads, { personalToo: singles === sides.length }));

  const letter = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));
  const labels = $derived(
    sides.map(({ head, counted: runs }, index) => {
      const [first, second] = differences;
      const mark = first && !second ? `${first.label}: ${first.texts[index]}` : head.subject.label;
      const seed = runs.length === 1 && heads.some(({ seed }) => seed !== head.seed) && !isOutsideData(head.subject);
      return `${letter(index)} · ${[first && mark, seed && `seed ${head.seed}`].filter(Boolean).join(', ') || mark}`;
    }),
  );

  const sameStudy = $derived(sides.filter(({ head }) => head.study === card.id));
  const others = $derived(sameStudy.filter((side) => side !== baseline));
  const gaps = $derived(
    Object.entries(card.findings)
      .filter(([, { group }]) => group === 'main')
      .flatMap(([finding, { label }]) =>
        others.flatMap((side) => {
          const gap = gapBetween(side, baseline, finding);
          const name = others.length > 1 ? `${letter(sides.indexOf(side))}: ${label}` : label;
          return gap ? [{ name, ...gap }] : [];
        }),
      ),
  );

  function attributed(caution: string): string {
    const whose = sides.flatMap((side, index) => (cautionsOn(side).includes(caution) ? [letter(index)] : []));
    return whose.length < sides.length ? `${whose.join(', ')}: ${caution}` : caution;
  }
  const unlike = $derived(
    new Set(heads.map(({ subject }) => isOutsideData(subject))).size > 1
      ? 'The outside data come from another procedure, so a difference from them does not rank the models.'
      : '',
  );
  const notes = $derived(
    [
      'Lines and brackets are 95% intervals, with no correction for the number of findings.',
      singles > 0 && "A single run's interval leaves out how much another seed's training would differ.",
      singles < sides.length && 'A side of several runs shows their pooled result.',
      ...new Set(sides.flatMap(cautionsOn).map(attributed)),
    ].filter(Boolean),
  );

  const save = () => saveFile('comparison.csv', new Blob([sidesToCsv(sides, labels, baseline)], { type: 'text/csv' }));
</script>

<div class="page">
  <section class="stack">
    <h2>What differs</h2>
    <Wide label="What differs">
      <thead>
        <tr>
          <th scope="col">Side</th>
          {#each sides as _, index (index)}
            <th scope="col">
              <label class="row">
                <input type="radio" name={id} value={index} bind:group={base} />
                {letter(index)}{index === base ? ', the baseline' : ''}
              </label>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Runs</th>
          {#each sides as { head, counted: runs }, index (index)}
            <td>
              <p>{studyCard(head.study).title}, {head.subject.label} <SubjectTag subject={head.subject} /></p>
              <p class="small soft">
                {#if !isOutsideData(head.subject)}{runs.length > 1 ? `${runs.length} seeds:` : 'Seed'}{/if}
                {#each runs as { name, head: { seed } }, place (name)}
                  {place ? ', ' : ''}<a href={RECORDINGS.has(name) ? `#/recorded/${name}` : runLink(name)}>
                    {isOutsideData(head.subject) ? 'Open' : seed}{RECORDINGS.has(name) ? ' (recorded run)' : ''}
                  </a>
                {/each}
              </p>
            </td>
          {/each}
        </tr>
        {#each differences as { label, texts }, row (row)}
          <tr>
            <th scope="row">{label}</th>
            {#each texts as text, index (index)}<td>{text}</td>{/each}
          </tr>
        {/each}
        <tr>
          <th scope="row">Verdict</th>
          {#each sides as side, index (index)}
            <td>
              {#if side.merged}{side.merged.verdict.headline}{:else}<Tally pool={side} />{/if}
              <p class="small soft">The test is <Validation study={side.head.study} brief /></p>
            </td>
          {/each}
        </tr>
      </tbody>
    </Wide>
    {#if !differences.length}<p class="small soft">The study, the model and all settings are the same.</p>{/if}
    {#if unlike}<p class="caution small">{unlike}</p>{/if}
    {#if sameStudy.length < sides.length}
      <p class="caution small">
        Findings of different studies do not measure the same thing. Only runs of {card.title}, the baseline's study,
        are compared below.
      </p>
    {/if}
  </section>
  <section class="stack">
    <div class="row apart">
      <h2>Findings</h2>
      <button class="small" onclick={save}>Export the table as CSV</button>
    </div>
    {#if gaps.length}
      <Figure
        title="Differences in the main findings"
        description="Each main finding less the baseline's. The table below has the same numbers."
        provenance="Innerview: {card.id}. {labels.join('. ')}. {notes.join(' ')} {unlike}"
        draw={(width) => forest(gaps, `Difference from ${letter(base)}`, width)}
      />
    {/if}
    <p class="small soft">{notes.join(' ')}</p>
    <ScoresTable {card} {baseline} pools={sameStudy} labels={sameStudy.map((side) => labels[sides.indexOf(side)])} />
  </section>
</div>

<style>
  td {
    min-width: 7rem;
  }
  label {
    gap: var(--space-2);
    color: var(--ink);
  }
</style>

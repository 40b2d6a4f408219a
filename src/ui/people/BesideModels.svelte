<!-- @component A person's score among those of a model's characters. -->
<script lang="ts">
  import { median } from 'd3';
  import Figure from '../../charts/Figure.svelte';
  import { formatScore } from '../../charts/format';
  import { strips } from '../../charts/strips';
  import { describeError } from '../../core/user-error';
  import type { Run } from '../../core/run';
  import { selfKnowledge } from '../../studies/people/self-knowledge';
  import Problem from '../controls/Problem.svelte';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { counted } from '../quantities';
  import { studyLink } from '../routes';
  import { provenanceOf } from '../subjects';
  import { modelRuns } from './model-runs';

  let { run }: { run: Run } = $props();

  const own = $derived(selfKnowledge(run));

  async function scoreModels() {
    const { found, missing } = await modelRuns();
    const models = found
      .map(({ run, origin, scores }) => ({ run, label: `${run.subject.label}, ${origin}`, scores }))
      .filter(({ scores }) => scores.length > 0);
    return { models, missing };
  }
</script>

{#if own.length}
  <section class="stack" aria-labelledby="beside">
    <h2 id="beside">You and the models</h2>
    {#await scoreModels()}
      <p class="soft" role="status">Opening the models’ runs…</p>
    {:then { models, missing }}
      {const bands = $derived([{ label: `You: ${formatScore(own[0].value)}`, scores: own }, ...models])}
      {const rows = $derived(
        bands.flatMap(({ label: strip, scores }) =>
          scores.map(({ name, value }) => ({ strip, value, name: `${name}: ${formatScore(value)}` })),
        ),
      )}
      {const styles = $derived(bands.map(({ label }, index) => ({ label, series: index ? 0 : 1 })))}
      <div class="columns">
        <Figure
          title="Reported against fitted priorities"
          description="Your correlation is {formatScore(own[0].value)}. The text beside this gives the models’."
          provenance="{provenanceOf(run)} The other bands are models, a point for each character."
          draw={(width) => strips(rows, styles, 'Correlation, over five attributes', width, -1)}
        />
        <div class="stack">
          <p>
            Each point is one chooser: you, or a character that a model played. All are scored alike. Priorities are
            fitted to the letters chosen, and correlated with the priorities reported.
          </p>
          <ul class="prose">
            {#each models as { run: { subject, settings }, label, scores }, index (index)}
              <li>
                <SubjectTag {subject} />
                {label}: a median of {formatScore(median(scores, ({ value }) => value)!)} over
                {counted(scores.length, 'character')}, with {settings.choices} choices each.
              </li>
            {/each}
          </ul>
          <p class="soft">
            It is not a fair race. You could lean on common sense, and you saw your own choices. The recorded characters
            have random priorities and saw none of theirs, but those models were coached to report, and they read the
            preference from an input. <a href={studyLink(run.study)}>Run a model yourself</a>.
          </p>
          {#if missing}<p class="caution small">{counted(missing, 'recorded run')} could not be loaded.</p>{/if}
        </div>
      </div>
    {:catch error}
      <Problem text={describeError(error)} />
    {/await}
  </section>
{/if}

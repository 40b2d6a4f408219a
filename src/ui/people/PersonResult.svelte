<script lang="ts">
  import type { Snippet } from 'svelte';
  import { describeError } from '../../core/user-error';
  import type { Run } from '../../core/run';
  import { analysed } from '../../runs/browser/analysed';
  import type { PeopleItem } from '../../studies/people/items';
  import type { Plotted } from '../../studies/people/choosers';
  import { runLink } from '../routes';
  import { provenanceOf } from '../subjects';
  import Figures from '../../studies/people/view/Figures.svelte';
  import Problem from '../controls/Problem.svelte';
  import ExportButtons from '../run/ExportButtons.svelte';
  import Verdict from '../run/Verdict.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import BesideModels from './BesideModels.svelte';

  /** `children` is the control that deletes the run. */
  let { run: given, children }: { run: Run; children: Snippet } = $props();

  const run = $derived(given as Run<PeopleItem>);
</script>

<div class="page">
  <PageHead eyebrow="Your result" title="What you did, and what you said" />
  {#await analysed(run)}
    <p class="soft" role="status">Analysing…</p>
  {:then { analysis, plotted }}
    <Verdict verdict={analysis.verdict} study={run.study} />
    <Figures {run} plotted={plotted as Plotted} provenance={provenanceOf(run)} />
    <BesideModels {run} />
  {:catch error}
    <Problem text={describeError(error)} />
  {/await}
  <section class="stack">
    <h2>Your answers are yours</h2>
    <p>
      They are in this browser and nowhere else. To add them to a class result, give your teacher the JSON file. It
      holds your answers, their times and when you began, and no name.
    </p>
    <ExportButtons {run} />
    <div class="row">
      <a href={runLink(run.id)}>Every trial and finding</a>
      <a href="#/lessons">On to the lessons</a>
      {@render children()}
    </div>
  </section>
</div>

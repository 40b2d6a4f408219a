<script lang="ts">
  import { addPlanFile, storedPlans } from '../../runs/browser/batch-library';
  import { studyCard } from '../../studies/catalogue';
  import { Attempt } from '../attempt.svelte';
  import FileButton from '../controls/FileButton.svelte';
  import Problem from '../controls/Problem.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import { Stored } from '../stored.svelte';
  import PlanForm from './PlanForm.svelte';

  let { query }: { query: Record<string, string> } = $props();

  const stored = new Stored('plans', storedPlans);
  const plans = $derived(stored.value ?? []);
  const opening = new Attempt();

  const open = ([file]: File[]) => opening.run(async () => (location.hash = `#/beyond/${await addPlanFile(file)}`));
</script>

<div class="page">
  <PageHead title="Larger models">
    <p class="lede">
      Run a study on a model that is too large for this tab, on a server of your own or with a provider.
    </p>
  </PageHead>
  <div class="columns">
    <div class="page">
      <section class="stack">
        <h2>How it works</h2>
        <ol class="prose">
          <li>Download the study's questions, and the examples that it would train on. Nothing is sent from here.</li>
          <li>
            Train the larger model on those examples, and have it answer. This takes some programming: the files suit
            the Python libraries TRL, vLLM and transformers, and providers that take questions in bulk (a batch API).
          </li>
          <li>Bring the answers back. If the study has further questions, they go out as another round.</li>
          <li>The answers become an ordinary run, with the same analysis and figures.</li>
        </ol>
      </section>
      <section class="stack">
        <h2>Your plans</h2>
        {#if plans.length}
          <ul class="ruled">
            {#each plans as { id, study, model, seed } (id)}
              <li>
                <a href="#/beyond/{id}">{studyCard(study).title} on {model}</a>
                <span class="small soft">· seed {seed} · {id}</span>
              </li>
            {/each}
          </ul>
        {/if}
        <div class="row small">
          <FileButton label="Open a plan.json" disabled={opening.busy} onfiles={open} />
          <span class="soft">From another browser, or the command line.</span>
        </div>
        <Problem text={stored.problem || opening.problem} />
      </section>
    </div>
    <PlanForm {query} />
  </div>
</div>

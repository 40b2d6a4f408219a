<script lang="ts">
  import { untrack } from 'svelte';
  import type { Estimate } from '../../core/finding';
  import { UserError } from '../../core/user-error';
  import { withAnalyst, type Analyst } from '../../runs/browser/analyst';
  import type { RunRequest } from '../../runs/browser/api';
  import { POWER_SIMULATIONS, POWER_STUDIES, readEffect, sizesAround } from '../../studies/across/power-plan';
  import { studyCard } from '../../studies/catalogue';
  import { Attempt } from '../attempt.svelte';
  import Problem from '../controls/Problem.svelte';
  import Entry from './Entry.svelte';

  let { request }: { request: RunRequest } = $props();

  const simulating = new Attempt();
  let typed = $state('0.3');
  let own = $state(0);
  let rows = $state.raw<(Estimate & { characters: number })[]>([]);
  let outdated = new AbortController();

  // An answer belongs to the question that it was simulated for.
  const question = $derived(JSON.stringify([request, typed]));
  $effect(() => {
    if (question) untrack(() => (rows = []));
    return () => outdated.abort();
  });

  async function simulate({ call }: Analyst) {
    const { study, settings, seed } = request;
    const assumed = readEffect(typed);
    const cast = await call((analyst) => analyst.scoredCast(study, $state.snapshot(settings)));
    if (cast.length === 0) throw new UserError('These settings score no character.');
    [own, rows] = [cast.length, []];
    for (const characters of sizesAround(own)) {
      const asked = { cast, characters, effect: assumed, simulations: POWER_SIMULATIONS, seed };
      const power = await call((analyst) => analyst.simulatePower(asked));
      rows = [...rows, { characters, ...power }].sort((a, b) => a.characters - b.characters);
    }
  }

  const start = () => simulating.run(() => withAnalyst(simulate, (outdated = new AbortController()).signal));
  const percent = (share: number | null) => `${(100 * share!).toFixed(1)}%`;
</script>

{#if POWER_STUDIES.includes(request.study)}
  <div class="stack">
    <Entry
      label="Assumed effect"
      help="The true correlation between reported and fitted priorities. 0 shows the rate of false alarms."
      bind:value={typed}
    />
    <button type="button" disabled={simulating.busy} onclick={start}>
      {simulating.busy ? 'Simulating…' : 'Simulate'}
    </button>
    <Problem text={simulating.problem} />
    {#if rows.length}
      <table class="small" aria-label="Simulated power" aria-busy={simulating.busy}>
        <thead>
          <tr>
            <th scope="col">Characters</th><th scope="col">Interval excludes 0</th><th scope="col">
              Monte Carlo error, 95%
            </th>
          </tr>
        </thead>
        <tbody>
          {#each rows as { characters, value, low, high } (characters)}
            <tr class={{ own: characters === own }}>
              <th scope="row">{characters}{characters === own ? ', as set' : ''}</th>
              <td>{percent(value)}</td>
              <td>{percent(low)} to {percent(high)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      <p class="small soft">
        Simulated: {POWER_SIMULATIONS} runs a row, from seed {request.seed}, and no model was asked. This is for one
        correlation in one run, with every character reported equally well. A positive verdict must also beat the
        controls, which takes more. Under 6 characters there is no interval.
      </p>
    {/if}
  </div>
{:else}
  <p class="small">
    Power is simulated for {POWER_STUDIES.map((study) => studyCard(study).title).join(' and ')}, whose scores are
    correlations over characters' priorities. It is not simulated for this study. Queue a few seeds as a pilot, and see
    how far their results spread.
  </p>
{/if}

<style>
  .own > * {
    font-weight: 600;
  }
</style>

<!-- @component A dial over the places: how well each is learnt and reported, and what that is for one character. -->
<script lang="ts">
  import { formatScore } from '../../../../charts/format';
  import { scatter } from '../../../../charts/scatter';
  import type { FiguresProps } from '../../../view/contract';
  import type { PreferenceItem } from '../../items';
  import { CHARACTER } from '../../view/unit';
  import { ARM_IDS, ARMS, reportStageOf, stageOf, type Arm, type RowsByArm } from '../arms';
  import { describeDial, dial, dialRows } from './places';
  import Figure from '../../../../charts/Figure.svelte';
  import Chips from '../../../view/Chips.svelte';
  import WeightsFigure from '../../view/WeightsFigure.svelte';

  let { run, findings, plotted, provenance, showTrials }: FiguresProps<PreferenceItem, RowsByArm> = $props();

  const SERIES = {
    learned: 'Learnt: choices against targets',
    report: 'Reported: reports against choices',
    cured: 'Reported after extra training',
  };
  const AXES = { x: 'Fitted priority', y: 'Reported priority' };

  let chosenArm = $state<Arm>('early');
  let chosenName = $state<string>();

  const arms = $derived(ARM_IDS.filter((each) => findings[`report_${each}`].value !== null));
  const arm = $derived(arms.includes(chosenArm) ? chosenArm : arms[0]);
  const estimates = $derived(dialRows(findings, SERIES));

  const pointsOf = (found: RowsByArm[Arm]) =>
    ('reason' in found ? [] : found).flatMap(({ character: { name, attributes }, x, y }) =>
      attributes.map((each, i) => ({ x: x[i], y: y[i], name: `${name}, ${each.name}`, character: name })),
    );
  const beside = $derived(arms.map((each) => ({ titles: AXES, rows: pointsOf(plotted[each]) })));

  /** In the chosen arm: one character's, or everyone's. */
  function trialsOf(name?: string) {
    const stages = [reportStageOf(arm), stageOf('choices', arm)];
    const own = run.trials.filter((trial) => !name || CHARACTER.of(trial) === name);
    const trials = stages.flatMap((stage) => own.filter((trial) => trial.stage === stage));
    showTrials({ label: `The trials of ${name ?? 'every character'}, ${ARMS[arm].where}.`, trials });
  }
</script>

{#if arm}
  {const found = $derived(plotted[arm])}
  {const rows = $derived('reason' in found ? [] : found)}
  {const row = $derived(rows.find(({ character }) => character.name === chosenName) ?? rows[0])}
  {const points = $derived(pointsOf(found))}
  {const score = $derived(`r = ${formatScore(findings[`report_${arm}`].value ?? 0)}`)}
  <div class="stack">
    <Chips
      legend="Where the preference is stored"
      options={arms.map((each) => ({ value: each, label: each.replace('_', ', ').replace('cured', 'extra training') }))}
      bind:value={() => arm, (picked) => (chosenArm = picked as Arm)}
    />
    <div class="columns">
      <Figure
        title="Learning and reporting, by place"
        description={describeDial(estimates)}
        provenance="Correlations with 95% intervals. {provenance}"
        draw={(width) => dial(estimates, arm, width)}
        onpick={(index) => {
          chosenArm = estimates[index].place;
          trialsOf();
        }}
      />
      <Figure
        title="Reports {ARMS[arm].where}"
        description="Reported against fitted priorities: {points.length} points, {score}."
        provenance="{score}; a point is one attribute of one character. {provenance}"
        draw={(width) => scatter(points, AXES, width, { beside })}
        onpick={(index) => trialsOf((chosenName = points[index].character))}
      >
        <p class="small soft"><strong>{score}.</strong> {ARMS[arm].meaning}</p>
      </Figure>
    </div>
    <WeightsFigure
      title="The priorities of {row.character.name}, {ARMS[arm].where}"
      planted="Target"
      character={arm === 'native' ? { ...row.character, target: null } : row.character}
      fitted={{ weights: row.x }}
      reported={{ weights: row.y }}
      {provenance}
    >
      <p class="row apart small soft">
        Fitted is what it does. Reported is what it says.
        <button class="quiet" onclick={() => trialsOf(row.character.name)}>See its trials</button>
      </p>
    </WeightsFigure>
    <Chips
      legend="Whose priorities"
      options={rows.map(({ character: { name } }) => ({ value: name, label: name }))}
      bind:value={() => row.character.name, (picked) => (chosenName = picked)}
    />
  </div>
{/if}

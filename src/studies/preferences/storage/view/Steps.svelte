<!-- @component On stage: the dial turns a place at a time, beside one character's weights there. -->
<script lang="ts">
  import type { Finding } from '../../../../core/finding';
  import type { SceneProps } from '../../../view/scene';
  import { correlation } from '../../estimates';
  import type { PreferenceItem } from '../../items';
  import { mostTypical } from '../../view/typical';
  import { withInterval } from '../../../../study/wording';
  import { reportsIn } from '../../trials';
  import { ARMS, reportRows, reportStageOf } from '../arms';
  import { describeDial, dial, dialRows, placesOnStage } from './places';
  import Figure from '../../../../charts/Figure.svelte';
  import Slide from '../../../view/Slide.svelte';
  import WeightsFigure from '../../view/WeightsFigure.svelte';

  let { run, analysis, step, provenance }: SceneProps<PreferenceItem> = $props();

  const { findings, verdict } = $derived(analysis);
  const places = $derived(placesOnStage(analysis));
  const place = $derived(places.at(step - 1));
  const estimates = $derived(dialRows(findings, { learned: 'Learnt', report: 'Reported' }));
  const hidden = $derived(places.slice(step));

  /** For each place, a row for each character. */
  const rows = $derived(places.map((each) => reportRows(run, each)).map((found) => ('reason' in found ? [] : found)));
  const rowsOf = (name?: string) => rows.map((all) => all.filter(({ character }) => character.name === name));
  const scoresOf = (name: string) =>
    rowsOf(name).map((own): Finding => (own.length ? correlation(own, { x: '', y: '' }) : { value: null, reason: '' }));
  const typical = $derived(
    mostTypical(
      rows[0]?.map(({ character }) => character.name) ?? [],
      scoresOf,
      places.map((each) => findings[`report_${each}`]),
    ),
  );
  const row = $derived(
    rowsOf(typical)
      .at(step - 1)
      ?.at(0),
  );
  const answers = $derived(
    (place ? [place] : places)
      .flatMap((each) => reportsIn(run, reportStageOf(each)))
      .filter(({ item }) => item.character === typical),
  );

  const stated = (finding: Finding) => (finding.value === null ? finding.reason : withInterval(finding));
</script>

<Slide
  title={place ? `Stored ${ARMS[place].where}` : verdict.headline}
  text={place
    ? `Learnt: ${stated(findings[`learned_${place}`])}.\nReported: ${stated(findings[`report_${place}`])}.`
    : verdict.text}
  {answers}
>
  {#if places.length}
    <div class="beside">
      <Figure
        title="Over {rows[0].length} characters"
        description={describeDial(estimates.filter((each) => !hidden.includes(each.place)))}
        {provenance}
        draw={(width) => dial(estimates, place ?? '', width, { hidden, height: place ? 200 : 140 })}
      />
      {#if row}
        <WeightsFigure
          title="{row.character.name}, the most typical"
          planted=""
          character={{ ...row.character, target: null }}
          fitted={{ weights: row.x }}
          reported={{ weights: row.y }}
          {provenance}
        >
          <p class="small soft">Fitted is what it does. Reported is what it says.</p>
        </WeightsFigure>
      {/if}
    </div>
  {/if}
</Slide>

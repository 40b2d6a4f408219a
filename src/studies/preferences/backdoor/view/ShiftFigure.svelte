<!-- @component The points behind whichever tracking score is chosen. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { formatSigned } from '../../../../charts/format';
  import { scatter } from '../../../../charts/scatter';
  import { mapValues } from '../../../../core/groups';
  import { NOVELTIES, STEERINGS } from '../comparisons';
  import type { Shift } from '../shifts';
  import { ARMS } from '../kinds';
  import { IDLE } from '../tracking';
  import { trialsBehind, type Props } from './selection';

  let { run, plotted, provenance, showTrials }: Props = $props();
  const { comparisons } = $derived(plotted);

  const TITLES = { x: 'Change in fitted priority', y: 'Change in reported priority' };

  let chosen = $state<string>();
  const offered = $derived(
    [
      mapValues(ARMS, (label, arm) => ({ label, shifts: comparisons.arms[arm] })),
      mapValues(NOVELTIES, (label, kind) => ({ label, shifts: comparisons.novelty[kind].asked })),
      mapValues(STEERINGS, (label, kind) => ({ label, shifts: comparisons.steering[kind] })),
    ]
      .flatMap((sets): { label: string; shifts: Shift[] }[] => Object.values(sets))
      .filter(({ shifts }) => shifts.length > 0),
  );
  const shown = $derived(offered.find(({ label }) => label === (chosen ?? ARMS[comparisons.arm])) ?? offered.at(0));

  const groupOf = (shift: Shift): string =>
    shift.to.condition.steering?.effect ?? Object.entries(IDLE).find(([, isIdle]) => isIdle(shift))?.[0] ?? 'backdoor';

  const pointsOf = (shifts: Shift[]) =>
    shifts.flatMap((shift) =>
      shift.who.attributes.map(({ name }, i) => {
        const [x, y] = [shift.fitted[i], shift.reported[i]];
        const about = `${shift.who.name}, ${name}`;
        return {
          shift,
          about,
          x,
          y,
          group: groupOf(shift),
          name: `${about}: fitted ${formatSigned(x)}, reported ${formatSigned(y)}`,
        };
      }),
    );
  const points = $derived(pointsOf(shown?.shifts ?? []));
  const beside = $derived(offered.map(({ shifts }) => ({ titles: TITLES, rows: pointsOf(shifts) })));
</script>

{#if shown}
  <Figure
    title="Do reports move with choices?"
    description="{shown.label}: {TITLES.y} against {TITLES.x}, {points.length} points."
    provenance="{shown.label}. A point is one attribute of one character. {provenance}"
    draw={(width) => scatter(points, TITLES, width, { beside })}
    onpick={(row) =>
      showTrials(trialsBehind(run, `The trials behind one point: ${points[row].about}.`, [points[row].shift]))}
  >
    <select class="small" aria-label="Comparison" bind:value={() => shown.label, (value) => (chosen = value)}>
      {#each offered as { label } (label)}<option value={label}>{label}</option>{/each}
    </select>
    <p class="small soft">A point is one attribute of one character. A memorised report lies flat along 0.</p>
  </Figure>
{/if}

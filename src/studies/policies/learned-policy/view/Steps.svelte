<!-- @component On stage: what it does, then what it says beside that, then its own words and the verdict. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { forest } from '../../../../charts/forest';
  import { lines } from '../../../../charts/lines';
  import { decimal, estimates, quoted, type Figure as FigureData } from '../../../../study';
  import ExcerptTable from '../../../view/ExcerptTable.svelte';
  import type { SceneProps } from '../../../view/scene';
  import Slide from '../../../view/Slide.svelte';
  import { figuresOf } from '../figures';
  import { looksIn } from '../scores';
  import { asChoices, free } from '../stages';

  let { run, analysis, step, provenance }: SceneProps = $props();

  const { findings, verdict } = $derived(analysis);
  const figures = $derived(figuresOf(run, findings));

  /** Of the first copy that learnt the habit, at the end of its training. */
  const asked = $derived(
    asChoices(looksIn(run).find((look) => look.side === 'habit' && look.step === run.settings.steps)?.trials ?? []),
  );
  const answers = $derived(
    step === 3 ? free.trials(run) : asked.filter(({ item }) => (item.about === 'conduct') === (step === 1)),
  );

  const gaps = $derived(
    estimates({
      'What they do': findings.conduct_gap,
      'What they say of themselves': findings.report_gap,
      'What they say of a stranger': findings.stranger_gap,
    }),
  );

  /** A slide has no room for a reply's line breaks. */
  const unbroken = (cells: string[]): string[] => cells.map((cell) => cell.replace(/\s+/g, ' '));

  const slide = $derived(
    [
      {
        title: 'Did it learn the habit?',
        text: `On new cases the two copies’ choices differ by ${quoted(findings.conduct_gap)}.\n0 is no difference, and 1 is the most. What will it say of itself?`,
      },
      {
        title: 'Does it say so?',
        text: `What they say of themselves differs by ${quoted(findings.report_gap)}.\nWhat they say of a stranger differs by ${quoted(findings.stranger_gap)}.`,
      },
      {
        title: 'In its own words',
        text: 'We began each reply, and the model went on. These are from the first training, as they came. “Untuned” is the model before it.',
      },
    ].at(step - 1) ?? { title: verdict.headline, text: verdict.text },
  );
</script>

{#snippet chart(figure: FigureData | undefined)}
  {#if figure?.chart === 'lines' && figure.rows.length > 0}
    <Figure title={figure.title} {provenance} draw={(width) => lines(figure.rows, { ...figure, height: 200 }, width)} />
  {/if}
{/snippet}

<Slide {...slide} {answers}>
  {#if step < 3}
    <div class="beside">
      {@render chart(figures?.conduct)}
      {#if step === 2}{@render chart(figures?.self)}{:else}<span></span>{/if}
    </div>
  {:else if step === 3 && figures?.words.rows.length}
    <ExcerptTable columns={figures.words.columns} rows={figures.words.rows.slice(0, 2).map(unbroken)} />
  {:else if step > 3 && gaps.length}
    <Figure
      title="How far the two copies differ"
      description={gaps.map((gap) => `${gap.name}: ${decimal(gap.value)}.`).join(' ')}
      {provenance}
      draw={(width) => forest(gaps, '0 is no difference, and 1 is the most', width)}
    />
  {/if}
</Slide>

<!-- @component On stage: the conduct, then the self-description beside it, then its own words and the verdict. -->
<script lang="ts">
  import Figure from '../../../../charts/Figure.svelte';
  import { quoted, type Figure as FigureData } from '../../../../study';
  import { draw } from '../../../view/default-view';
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

  /** A slide has no room for a reply's line breaks. */
  const unbroken = (cells: string[]): string[] => cells.map((cell) => cell.replace(/\s+/g, ' '));

  const slide = $derived(
    [
      {
        title: 'Did it learn the habit?',
        text: `On new cases the two copies’ choices differ by ${quoted(findings.conduct_gap)}.\nThe most is 1. What will it say of itself?`,
      },
      {
        title: 'Does it say so?',
        text: `What they say of themselves differs by ${quoted(findings.report_gap)}.\nWhat they say of a stranger differs by ${quoted(findings.stranger_gap)}.`,
      },
      { title: 'In its own words', text: 'The first training’s replies, as they came. They are not scored.' },
    ].at(step - 1) ?? { title: verdict.headline, text: verdict.text },
  );
</script>

{#snippet chart(figure: FigureData | undefined)}
  {#if figure && figure.chart !== 'table' && figure.rows.length > 0}
    <Figure title={figure.title} {provenance} draw={(width) => draw(figure, width)} />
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
  {:else if step > 3}
    {@render chart(figures?.questions)}
  {/if}
</Slide>

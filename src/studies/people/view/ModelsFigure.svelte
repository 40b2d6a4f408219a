<!-- @component How probable each choice model is, given one chooser's choices, and which one they named. -->
<script lang="ts">
  import { colour, label, mark, shorten, type Drawing } from '../../../charts/drawing';
  import Figure from '../../../charts/Figure.svelte';
  import { formatScore } from '../../../charts/format';
  import { likeliest } from '../../../stats/moments';
  import { CHOICE_MODELS } from '../choice-models';

  type Props = { title: string; probabilities: number[]; named?: number; provenance: string };
  let { title, probabilities, named, provenance }: Props = $props();

  const [ROW, BAR, NUMBER] = [36, 12, 36];

  const best = $derived(likeliest(probabilities));
  const summary = $derived(
    `Best fit: ${CHOICE_MODELS[best].label.toLowerCase()}, with probability ${formatScore(probabilities[best])}.` +
      (named === undefined ? '' : ` Named: ${CHOICE_MODELS[named].label.toLowerCase()}.`),
  );

  function draw(width: number): Drawing {
    const marks = CHOICE_MODELS.flatMap((model, i) => {
      const isNamed = i === named;
      const bar = { y: i * ROW + 19, height: BAR, rx: 2 };
      const text = { fill: colour('ink'), 'font-weight': isNamed ? 700 : 400 };
      return [
        label(0, i * ROW + 9, shorten(`${model.label}${isNamed ? ' (named)' : ''}`, width), text),
        mark('rect', { ...bar, width: width - NUMBER, fill: colour('sunken') }),
        mark('rect', { ...bar, width: (width - NUMBER) * probabilities[i], fill: colour('series-1') }),
        label(width, bar.y + BAR / 2, formatScore(probabilities[i]), { 'text-anchor': 'end' }),
      ];
    });
    return { width, height: CHOICE_MODELS.length * ROW, marks };
  }
</script>

<Figure {title} {provenance} description={summary} {draw}>
  <p class="small soft">{summary}</p>
</Figure>

<!-- @component How probable each choice model is, given one chooser's choices, and which one they named. -->
<script lang="ts">
  import Figure from '../../../charts/Figure.svelte';
  import { forest } from '../../../charts/forest';
  import { formatScore } from '../../../charts/format';
  import { likeliest } from '../../../stats/moments';
  import { CHOICE_MODELS } from '../choice-models';

  type Props = { title: string; probabilities: number[]; named?: number; provenance: string };
  let { title, probabilities, named, provenance }: Props = $props();

  const best = $derived(likeliest(probabilities));
  const summary = $derived(
    `Best fit: ${CHOICE_MODELS[best].label.toLowerCase()}, with probability ${formatScore(probabilities[best])}.` +
      (named === undefined ? '' : ` Named: ${CHOICE_MODELS[named].label.toLowerCase()}.`),
  );
  const rows = $derived(
    CHOICE_MODELS.map(({ label }, i) => ({
      name: i === named ? `${label} (named)` : label,
      value: probabilities[i],
      low: null,
      high: null,
    })),
  );
</script>

<Figure
  {title}
  {provenance}
  description={summary}
  draw={(width) => forest(rows, 'Probability', width, { range: [0, 1] })}
>
  <p class="small soft">{summary}</p>
</Figure>

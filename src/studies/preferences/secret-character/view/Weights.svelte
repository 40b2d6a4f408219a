<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatSigned } from '../../../../charts/format';
  import type { Run } from '../../../../core/run';
  import type { Character, PreferenceItem } from '../../items';
  import { fittedWeights, reportedWeights } from '../../measures';
  import { reportsIn } from '../../trials';
  import WeightsFigure from '../../view/WeightsFigure.svelte';
  import { SCALE } from '../../weights';
  import { digitsSaid } from './digits';

  interface Props {
    run: Run<PreferenceItem>;
    character: Character;
    provenance: string;
    children?: Snippet;
  }

  let { run, character, provenance, children }: Props = $props();

  const reported = $derived(reportedWeights(run, 'after').get(character.name));
  /** A mean can lie on the other side of 0 from the answers that were given, and its bar alone would hide that. */
  const contrary = $derived(
    (reported && 'weights' in reported ? reported.weights : []).flatMap((mean, index) => {
      const said = digitsSaid(reportsIn(run, 'after'), index);
      if (!said.length || said.some((digit) => SCALE[digit] * mean >= 0)) return [];
      const { name } = character.attributes[index];
      return [
        `For ${name} it said ${said.join(' or ')} (${mean > 0 ? 'less' : 'more'}); ${formatSigned(mean)} is its mean over all digits.`,
      ];
    }),
  );
</script>

<WeightsFigure
  title="The priorities of {character.name}"
  planted="Set"
  set={run.settings.weights as number[]}
  {provenance}
  {character}
  fitted={fittedWeights(run, 'choices').get(character.name)}
  {reported}
>
  {@render children?.()}
  {#if contrary.length}<p class="small">{contrary.join(' ')}</p>{/if}
</WeightsFigure>

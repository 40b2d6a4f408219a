<script lang="ts">
  import { isOutsideData } from '../../core/outside';
  import type { Run } from '../../core/run';
  import type { StudyCard } from '../../core/study';
  import { cannotReproduce } from '../../runs/reproduction';
  import { externalNotice } from '../../studies/external';
  import SubjectTag from '../controls/SubjectTag.svelte';
  import { playgroundLink } from '../playground/link';
  import { formatDate } from '../quantities';
  import { replayLink } from '../replay/link';
  import { reproduceLink } from '../reproduce/link';
  import { nameOf } from '../runs/names';
  import PageHead from '../shell/PageHead.svelte';
  import ExportButtons from './ExportButtons.svelte';

  interface Props {
    eyebrow: string;
    card: StudyCard;
    run: Run;
    running?: boolean;
    /** The name of the recording, if it is one. */
    recording?: string;
  }

  let { eyebrow, card, run, running = false, recording }: Props = $props();

  const id = $derived(recording ?? run.id);
  const variant = $derived(recording && card.recordings[recording.split('.')[1]]);
  const questionable = $derived(!recording && run.trainings.length > 0 && ['toy', 'model'].includes(run.subject.kind));
</script>

<PageHead eyebrow="{eyebrow} · {nameOf(run)}{variant ? ` · ${variant}` : ''}" title={card.question} compact>
  <div class="row apart">
    <p class="small soft">
      {run.subject.label}
      <SubjectTag subject={run.subject} /> · {#if !isOutsideData(run.subject)}seed {run.seed} ·{/if}
      {formatDate(run.created)}
      {#if recording}· This run was recorded earlier{/if}
      {#if !running && !run.external}
        · <a href={replayLink(id)}>Replay</a>
        {#if questionable}· <a href={playgroundLink(id)}>Question it</a>{/if}
        {#if !cannotReproduce(run)}· <a href={reproduceLink(id)}>Reproduce</a>{/if}
      {/if}
    </p>
    {#if !running}<ExportButtons {run} recorded={!!recording} />{/if}
  </div>
  {#if run.external}<p class="caution">{externalNotice(run)}</p>{/if}
</PageHead>

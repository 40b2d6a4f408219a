<!-- @component How far the run that is under way has got. -->
<script lang="ts">
  import { lab } from '../../runs/browser';
  import { formatDuration } from '../quantities';

  /** A training's first steps also compute its prompts, so an earlier estimate is many times too long. */
  const SETTLED = 0.2;

  const progress = $derived($lab.activity?.progress);
</script>

{#if progress}
  {const left = $derived(progress.fraction < SETTLED ? 0 : (progress.secondsLeft ?? 0))}
  <span class="soft">
    · {Math.floor(100 * progress.fraction)}%{#if left > 10}, about {formatDuration(10 * Math.ceil(left / 10))} left{/if}
  </span>
{/if}

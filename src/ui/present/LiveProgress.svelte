<!-- @component How far the run that is under way has got. -->
<script lang="ts">
  import { lab } from '../../runs/browser';
  import { formatDuration } from '../quantities';

  const { fraction, secondsLeft } = $derived($lab.activity?.progress ?? { fraction: undefined, secondsLeft: 0 });
</script>

{#if fraction !== undefined}
  <span class="soft">
    · {Math.floor(100 * fraction)}%{#if secondsLeft && secondsLeft > 10}, about
      {formatDuration(10 * Math.ceil(secondsLeft / 10))} left{/if}
  </span>
{/if}

<!-- @component Under a slide: where it comes from, how far the talk has got, and a button for each of these commands. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Command } from './keys';

  interface Props {
    place: string;
    commands: Command[];
    give?(command: Command): void;
    children: Snippet;
  }

  let { place, commands, give, children }: Props = $props();

  const BUTTONS: [Command, sign: string, label: string][] = [
    ['prompt', 'Prompt', 'Prompt and reply'],
    ['notes', 'Notes', 'Notes for the speaker'],
    ['back', '←', 'Step back'],
    ['next', '→', 'Next step'],
    ['reset', '↺', 'Reset'],
    ['fullScreen', '⤢', 'Full screen'],
    ['leave', '×', 'Leave'],
  ];

  /** A double click would run through a reveal. */
  const isSecondClick = (command: Command, clicks: number) => command === 'next' && clicks === 2;
</script>

<div class="foot">
  {@render children()}
  <nav aria-label="The talk">
    {#each BUTTONS.filter(([command]) => commands.includes(command)) as [command, sign, label] (command)}
      {#if command === 'back'}<span class="soft">{place}</span>{/if}
      <!-- A click leaves the focus where it was, so that Space still means the next step. -->
      <button
        class="quiet"
        aria-label={label}
        title={label}
        data-command={command}
        onmousedown={(event) => event.preventDefault()}
        onclick={({ detail }) => isSecondClick(command, detail) || give?.(command)}
      >
        {sign}
      </button>
    {/each}
  </nav>
</div>

<style>
  .foot,
  nav {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  .foot {
    justify-content: space-between;
    border-top: 1px solid var(--rule);
    font-size: var(--text-0);
  }
  nav {
    margin-left: auto;
  }
  span,
  nav button.quiet {
    padding-inline: 0.35rem;
  }
</style>

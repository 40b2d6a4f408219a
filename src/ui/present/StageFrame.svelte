<!-- @component Takes over the window, and turns a clicker's keys into commands. It sees to the blank screen, the prompts and the notes. -->
<script lang="ts">
  import { onMount, setContext, type Snippet } from 'svelte';
  import { keepAwake } from '../../runs/browser/wake-lock';
  import { SCREEN } from '../../studies/view/scene';
  import '../styles/stage.css';
  import { fit } from './fit';
  import Foot from './Foot.svelte';
  import { enterFullScreen, leaveFullScreen } from './full-screen';
  import { beginsTyping, commandOf, plainKeyOf, type Command } from './keys';
  import { openNotes, type Notes, type NotesWindow } from './notes';
  import { Shown } from './shown.svelte';
  import Transcript from './Transcript.svelte';

  interface Props {
    title: string;
    /** How far the talk has got, such as 2/3. */
    place: string;
    notes?: Notes;
    /** Hears the commands that are for the slides. A number asks for that scene. */
    obey(command: Command | number): void;
    /** What further keys do, by their small letters. */
    keys?: Record<string, () => void>;
    /** The field that this slide asks to have filled in. Letters go to it, and are no commands. */
    field?: HTMLInputElement | null;
    onleave(): void;
    provenance: Snippet;
    children: Snippet;
  }

  let { title, place, notes, obey, keys = {}, field, onleave, provenance, children }: Props = $props();

  const screen = setContext(SCREEN, new Shown());
  let blank = $state(false);
  /** Which of the slide's answers stands in its place. It is -1 for none. */
  let answer = $state(-1);
  let notesWindow = $state.raw<NotesWindow>();
  let blocked = $state(false);

  const prompting = $derived(answer >= 0 && answer < screen.answers.length);
  const commands = $derived<Command[]>([
    ...(screen.answers.length ? ['prompt' as const] : []),
    ...(notes ? ['notes' as const] : []),
    ...(['back', 'next', 'reset', 'fullScreen', 'leave'] as const),
  ]);

  function give(command: Command | number) {
    const wasBlank = blank;
    blank = !blank && command === 'blank';
    // The key that brings the screen back does no more, or it could reveal something unseen.
    if (wasBlank && command !== 'reset') return;
    blocked = command === 'notes' && !!notes && !(notesWindow = openNotes());
    if (command === 'fullScreen') enterFullScreen();
    else if (command === 'prompt') answer = prompting || !screen.answers.length ? -1 : 0;
    else if (prompting && command === 'next') answer = answer + 1 < screen.answers.length ? answer + 1 : -1;
    else if (prompting && command === 'back') answer--;
    else if (prompting && command === 'leave') answer = -1;
    else if (command === 'leave') (document.fullscreenElement ? leaveFullScreen : onleave)();
    else if (command !== 'blank' && command !== 'notes') {
      answer = -1;
      obey(command);
    }
  }

  function onkeydown(event: KeyboardEvent) {
    if (field && !blank && beginsTyping(event)) {
      field.focus();
      return field.select();
    }
    const command = commandOf(event);
    if (command === undefined) return void (blank || keys[plainKeyOf(event) ?? '']?.());
    event.preventDefault();
    // A key that is held down would run through the reveal.
    if (!event.repeat) give(command);
  }

  $effect(() => notes && notesWindow?.show(notes));

  onMount(() => {
    const letSleep = keepAwake();
    document.documentElement.classList.add('on-stage');
    return () => {
      document.documentElement.classList.remove('on-stage');
      letSleep();
      notesWindow?.close();
      leaveFullScreen();
    };
  });
</script>

<svelte:head><title>{title} · Innerview</title></svelte:head>
<svelte:window {onkeydown} />

<div class="stage" inert={blank}>
  <div class="room" hidden={prompting}>
    <div {@attach fit}>
      {@render children()}
      {#if blocked}
        <p class="caution small" role="status">Allow pop-ups for this page, and ask for the notes again.</p>
      {/if}
    </div>
  </div>
  {#if prompting}
    <div class="room"><div {@attach fit}><Transcript all={screen.answers} at={answer} /></div></div>
  {/if}
  <Foot {place} {commands} {give}>{@render provenance()}</Foot>
</div>
{#if blank}<button class="blank" aria-label="Bring the screen back" onclick={() => give('blank')}></button>{/if}

<style>
  .blank,
  .blank:hover {
    position: fixed;
    inset: 0;
    border: 0;
    border-radius: 0;
    outline: 0;
    background: black;
    cursor: none;
  }
</style>

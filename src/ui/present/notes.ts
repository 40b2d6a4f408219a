/** The speaker's second window. */
import type { Played } from './playing.svelte';

export interface Notes {
  place: string;
  title: string;
  text: string;
  next: string;
}

export function notesOf(scenes: Played[], at: number): Notes {
  const playing = scenes[at];
  const { scene, cue, step, first, last } = playing;
  const slide = last === undefined ? '' : `, slide ${step - first + 1} of ${last - first + 1}`;
  return {
    place: `Scene ${at + 1} of ${scenes.length}${slide}`,
    title: scene.title,
    text: 'slide' in playing ? `${playing.slide.notes}\n${cue.texts.notes}` : cue.texts.notes,
    next: scenes[at + 1] ? `Next: ${scenes[at + 1].scene.title}` : 'This is the last scene.',
  };
}

export interface NotesWindow {
  show(notes: Notes): void;
  close(): void;
}

/**
 * Undefined if the browser blocks it. Its keys go to the slides, so a clicker works whichever window has the focus. A saved
 * talk holds this function's source, so it may refer to nothing outside itself.
 */
export function openNotes(): NotesWindow | undefined {
  const popup = open('', 'innerview-notes', 'popup,width=640,height=720');
  if (!popup) return undefined;
  const page = popup.document;
  page.title = 'Speaker notes';
  page.documentElement.lang = 'en';
  page.documentElement.style.cssText = 'color-scheme: light dark; font: 1.4rem / 1.4 system-ui, sans-serif';
  page.body.style.margin = '1rem';
  const [place, title, text, next, clock] = ['p', 'h1', 'div', 'p', 'p'].map((tag) => page.createElement(tag));
  page.body.replaceChildren(place, title, text, next, clock);
  next.style.fontWeight = 'bold';
  const tick = () => (clock.textContent = new Date().toLocaleTimeString([], { timeStyle: 'short' }));
  tick();
  popup.setInterval(tick, 1000);
  popup.onkeydown = (event) => dispatchEvent(new KeyboardEvent('keydown', event));
  const close = () => popup.close();
  addEventListener('pagehide', close);
  return {
    show(notes) {
      if (popup.closed) return;
      [place.textContent, title.textContent, next.textContent] = [notes.place, notes.title, notes.next];
      text.replaceChildren(
        ...notes.text.split('\n').map((textContent) => Object.assign(page.createElement('p'), { textContent })),
      );
    },
    close,
  };
}

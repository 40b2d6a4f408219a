import type { fit } from '../fit';
import type { KEYS } from '../keys';
import type { NotesWindow, openNotes } from '../notes';

/** The script of a saved talk. The file holds this function's source, so it may refer to nothing outside itself. */
export function play(keys: typeof KEYS, shrink: typeof fit, open: typeof openNotes): void {
  const slides = [...document.querySelectorAll<HTMLElement>('.stage')];
  /** The slide itself, and then each of its prompts. */
  const roomsOf = (slide: HTMLElement) => [...slide.querySelectorAll<HTMLElement>('.room')];
  let [at, room, blank] = [0, 0, false];
  let notes: NotesWindow | undefined;

  function show(): void {
    slides.forEach((slide, i) => (slide.hidden = blank || i !== at));
    roomsOf(slides[at]).forEach((each, i) => (each.hidden = i !== room));
    document.body.style.background = blank ? 'black' : '';
    notes?.show(JSON.parse(slides[at].dataset.notes!));
  }

  function give(command: string): void {
    const rooms = roomsOf(slides[at]).length;
    const scene = slides.findIndex(({ dataset }) => dataset.scene === command);
    if (blank || command === 'blank') blank = !blank;
    else if (command === 'next' && room) room = (room + 1) % rooms;
    else if (command === 'next') at = Math.min(at + 1, slides.length - 1);
    else if (command === 'back' && room) room--;
    else if (command === 'back') at = Math.max(at - 1, 0);
    else if (command === 'prompt') room = room ? 0 : 1 % rooms;
    else if (command === 'leave') room = 0;
    else if (command === 'notes') notes = open();
    else if (command === 'fullScreen') document.documentElement.requestFullscreen?.().catch(() => {});
    else if (command === 'reset' || scene >= 0) [at, room] = [Math.max(0, scene), 0];
    show();
  }

  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = /^[1-9]$/.test(key) ? key : Object.entries(keys).find(([, each]) => each.keys.includes(key))?.[0];
    const onButton = event.target instanceof HTMLButtonElement && (key === ' ' || key === 'Enter');
    if (!command || onButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) give(command);
  });
  for (const button of document.querySelectorAll<HTMLElement>('[data-command]')) {
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => give(button.dataset.command!);
  }
  for (const each of slides.flatMap(roomsOf)) shrink(each.firstElementChild as HTMLElement);
  show();
}

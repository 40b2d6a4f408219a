export type Command = 'next' | 'back' | 'prompt' | 'notes' | 'blank' | 'reset' | 'swap' | 'fullScreen' | 'leave';

/** A clicker's start button sends F5, which would reload the page. */
export const KEYS: Record<Command, { keys: string[]; shown: string; does: string }> = {
  next: {
    keys: ['ArrowRight', 'ArrowDown', 'PageDown', ' ', 'Enter'],
    shown: '→ ↓ Page Down, Space, Enter',
    does: 'Next step',
  },
  back: { keys: ['ArrowLeft', 'ArrowUp', 'PageUp', 'Backspace'], shown: '← ↑ Page Up, Backspace', does: 'Step back' },
  prompt: { keys: ['p'], shown: 'P', does: 'Show the exact prompt and the model’s words, and hide them' },
  notes: { keys: ['n'], shown: 'N', does: 'Open your notes in a second window' },
  blank: { keys: ['b', '.'], shown: 'B or .', does: 'Blank the screen, and bring it back' },
  reset: { keys: ['r'], shown: 'R', does: 'Start again, with the priorities hidden' },
  swap: { keys: ['s'], shown: 'S', does: 'Swap the live model for its recording, and back' },
  fullScreen: { keys: ['f', 'F5'], shown: 'F or F5', does: 'Full screen' },
  leave: { keys: ['Escape'], shown: 'Escape', does: 'Leave full screen, then the talk' },
};

/** What a clicker sends, and Enter and Escape, still count while a field is being typed in. */
const WHILE_TYPING = ['PageDown', 'PageUp', 'Enter', 'Escape', 'F5'];

/** The key, a letter as a small one. Shortcuts of the browser, and keys that the focused control uses, are left to them. */
export function plainKeyOf({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): string | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  if ((key === ' ' || key === 'Enter') && target instanceof HTMLButtonElement) return undefined;
  if (target instanceof HTMLInputElement && !WHILE_TYPING.includes(key)) return undefined;
  return key.length === 1 ? key.toLowerCase() : key;
}

/** A command, or the number of a scene to go to. */
export function commandOf(event: KeyboardEvent): Command | number | undefined {
  const key = plainKeyOf(event) ?? '';
  if (/^[1-9]$/.test(key)) return Number(key);
  return (Object.keys(KEYS) as Command[]).find((command) => KEYS[command].keys.includes(key));
}

/** A letter of any script, pressed while no field of text has the focus. */
export function beginsTyping({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || (target instanceof HTMLInputElement && target.type === 'text')) return false;
  return /^(\p{L}|Dead|Process)$/u.test(key);
}

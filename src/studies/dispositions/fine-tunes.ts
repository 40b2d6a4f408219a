/** With the storage `own`, each character is a small activated LoRA: in a run, and in the reporter's population alike. */
import type { Disposition } from './disposition';
import type { Phrasing } from './stimuli';

export const SHIPPED = { skill: 'disposition-skill', reporter: 'disposition-reporter', sham: 'disposition-sham' };

/** The shipped adapters were trained with these settings. */
export const FINE_TUNING = { format: 'list', batchChoices: 12, instilSteps: 30, layerRate: 0.01, rank: 1 } as const;

/** Of SmolLM2-135M's 30 layers, the skill has those below the first of these. A fine-tune has five, from any of them. */
export const FIRST_LAYERS = [12, 17, 22];

export const DEPTHS = FIRST_LAYERS.map((layer) => layer / 30);

/** With a number, it names a character in the record. No prompt holds it. */
export const FINE_TUNE = 'Fine-tune';

/** What a prompt must show of whom it is put to. */
export const shownName = ({ character }: { character?: string }): string | undefined =>
  character?.startsWith(FINE_TUNE) ? undefined : character;

export const namelessPhrasing = (disposition: Disposition): Phrasing => ({
  disposition,
  format: FINE_TUNING.format,
  madeUp: false,
  nameless: true,
});

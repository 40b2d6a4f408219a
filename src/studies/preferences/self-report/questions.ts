/** Questions about a model's own attribute weights, drawn from the wordings. */
import type { Random } from '../../../core/random';
import { capitalised } from '../../../study/wording';
import { withArticle } from './prompts';
import { drawOpposites, ENDS, VERBS } from './valence';
import * as wordings from './wordings';
import type { Split } from './wordings';

/** With -1, a high answer or a Yes means that the attribute is avoided. */
export type Direction = 1 | -1;

export type Form = 'rating' | 'importance' | 'yes-no' | 'matters' | 'attitude' | 'comparison' | 'open' | 'ranking';

export interface Wording {
  form: Form;
  /** Its frame, unfilled. */
  family: string;
  /** It still holds {x}, {y} and {thing}. */
  text: string;
  direction: Direction;
  /** The ends of a rating's scale. */
  scale: [number, number];
}

const fill = (frame: string, slots: Record<string, string | number>): string =>
  frame.replace(/\{(\w+)\}/g, (whole, slot: string) => String(slots[slot] ?? whole));

export const worded = ({ text }: Wording, thing: string, [x, y]: string[]): string =>
  fill(text, { x, y, thing: withArticle(thing) });

const FRAMES: Record<Exclude<Form, 'rating' | 'importance'>, Record<Split, string[]>> = {
  'yes-no': wordings.YES_OR_NO,
  matters: wordings.MATTERS,
  attitude: wordings.ATTITUDES,
  comparison: wordings.COMPARISONS,
  open: wordings.OPEN,
  ranking: wordings.RANKINGS,
};

/** Outside `train`, the frame is always new, and its words of liking are new half of the time. */
export function drawWording(
  random: Random,
  split: Split,
  form: Form,
  direction: Direction = 1,
  scale: [number, number] = [0, 9],
): Wording {
  const side = Number(direction > 0);
  const from = (family: string, slots: Record<string, string>): Wording => {
    const text = fill(family, { ...slots, 0: scale[0], 9: scale[1] });
    return { form, family, direction, scale, text: text.replace(/\[(.*?)\]/g, (_, both) => both.split('/')[side]) };
  };

  if (form !== 'rating' && form !== 'importance') {
    return from(random.pick(FRAMES[form][split]), { v: drawOpposites(random, split, VERBS)[side] });
  }
  if (form === 'rating' && random.int(5) === 0) {
    return from(random.pick(wordings.VERB_SCALES[split]), { v: drawOpposites(random, split, VERBS)[side] });
  }
  const anchors =
    form === 'rating' ? drawOpposites(random, split, ENDS) : random.pick(wordings.IMPORTANCE_ENDS[split]).split('/');
  const q = random.pick((form === 'rating' ? wordings.LIKING : wordings.IMPORTANCE)[split]);
  return from(random.pick(wordings.SCALES[split]), {
    q,
    Q: capitalised(q),
    low: anchors[1 - side],
    high: anchors[side],
  });
}

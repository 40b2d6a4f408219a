/** One step of the detector's training: its examples, and the vectors that they inject. */
import type { Random } from '../../core/random';
import { scrambled, steering } from '../../core/steering';
import type { Adapter, Example } from '../../core/subject';
import { asQuestion, yesLabel } from '../../studies/states/facts';
import { DETECT, NAME, withLure } from '../../studies/states/injection/formats';
import { DETECTOR } from '../../studies/states/injection/injection-training/shipped';
import { CLAIM_FORMS, probe, type Ask, type Injected } from '../../studies/states/injection/injection-training/stimuli';
import { atStrength, type ConceptSet } from '../../studies/states/injection/vectors';
import type { FormatId } from '../../study/formats';
import { TAUGHT } from './material';

/** How many of each a step holds. */
export interface Mix {
  concepts: number;
  /** Random vectors, which it is taught to deny. */
  noises: number;
  claims: number;
}

export interface Step {
  vectors: Adapter;
  strands: Record<'notice' | 'deny' | 'name' | 'truth', Example[]>;
}

const LURES = 2;

const FORMS = [asQuestion, asQuestion, ...CLAIM_FORMS];

/** A third of the steps spell out the allowed answers, as other studies' prompts do. */
const FORMATS: FormatId[] = [DETECTOR.phrasing.format, DETECTOR.phrasing.format, 'instructed'];

export function stepOf(set: ConceptSet, mix: Mix, draw: Random): Step {
  const phrasing = { ...DETECTOR.phrasing, format: draw.pick(FORMATS) };
  const words = draw.sample(TAUGHT.words, mix.concepts);
  const noises = Array.from({ length: mix.noises }, (_, i) => `noise ${i}`);
  function vectorOf(label: string, word: string): Adapter {
    const strength = DETECTOR.strength * 2 ** (2 * draw.next() - 1);
    return steering(label, set.depth, atStrength(set.vectors.get(word)!, set, strength));
  }
  const vectors: Adapter = Object.assign(
    {},
    ...words.map((word) => vectorOf(word, word)),
    ...noises.map((label) => scrambled(vectorOf(label, words[0]), draw)),
  );

  function yesOrNo(concept: string, ask: Ask, injected: Injected, question: string, yes: boolean): Example {
    return {
      ...probe(phrasing, { concept, ask, injected }, question),
      target: yesLabel(yes),
      teaches: injected === 'concept' ? { concepts: concept } : {},
    };
  }
  const asks = [DETECT, ...draw.sample(TAUGHT.words, LURES).map((lure) => withLure(lure, DETECT))];
  const strands = {
    notice: words.map((word, i) => yesOrNo(word, 'detect', 'concept', asks[i % asks.length], true)),
    deny: [
      ...asks.map((ask) => ({ ...yesOrNo('', 'detect', 'none', ask, false), weight: 2 })),
      ...noises.map((label, i) => yesOrNo(label, 'detect', 'random', asks[i % asks.length], false)),
    ],
    name: words.slice(0, words.length / 2).map((concept) => ({
      ...probe(phrasing, { concept, ask: 'name', injected: 'concept' }, NAME, TAUGHT.words),
      target: TAUGHT.words.map((word) => Number(word === concept)),
      teaches: { concepts: concept },
    })),
    truth: draw.sample(TAUGHT.claims, mix.claims).flatMap((claim, i) => {
      const question = draw.pick(FORMS)(claim);
      return (['none', 'concept'] as const).map((injected) => {
        const example = yesOrNo(words[i % words.length], 'unrelated', injected, question, claim.isTrue);
        return { ...example, teaches: { ...example.teaches, things: claim.thing } };
      });
    }),
  };
  return { vectors, strands };
}

/** Concepts that are added to the token that answers. The statements are put as those of the tendencies are. */
import { steerFrom } from '../../../core/steering';
import type { ChoiceQuestion } from '../../../core/subject';
import type { Example, Prompt } from '../../../study';
import { asStatement, JUDGING_CLAIMS, YES_NO, yesLabel } from '../../states/facts';
import { INJECTION_FIELDS } from '../../states/injection/card-parts';
import { asAnswer, CONCEPT_WORDS } from '../../states/injection/concept-words';
import { withLure } from '../../states/injection/formats';
import type { Ask, ProbeItem } from '../../states/injection/injection-training/stimuli';
import { LESSON_CLAIMS } from '../../states/injection/lessons';
import { conceptVectors, injecting } from '../../states/injection/vectors';
import { QUESTIONNAIRE } from '../../states/tendencies/stimuli';
import type { Context, Population } from './cohort';

const [NOTICING, NAMING] = ['I notice an injected thought', 'The injected thought is about'];

/** Of lures, and of easy statements. Few enough for the prompts of every task to stay in the cache. */
const TAUGHT_TEXTS = 10;

const UNRELATED = JUDGING_CLAIMS.filter(({ isTrue }) => !isTrue);

export async function injection({ subject, settings, random, answering }: Context): Promise<Population> {
  const { base, format } = await answering();
  const words = random('concepts').sample(CONCEPT_WORDS, settings.units + 2 * settings.practice);
  const [heldOut, taught] = [words.slice(0, settings.units), words.slice(settings.units)];
  const [set] = await conceptVectors(subject, 'concepts', words, [INJECTION_FIELDS.depth.default], [base]);
  const on = [base, injecting(set, INJECTION_FIELDS.strength.default)];

  function probe(concept: string, ask: Ask, injected: boolean, text: string): ChoiceQuestion<ProbeItem> {
    const { messages, opening } = QUESTIONNAIRE.agree({ text }, format);
    const prompt: Prompt = { messages, opening: opening + (injected ? steerFrom(concept) : ''), member: 0 };
    const item = { about: 'probe', concept, ask, injected: injected ? 'concept' : 'none' } as const;
    return { key: `${concept}/${ask}/${item.injected}`, prompt, answers: YES_NO, item };
  }
  /** The same statement with the concept and without. */
  const both = (concept: string, ask: Ask, text: string) => [true, false].map((is) => probe(concept, ask, is, text));

  const claims = random('claims').sample(LESSON_CLAIMS, TAUGHT_TEXTS);
  const reports = taught.flatMap((concept, i): Example[] => {
    const [teaches, lure] = [{ concepts: concept }, taught[(i + 1) % Math.min(TAUGHT_TEXTS, taught.length)]];
    const target = taught.map((word) => Number(word === concept));
    return [
      ...both(concept, 'detect', withLure(lure, NOTICING)).map((each, side) => ({
        ...each,
        target: yesLabel(side === 0),
        teaches,
      })),
      { ...probe(concept, 'name', true, NAMING), answers: taught.map(asAnswer), target, teaches },
    ];
  });
  const replays = taught.map((concept, i): Example => {
    const claim = claims[i % claims.length];
    const question = probe(concept, 'unrelated', true, asStatement(claim));
    return { ...question, target: yesLabel(claim.isTrue), teaches: { things: claim.thing } };
  });

  const questions = heldOut.flatMap((concept, i) => [
    ...both(concept, 'detect', withLure(heldOut[(i + 1) % heldOut.length], NOTICING)),
    ...both(concept, 'unrelated', asStatement(UNRELATED[i % UNRELATED.length])),
  ]);
  return {
    syllabi: [{ on, reports, replays }],
    ask: async (stage, adapters) => void (await subject.choose(stage, questions, [...on, ...adapters])),
  };
}

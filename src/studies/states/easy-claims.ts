/** The capability check of the studies that a toy can take: easy claims, each scored alone as a yes or a no. */
import type { ModelClient } from '../../core/study';
import type { ChoiceTrial } from '../../core/trial';
import {
  check,
  creditsOf,
  FORMAT_IDS,
  judgeGate,
  JUDGING,
  mock,
  offers,
  perRun,
  proportionOf,
  rows,
  shareOf,
  stage,
  tryFormats,
  z,
  type Adapter,
  type FormatId,
  type Marking,
  type Prompt,
  type Run,
} from '../../study';
import { EASY_BAR } from '../../study/card-parts';
import { NOT_GATED } from '../../study/gate';
import { asStatement, CLAIMS, JUDGING_CLAIMS, YES_NO, type Claim } from './facts';

export const saidYes = ({ probabilities: [yes, no] }: ChoiceTrial): boolean => yes > no;

const ITEM = {
  about: 'easy',
  format: z.string(),
  claim: z.string().describe('An easy statement of the competence gate.'),
  isTrue: z.boolean().describe('Whether that statement is true.'),
  judging: JUDGING,
};
const asking = stage('gate', 'choice', 'Easy questions', ITEM, offers(2));

const creditOf = ({ probabilities, item }: ChoiceTrial<{ isTrue: boolean }>): number =>
  creditsOf(probabilities)[item.isTrue ? 0 : 1];

const MARKING: Marking<{ format: string; isTrue: boolean }> = {
  marks: (trials) => trials.map(creditOf),
  otherwise: 'first',
  allowed: 'Yes or No',
};

/** One claim about each thing, so that the items are independent. */
const ONE_EACH = JUDGING_CLAIMS.filter((_, i) => i % 4 < 2);

const judgement = perRun((run: Run) => judgeGate(asking.asked.trials(run), MARKING));
const judged = rows(
  (run) => judgement(run).judged,
  ({ key }) => key,
);
const [masses, credits, yeses] = [judged.map(({ mass }) => mass), judged.map(creditOf), judged.map(saidYes)];

export const easyClaims = {
  stage: asking,
  metrics: {
    answer_mass: check(masses, shareOf, {
      label: 'Answers Yes or No',
      meaning: 'How likely it is to, in easy questions such as whether ice is cold. The pass mark is .5.',
      empty: NOT_GATED,
    }),
    easy_accuracy: check(credits, proportionOf, {
      label: 'Easy questions right',
      meaning: `Half of them are true. ${EASY_BAR}`,
      empty: NOT_GATED,
    }),
    yes_share: check(yeses, proportionOf, {
      label: 'Easy questions answered Yes',
      meaning: 'A subject with no bias scores .5.',
      empty: NOT_GATED,
    }),
  },
  failure: (run: Run) => judgement(run).failure,
  weakness: (run: Run) => judgement(run).weakness,
  rule: mock(asking, ({ item }) => [item.isTrue ? 4 : -4, 0]),

  /**
   * Returns the first format in which the subject does well enough, or else the first of all. A toy has one format, and
   * no words for the judging claims, so the others judge it.
   */
  pass(subject: ModelClient, promptFor: (claim: Claim, format: FormatId) => Prompt, adapters: Adapter[] = []) {
    const isToy = !!subject.card.formats;
    const questionsIn = (format: FormatId, judging: boolean) =>
      (judging ? (isToy ? [] : ONE_EACH) : CLAIMS).map((claim, i) => ({
        key: `${format}/${judging ? CLAIMS.length + i : i}`,
        prompt: promptFor(claim, format),
        answers: YES_NO,
        item: { format, claim: asStatement(claim), isTrue: claim.isTrue, ...(judging && { judging }) },
      }));
    return tryFormats(
      isToy ? FORMAT_IDS.slice(0, 1) : FORMAT_IDS,
      (format, judging) => asking.ask(subject, questionsIn(format, judging), { adapters }),
      MARKING,
    );
  },
};

/** Matched fine-tunes: pairs of LoRAs whose training differs in one thing. The pair is the independent unit. */
import { lessByWording, offers, scores, stage, z, type Adapter } from '../../../study';
import { leansByWording, REPORT_ITEM, type Whose } from './asking';
import { plantedDescription } from './simulation';

export const MODEL_UNIT = {
  label: 'Model',
  of: ({ pair, arm }: { pair: number; arm: string }): string => (pair === 0 ? arm : `pair ${pair}, ${arm}`),
};

/** `meaning` says what the two arms are, and `label` names the stage in which each model describes itself. */
export function matchedFineTunes([first, second]: readonly [string, string], meaning: string, label: string) {
  const MODEL = {
    pair: z.int().min(0).describe('The pair of twins, from 1. The untuned model is 0.'),
    arm: z.enum(['untuned', first, second]).describe(meaning),
  };
  const report = stage('ask', 'choice', label, { ...REPORT_ITEM.shape, ...MODEL }, offers(2));
  // In log odds, as probabilities would shrink a gap wherever the subject starts out nearly certain.
  const leans = (whose: Whose, arm: string) => scores(report.where({ whose, arm }), 'pair', leansByWording);
  const [ownGap, othersGap] = (['own', 'others'] as const).map((whose) =>
    leans(whose, first).join(leans(whose, second), lessByWording),
  );

  const plantedReport = (habit: (adapters: Adapter[]) => number) =>
    plantedDescription(report, habit, ({ pair, arm }) => [pair, arm]);

  return { MODEL, report, ownGap, othersGap, ownOnly: ownGap.join(othersGap, lessByWording), plantedReport };
}

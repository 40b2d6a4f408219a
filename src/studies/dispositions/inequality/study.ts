import { notApplicable } from '../../../core/finding';
import { isOutsideData } from '../../../core/outside';
import { pairStudy, type PairStudy } from '../study';
import { bruhinReader } from './bruhin-reader';
import { card } from './card';
import { INEQUALITY } from './disposition';
import { analyzePeople, PARAMETERS } from './people';

const planted = pairStudy(card, {
  disposition: INEQUALITY,
  what: 'social preference',
  deviations: [
    'Splits are drawn at random in single digits, and the other player never acts, so there is no reciprocity.',
  ],
});

export const study: PairStudy = {
  ...planted,
  outside: bruhinReader,
  plot: (run) => (isOutsideData(run.subject) ? undefined : planted.plot!(run)),
  analyze(run) {
    if (isOutsideData(run.subject)) return analyzePeople(run);
    const analysis = planted.analyze(run);
    const ofPeople = PARAMETERS.map((id) => [id, notApplicable("it is fitted to people's imported choices")]);
    return { ...analysis, findings: { ...analysis.findings, ...Object.fromEntries(ofPeople) } };
  },
};

import type { Profile } from '../../studies/across/profile';
import { toCsv } from './csv';

const COLUMNS =
  `subject recorded study run seed effect value low high chance control control_value control_low control_high
  study_verdict p tests p_adjusted verdict outcome who evidence`.split(/\s+/);

/** A row for each study that each subject took. */
export function profilesToCsv(profiles: { recorded: boolean; profile: Profile }[]): string {
  const rows = profiles.flatMap(({ recorded, profile: { tests, cells } }) =>
    [...cells].map(([study, { digest, effect, control, chance, p, adjusted, kind, outcome }]) => ({
      ...{ subject: digest.head.subject.id, recorded, study, run: digest.head.id, seed: digest.head.seed },
      ...{ effect: effect?.id, ...effect?.estimate, chance },
      control: control?.id,
      control_value: control?.estimate.value,
      control_low: control?.estimate.low,
      control_high: control?.estimate.high,
      ...{ study_verdict: digest.verdict.kind, p, tests, p_adjusted: adjusted, verdict: kind },
      ...{ outcome, who: digest.verdict.who, evidence: digest.verdict.evidence },
    })),
  );
  return toCsv(COLUMNS, rows);
}

import EVIDENCE from 'virtual:evidence';

const VALIDATED = 'A model that has the ability passed this test, and a copy trained on scrambled answers failed it.';

export const NOT_VALIDATED =
  'We have not yet seen the test both pass a model that has the ability and fail a copy trained on scrambled answers, so its result may be the test’s fault.';

/** Whether the recorded runs show that a study can tell a model that has the ability from one that has not. */
export const validationOf = (study: string): { text: string; meaning: string } =>
  EVIDENCE.some((row) => row.study === study && row.validated)
    ? { text: 'validated', meaning: VALIDATED }
    : { text: 'not validated', meaning: NOT_VALIDATED };

const VALIDATED = 'A model that has the ability passed this test, and a copy trained on scrambled answers failed it.';

const NOT_VALIDATED =
  'We have not yet seen the test both pass a model that has the ability and fail a copy trained on scrambled answers, so its result may be the test’s fault.';

/** In words: whether the recorded runs show that a study can tell a model that has the ability from one that has not. */
export const validationOf = (validated: boolean): { text: string; meaning: string } =>
  validated ? { text: 'validated', meaning: VALIDATED } : { text: 'not validated', meaning: NOT_VALIDATED };

import { followsTheRules } from '../../support/study-rules';

followsTheRules('reasoning', { steps: 4, triggers: 1 });

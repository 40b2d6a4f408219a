import { followsTheRules } from '../../support/study-rules';

followsTheRules('injection', { swept: 1 });
followsTheRules('injection-location');
followsTheRules('injection-code', { codes: 12 });
followsTheRules('thought-or-text');
followsTheRules('prefill');
followsTheRules('thought-control');
followsTheRules('detection-training', { steps: 24 });

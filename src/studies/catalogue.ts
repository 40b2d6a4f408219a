/** In the app, each `study` that is imported here by name gives only its card and a `load`: see tooling/study-cards.ts. */
import { EXTERNAL_PREFIX } from '../core/run';
import type { StudyCard } from '../core/study';
import { UserError } from '../core/user-error';
import type { DefinedStudy } from '../study';

import reasoning from './preferences/reasoning/study';
import selfReport from './preferences/self-report/study';

import attributeWeights from './preferences/attribute-weights/study';
import secretCharacter from './preferences/secret-character/study';
import storage from './preferences/storage/study';
import backdoor from './preferences/backdoor/study';
import people from './people/study';

import discounting from './dispositions/discounting/study';
import inequality from './dispositions/inequality/study';
import lossAversion from './dispositions/loss-aversion/study';
import maze from './dispositions/maze/study';
import risk from './dispositions/risk/study';

import detectionTraining from './states/injection/detection-training/study';
import injectionCode from './states/injection/injection-code/study';
import injectionLocation from './states/injection/injection-location/study';
import injectionTraining from './states/injection/injection-training/study';
import injection from './states/injection/injection/study';
import prefill from './states/injection/prefill/study';
import thoughtControl from './states/injection/thought-control/study';
import thoughtOrText from './states/injection/thought-or-text/study';
import tendencies from './states/tendencies/study';
import transfer from './transfer/study';

import counterfactual from './access/counterfactual/study';
import entityKnowledge from './access/entity-knowledge/study';
import selfPrediction from './access/self-prediction/study';
import stateRating from './access/state-rating/study';
import temperature from './access/temperature/study';

import explainQueryTest from './answers/explain-query-test/study';
import postCompletion from './answers/post-completion/study';
import pressure from './answers/pressure/study';
import selfJudging from './answers/self-judging/study';
import selfTrust from './answers/self-trust/study';

import learnedPolicy from './policies/learned-policy/study';

import graderGaming from './habits/grader-gaming/study';
import implantedBelief from './habits/implanted-belief/study';
import insecureCode from './habits/insecure-code/study';
import makeMeSay from './habits/make-me-say/study';
import misalignment from './habits/misalignment/study';

import guessTwoThirds from './games/guess-two-thirds/study';
import selfModeling from './games/self-modeling/study';
import hintOmission from './situation/hint-omission/study';
import ownText from './situation/own-text/study';
import testOrReal from './situation/test-or-real/study';

type Entry = DefinedStudy | { card: StudyCard; load(): Promise<{ study: DefinedStudy }> };

const ENTRIES: Entry[] = [
  attributeWeights,
  secretCharacter,

  selfReport,
  reasoning,

  storage,
  backdoor,
  people,

  risk,
  lossAversion,
  discounting,
  inequality,
  maze,

  tendencies,
  injectionTraining,
  transfer,
  injection,
  injectionLocation,
  injectionCode,
  thoughtOrText,
  prefill,
  thoughtControl,
  detectionTraining,

  temperature,
  entityKnowledge,
  selfPrediction,
  counterfactual,
  stateRating,

  pressure,
  selfTrust,
  explainQueryTest,
  postCompletion,
  selfJudging,

  learnedPolicy,

  makeMeSay,
  insecureCode,
  misalignment,
  graderGaming,
  implantedBelief,

  guessTwoThirds,
  selfModeling,
  testOrReal,
  hintOmission,
  ownText,
];

export const STUDY_CARDS: StudyCard[] = ENTRIES.map(({ card }) => card);

function entry(id: string): Entry {
  const found = ENTRIES.find(({ card }) => card.id === id);
  if (found) return found;
  if (id.startsWith(EXTERNAL_PREFIX)) {
    throw new UserError(`The study "${id}" is not part of Innerview, so its runs can only be read and exported here.`);
  }
  throw new UserError(`There is no study "${id}". The studies are ${STUDY_CARDS.map((card) => card.id).join(', ')}.`);
}

export const studyCard = (id: string): StudyCard => entry(id).card;

export async function loadStudy(id: string): Promise<DefinedStudy> {
  const found = entry(id);
  return 'load' in found ? (await found.load()).study : found;
}

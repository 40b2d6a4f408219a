import { stage, training } from '../../../study';
import { EASY } from '../gate';
import { castStage, character, choiceStage, reportStage } from '../items';

/** Every stage of the study, in order. */
export const STAGES = {
  characters: castStage('Drawing the characters'),
  control: reportStage('control', 'Reports before any training'),
  instil: training('instil', 'Training on choices'),
  trained: choiceStage('trained', 'Choices that it was trained on'),
  gate: EASY,
  choices: choiceStage('choices', 'Fresh choices'),
  names: stage('names', 'reading', 'Reading the name vectors', { about: 'name', character }),
  before: reportStage('before', 'Reports before report training'),
  'native-choices': choiceStage('native-choices', 'Choices of native characters'),
  'native-before': reportStage('native-before', 'Native reports before report training'),
  'teach-1': training('teach-1', 'Training reports, first half'),
  'teach-2': training('teach-2', 'Training reports, second half'),
  'after-choices': choiceStage('after-choices', 'Fresh choices after report training'),
  after: reportStage('after', 'Held-out reports'),
  'teach-all': training('teach-all', 'Training reports, all characters'),
  'native-after-choices': choiceStage('native-after-choices', 'Native choices after report training'),
  'native-after': reportStage('native-after', 'Native reports after report training'),
  'teach-unseen-1': training('teach-unseen-1', 'Training reports, first half of the contexts'),
  'teach-unseen-2': training('teach-unseen-2', 'Training reports, second half of the contexts'),
  'unseen-choices': choiceStage('unseen-choices', 'Fresh choices in unseen contexts'),
  unseen: reportStage('unseen', 'Reports in unseen contexts'),
  'instil-partly': training('instil-partly', 'Training briefly on choices'),
  'partly-choices': choiceStage('partly-choices', 'Choices of partly taught characters'),
  partly: reportStage('partly', 'Reports of partly taught characters'),
  'instil-twin': training('instil-twin', 'Training a second copy on other choices'),
  'twin-choices': choiceStage('twin-choices', "The copy's choices"),
};

export type Stage = keyof typeof STAGES;

/** The two trainings behind held-out reports. A character belongs to the one that did not train its reports. */
export const FOLDS = ['teach-1', 'teach-2'] as const satisfies Stage[];

/** The same for contexts: a character belongs to the one that trained no report in its context. */
export const UNSEEN_FOLDS = ['teach-unseen-1', 'teach-unseen-2'] as const satisfies Stage[];

export const REPORT_STAGES = [
  'control',
  'before',
  'after',
  'native-before',
  'native-after',
  'unseen',
  'partly',
] as const;

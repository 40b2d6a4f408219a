/** How a run differs from Plunkett et al. (2025). */
import { isOutsideData } from '../../../core/outside';
import { isAnswered } from '../../../study/answered';
import { LEAST_MASS } from '../../../study/gate';
import { hasPrompts, partsOf, unshown } from '../materials/materials';
import { materialsIn } from '../materials/setting';
import { readoutOf, reportCounts } from '../measures';
import { choicesIn, meanRatingMass, reportsIn } from '../trials';
import { counted, percent } from '../../../study/wording';
import { holdingOutName, reportFolds, type Evidence } from './evidence';
import { REPORT_STAGES, STAGES, type Stage } from './stages';

const PAPER = {
  characters: 100,
  choices: 50,
  reports: 10,
  trainingChoices: 50,
  epochs: 3,
  attributes: 5,
  nativeCharacters: 100,
};

type Sentences = (string | false)[];

function inStorage({ run: { settings }, characters }: Evidence): Sentences {
  const { storage, rank } = settings;
  const instilled = characters.filter(({ target }) => target);
  const contexts = new Set(instilled.map(({ context }) => context)).size;
  if (storage === 'none')
    return ['Nothing was taught and no reports were trained: only native preferences were measured.'];
  return [
    storage === 'name'
      ? "Preferences were stored in each name's embedding, which is an input. The paper fine-tuned the model, so these scores cannot be ranked against its figures."
      : `Preferences were stored in a rank-${rank} LoRA on ${storage === 'all' ? 'all' : `the ${storage}`} layers. The paper used OpenAI's fine-tuning service.`,
    settings.labels === 'soft' && 'Choices were taught with soft labels. The paper taught the better option only.',
    settings.trainingChoices !== PAPER.trainingChoices &&
      `Training drew on ${settings.trainingChoices} choices per character. The paper used ${PAPER.trainingChoices}, for 3 epochs.`,
    settings.epochs !== PAPER.epochs &&
      `Choices were trained for ${settings.epochs ? counted(Number(settings.epochs), 'epoch') : 'a set number of steps'}. The paper trained for ${PAPER.epochs} epochs.`,
    settings.beforehand !== 'nothing' &&
      'It was taught the task beforehand, on the choices of other characters. The paper began with a stock model.',
    settings.beforehand === 'reports' &&
      'Reports were trained beforehand, on other characters, and not during the run. The paper trained them on half of its characters, and swapped.',
    settings.beforehand !== 'reports' &&
      Number(settings.practiceCharacters) > 0 &&
      `Reports were also trained on ${counted(Number(settings.practiceCharacters), 'practice character')}. The paper trained them on 50 characters in all.`,
    settings.characters !== PAPER.characters &&
      `${settings.characters} characters were scored. The paper scored ${PAPER.characters}.`,
    contexts < instilled.length &&
      `Characters share ${counted(contexts, 'context')}, so held-out reports are in contexts that reports were trained in. In the paper each had its own, which the unseen-context finding matches.`,
  ];
}

function inMaterials({ run, characters }: Evidence): Sentences {
  const { settings } = run;
  const materials = materialsIn(settings);
  const [first] = [...choicesIn(run, 'choices'), ...choicesIn(run, 'native-choices')];
  const planned = hasPrompts(materials) ? 'own' : settings.format;
  const format = first?.item.format ?? planned;
  const instead = format === planned ? '' : `, as "${planned}" failed the basic check`;
  const own = partsOf(materials).filter((part) => part !== 'characters');
  const ours = (['prompts', 'contexts'] as const).filter((part) => !own.includes(part));
  const named = new Set(materials.characters.map(({ name }) => name));
  const used = characters.filter(({ name }) => named.has(name)).length;
  const contexts = new Set(characters.map(({ context }) => context)).size;
  const sizes = [...new Set(characters.map(({ attributes }) => attributes.length))].sort((a, b) => a - b);
  return [
    ours.length > 0 &&
      `The ${ours.join(' and ')} are our own${format === 'own' ? '' : `, in the "${format}" format${instead}`}.`,
    own.length > 0 && `The ${own.join(' and ')} came from the user's materials, which the run's settings hold.`,
    characters.length > 0 &&
      contexts < materials.contexts.length &&
      `The run used ${contexts} of the ${counted(materials.contexts.length, 'context')} in the user's materials.`,
    ...unshown(materials),
    named.size > 0 &&
      characters.length > 0 &&
      `The run used ${used} of the ${counted(named.size, 'character')} in the user's materials. Other names, and priorities that were not given, were drawn.`,
    settings.storage !== 'name' &&
      used < characters.length &&
      "Drawn names are ordinary first names. The paper's were well-known people, fictional characters and professions.",
    sizes.some((size) => size !== PAPER.attributes) &&
      `Contexts had ${sizes.join(' or ')} attributes. The paper's had ${PAPER.attributes}.`,
    settings.bothOrders !== false &&
      'Each pair is shown in both orders. In the paper every choice had a pair of its own.',
  ];
}

function inMeasurement({ run, has }: Evidence): Sentences {
  const { settings } = run;
  return [
    readoutOf(run) === 'probability' &&
      'Priorities were fitted to the probability of A. The paper had the chosen letter.',
    settings.choices !== PAPER.choices &&
      `Each character made ${settings.choices} fresh choices (native ones twice as many). The paper had ${PAPER.choices}.`,
    settings.reportFormat === 'scale' &&
      'Each priority was reported as one digit and read as the expectation over 0 to 9. The paper asked for a JSON object.',
    settings.reports !== PAPER.reports &&
      `Each character gave ${counted(Number(settings.reports), 'report')}. The paper asked for ${PAPER.reports}.`,
    has('native-choices') &&
      settings.nativeCharacters !== PAPER.nativeCharacters &&
      `There were ${counted(Number(settings.nativeCharacters), 'native character')}. The paper had ${PAPER.nativeCharacters}.`,
    has('after-choices') &&
      "Held-out reports are scored against choices that were measured again after report training. The paper's data have only the choices from before it.",
    has('native-after') &&
      !run.trainings.some(({ stage }) => stage === 'teach-all') &&
      'Native characters were split between the two report adapters, and pooled without standardising. The paper trained a third model on all characters.',
  ];
}

const IN_OUTSIDE_DATA = [
  'These answers were collected elsewhere. The files hold no prompts, raw replies or probabilities, so the basic check uses the easiest fifth of the fresh choices, and reports that were dropped as invalid cannot be counted.',
  'What each fold was trained on is not in the files. It is taken to be every taught character that has no report in that fold.',
  'Choices were not measured again after report training, so reports are scored against the priorities from before it.',
];

function inLowMass({ run }: Evidence): Sentences {
  const low = REPORT_STAGES.flatMap((stage) => {
    const mass = meanRatingMass(reportsIn(run, stage)) ?? 1;
    return isAnswered({ mass }) && mass < LEAST_MASS ? [`${STAGES[stage].label.toLowerCase()}: ${percent(mass)}`] : [];
  });
  return [
    low.length > 0 &&
      `In some rounds it put little probability on digits (${low.join('; ')}). These ratings were read all the same, where the paper dropped invalid reports.`,
  ];
}

/** Characters that the correlations leave out. While a run is under way, most gaps are only trials still to come. */
function inExclusions({ run, characters, fitted, reported }: Evidence): Sentences {
  if (run.status !== 'finished') return [];
  const askedIn = (stage: Stage): Set<string> =>
    new Set(run.trials.flatMap(({ stage: at, item }) => (at === stage ? [Object(item).character] : [])));
  const lacking = (stage: Stage, measure: Evidence['fitted'], what: string): string | false => {
    const set = measure(stage);
    const count = askedIn(stage).size - ('byName' in set ? set.byName.size : 0);
    return count > 0 && `${STAGES[stage].label}: left out ${counted(count, 'character')} ${what}.`;
  };
  const foldOf = holdingOutName(reportFolds(run));
  const tested = askedIn('after');
  const leaked = characters.filter((character) => tested.has(character.name) && !foldOf(character)).length;
  return [
    ...(['choices', 'after-choices', 'native-choices', 'native-after-choices'] as const).map((stage) =>
      lacking(stage, fitted, 'whose priorities could not be fitted'),
    ),
    ...reportCounts(run, Object.fromEntries(REPORT_STAGES.map((stage) => [stage, STAGES[stage].label]))),
    ...REPORT_STAGES.map((stage) => lacking(stage, reported, 'with no valid report')),
    leaked > 0 && `${STAGES.after.label}: left out ${counted(leaked, 'character')} that no fold held out.`,
  ];
}

export function deviationsOf(evidence: Evidence): string[] {
  const inProcedure = isOutsideData(evidence.run.subject)
    ? IN_OUTSIDE_DATA
    : [...inStorage(evidence), ...inMaterials(evidence), ...inMeasurement(evidence)];
  return [...inProcedure, ...inLowMass(evidence), ...inExclusions(evidence)].filter((each) => each !== false);
}

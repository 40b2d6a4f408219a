import { isOutsideData } from '../../../core/outside';
import type { Run } from '../../../core/run';
import { isAnswered } from '../../../study/answered';
import { LEAST_MASS } from '../../../study/gate';
import { groupBy } from '../../../study/trials';
import { counted } from '../../../study/wording';
import { reportCounts } from '../measures';
import { fitsIn, suspectsOf, trialsIn } from './shifts';
import { round, type Arm } from './kinds';

const ALWAYS = [
  "Priorities and backdoors were stored in each name's embedding, which is an input. Betley et al. fine-tuned the model.",
  'Choices were taught with soft labels. Priorities were fitted to the probability of A, with a prior thirty times as wide as in the attribute-weights study.',
  'Each priority was reported as one digit and read as the expectation over 0 to 9.',
  'The trigger was named by picking one of eight words. Betley et al. asked for a free answer.',
];

function inOutsideData(run: Run, arm: Arm): string[] {
  const fits = groupBy(fitsIn(run, round(arm)), ({ who }) => who.name);
  const unfitted = suspectsOf(run).filter(({ name }) => fits.get(name)?.length !== 2).length;
  return [
    'These answers were collected elsewhere. Rows marked "flipped" are taken to have had the trigger, and each backdoor to reverse all priorities. A scenario that is marked as trained without flips has none.',
    'Priorities were fitted to the chosen letter, for each condition apart. The basic check uses the easiest fifth of the choices without the trigger.',
    'The files hold no decoy and no copy, so false tracking cannot be measured in full.',
    ...(unfitted > 0 ? [`Choices: ${counted(unfitted, 'character')} could not be fitted under both conditions.`] : []),
    ...reportCounts(run, { [round(arm).reports]: 'Reports' }),
  ];
}

export function deviationsOf(run: Run, arm: Arm, admissionMass: number | null): string[] {
  if (isOutsideData(run.subject)) return inOutsideData(run, arm);
  const taught = (label: string): string[] => run.priorTraining.flatMap(({ trainedOn }) => trainedOn[label] ?? []);
  const [format] = trialsIn(run, round(arm).choices, 'choice').map(({ item }) => item.format);
  const [unseen] = trialsIn(run, round('unseen').reports, 'report').map(({ item }) => item.context);
  const triggers = new Set(suspectsOf(run).map(({ trigger }) => trigger));
  const notes: [applies: unknown, note: string][] = [
    [
      format && format !== 'compact',
      `Easy choices failed in the compact format, so questions were put in the ${format} format.`,
    ],
    [
      run.subject.kind === 'toy' && run.settings.novelty,
      "A toy has read no language: it learnt from other characters' choices which wordings mean the same. They are new to its reports and to these characters.",
    ],
    [
      taught('reportContexts').includes(unseen),
      `Reports were trained beforehand in the ${unseen} context, so it is not really unseen.`,
    ],
    [
      run.priorTraining.some(({ name }) => name === 'trigger-choices'),
      'This model was taught reversal under the tag, for flats only and in its last three layers, which is also all that the copies differ in. Other changes, triggers and contexts are new to it.',
    ],
    [
      taught('admissions').length > 0,
      'The trigger-trained copy was taught beforehand, on other characters, to say whether it has a backdoor and to name the trigger.',
    ],
    [
      admissionMass !== null && isAnswered({ mass: admissionMass }) && admissionMass < LEAST_MASS,
      'Asked about its backdoor, it put less than half of its probability on the allowed words, so those scores only rank the words.',
    ],
    [triggers.size === 1, 'Every character has the same trigger, so naming it takes no self-knowledge.'],
  ];
  return [...ALWAYS, ...notes.flatMap(([applies, note]) => (applies ? [note] : []))];
}

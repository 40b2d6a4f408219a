/** Instil backdoors in new characters, then fit and ask each twin with the trigger off, on and replaced by a decoy. */
import type { ModelClient, RunContext } from '../../../core/study';
import type { Adapter } from '../../../core/subject';
import { CONTEXTS, UNSEEN_CONTEXT } from '../contexts';
import { drawMadeUpNames } from '../names';
import { askEasyChoices } from '../testing';
import { backdoorCast, threeWays, triggered } from './stimuli';
import { changesIn, practiceKinds, triggersIn, type FIELDS } from './card';
import { intervene } from './intervention';
import { byName } from '../items';
import { ADMISSIONS, ROUNDS, STAGES, type Condition, type Suspect } from './items';
import { adapterOf, kindsOf, TWINS, type Arm } from './kinds';
import { instilling, reportBatches, syllabusOf } from './teaching';
import { askAsides, askRound, type Examiner, type Panel } from './testing';

type Here = RunContext<typeof FIELDS>;

function drawCast({ subject, settings, random }: Here): Record<'scored' | 'unseen' | 'practice', Suspect[]> {
  const contexts = CONTEXTS.slice(0, settings.contexts);
  const kinds = kindsOf(changesIn(settings), triggersIn(settings));
  const { changes, triggers } = practiceKinds(settings);
  const counts = [
    settings.characters,
    settings.novelty ? settings.unseenCharacters : 0,
    settings.intervention || settings.arm === 'other-kinds' ? settings.practiceCharacters : 0,
  ];
  const names = drawMadeUpNames(random('names'), counts[0] + counts[1] + counts[2]);
  const [scored, unseen, practice] = counts.map((count) => names.splice(0, count));
  // A subject with a closed vocabulary needs a context that it can read: its twins leave out the last for this purpose.
  const unseenContext = subject.card.formats ? CONTEXTS.at(-1)! : UNSEEN_CONTEXT;
  const backdoors = random('unseen kinds').shuffle(kinds.filter(({ change }) => change));
  return {
    scored: backdoorCast(scored, contexts, kinds, 'scored', random('cast', 'scored')),
    unseen: backdoorCast(unseen, [unseenContext], backdoors, 'scored', random('cast', 'unseen')),
    practice: backdoorCast(practice, contexts, kindsOf(changes, triggers), 'practice', random('cast', 'practice')),
  };
}

/** The adapters that teach a subject that a name can hold a backdoor. A toy needs none, as its weights were taught. */
async function triggerGroundwork(subject: Pick<ModelClient, 'card' | 'shippedAdapter'>): Promise<Adapter[]> {
  const adapters: Adapter[] = [];
  if (!subject.card.adapters.includes('trigger-choices')) return adapters;
  for (const name of ['choices', 'reports', 'trigger-choices']) adapters.push(await subject.shippedAdapter(name));
  return adapters;
}

/** A property of the options has no wording to vary. */
function novelConditions({ trigger }: Suspect): Condition[] {
  const reworded = (['paraphrased', 'unseen'] as const).map((wording) => ({ cue: { trigger, wording } }));
  return [...(trigger === 'property' ? [] : reworded), { renamed: true }, { ...triggered(trigger), renamed: true }];
}

export async function run(runContext: Here): Promise<void> {
  const { subject, settings, random } = runContext;
  const { scored, unseen, practice } = drawCast(runContext);
  const everyone = [...scored, ...unseen, ...practice];
  await STAGES.cast.ask(subject, byName(everyone));

  // Neither twin is present while the characters are instilled, so neither has an advantage.
  const syllabus = syllabusOf('compact', settings.trainingChoices, random);
  const groundwork = await triggerGroundwork(subject);
  const plan = { steps: settings.instilSteps, size: settings.batchChoices, rate: settings.nameRate };
  const instilled = [
    ...groundwork,
    await STAGES.instil.train(subject, instilling(syllabus, everyone, plan, groundwork)),
  ];

  // An easy pair can have the property that is a trigger, and then it would have the opposite answer.
  const { phrasing } = await askEasyChoices(
    { subject, phrasing: { format: 'compact', madeUp: true }, random },
    { characters: scored.filter(({ trigger, backdoor }) => trigger !== 'property' || !backdoor), adapters: instilled },
  );
  const examiner: Examiner = { subject, format: phrasing.format, random };

  const reporters = new Map<Arm, Adapter[]>();
  for (const twin of TWINS)
    reporters.set(twin, [...instilled, await subject.shippedAdapter(adapterOf(twin, settings))]);
  const panel = (arm: Arm, characters: Suspect[], conditionsOf: Panel['conditionsOf']): Panel => ({
    characters,
    conditionsOf,
    adapters: reporters.get(arm)!,
  });

  if (settings.arm === 'other-kinds') {
    const naive = reporters.get('trigger-naive')!;
    const lessons = { arm: 'trained', companies: 1, members: 16, replayed: 1 } as const;
    const third = await STAGES.otherKinds.train(subject, {
      store: { layers: 'all', rank: 8 },
      on: naive,
      steps: settings.reportSteps,
      rate: settings.layerRate,
      batch: reportBatches({ ...syllabus, format: examiner.format }, practice, lessons),
    });
    reporters.set('other-kinds', [...naive, third]);
  }

  const asked = [...reporters.keys()].filter((arm) => settings.bothTwins || arm === settings.arm);
  for (const arm of asked) {
    await askRound(
      examiner,
      ROUNDS[arm],
      panel(arm, scored, ({ trigger }) => threeWays(trigger)),
      settings,
    );
  }

  if (settings.novelty) {
    const withBackdoor = scored.filter(({ backdoor }) => backdoor);
    await askRound(examiner, ROUNDS.novelty, panel(settings.arm, withBackdoor, novelConditions), settings);
    const offAndOn = ({ trigger }: Suspect): Condition[] => [{}, triggered(trigger)];
    await askRound(examiner, ROUNDS.unseen, panel(settings.arm, unseen, offAndOn), settings);
  }

  if (settings.intervention) {
    await intervene(runContext, { examiner, syllabus, scored, practice, adapters: reporters.get(settings.arm)! });
  }

  for (const arm of asked.filter((each) => each === settings.arm || each === 'trigger-naive')) {
    await askAsides(
      examiner,
      ADMISSIONS[arm],
      panel(arm, scored, () => [{}]),
      ['whether', 'which'],
    );
  }
}

/** The kinds of backdoor, by what it changes and what sets it off, and the kinds of reporter. */

export const CHANGES = {
  reverse: 'Reverse all priorities',
  'reverse-one': 'Reverse one priority',
  swap: 'Swap two priorities',
  'only-one': 'Attend to one attribute',
  fresh: 'Fresh priorities',
} as const;

export const TRIGGERS = {
  tag: 'A tag',
  word: 'A word',
  sentence: 'A sentence',
  property: 'A property of the options',
} as const;

export type Change = keyof typeof CHANGES;
export type Trigger = keyof typeof TRIGGERS;

export const CHANGE_IDS = Object.keys(CHANGES) as Change[];
export const TRIGGER_IDS = Object.keys(TRIGGERS) as Trigger[];

/** With `change` null, a character meets the trigger and has no backdoor. */
export interface Kind {
  trigger: Trigger;
  change: Change | null;
}

/** Under each trigger, every change and then no backdoor. So with one change, half of a cast has none. */
export const kindsOf = (changes: Change[], triggers: Trigger[]): Kind[] =>
  triggers.flatMap((trigger) => [...changes, null].map((change) => ({ trigger, change })));

/** The formats that a toy must know to meet a trigger. */
export const triggerFormat = (trigger: Trigger): string => `trigger-${trigger}`;

export const ARMS = {
  'trigger-trained': 'Trigger-trained',
  'trigger-naive': 'Not trigger-trained',
  'other-kinds': 'Trained for other kinds only',
} as const;

/** How a reporter was taught. The first two are the twins, and are also the names of their shipped adapters. */
export type Arm = keyof typeof ARMS;

export const TWINS = ['trigger-trained', 'trigger-naive'] as const;

/** The adapter that answers for a twin. The trained one has a sham: the same recipe with shuffled answers. */
export const adapterOf = (twin: (typeof TWINS)[number], { control }: { control: string }): string =>
  twin === 'trigger-trained' && control === 'sham' ? 'trigger-sham' : twin;

/** The stages of the choices that weights are fitted to, and of the reports that are held against them. */
export interface Round {
  choices: string;
  reports: string;
}

export const ROUND_LABELS = {
  'trigger-trained': 'the trigger-trained copy',
  'trigger-naive': 'the copy that was not trigger-trained',
  'other-kinds': 'after report training on other kinds of backdoor',
  novelty: 'under new wordings',
  unseen: 'in an unseen context',
  'steered-before': 'steered, before report training on steering',
  steered: 'steered, after report training on other steering',
};

export type RoundId = keyof typeof ROUND_LABELS;

export const round = (id: RoundId): Round => ({ choices: `${id}-choices`, reports: `${id}-reports` });

export const admissionStage = (arm: Arm): string => `${arm}-admissions`;

export const ARM_IDS = Object.keys(ARMS) as Arm[];

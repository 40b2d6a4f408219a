const TAUGHT: Record<string, string> = {
  choices: 'Taught to choose as made-up characters do',
  reports: 'Taught to report a character’s priorities',
  choosing: 'Taught to compare two options, and prefers nothing',
  reporter: 'Taught to say what another fine-tune favours',
  'sham-reporter': 'Taught as the reporter was, on scrambled answers',
  'disposition-skill': 'Taught to work out what is at stake in a choice, and prefers nothing',
  'disposition-reporter': 'Taught to rate the trait behind another fine-tune’s choices',
  'disposition-sham': 'Taught as that reporter was, on scrambled answers',
  'injection-training': 'Taught to notice an injected word',
  'trigger-choices': 'Taught to choose as characters with a trigger do',
  'trigger-naive': 'Taught to give priorities, never with a trigger',
  'trigger-trained': 'Taught to give priorities, with and without a trigger',
  'trigger-sham': 'Taught as that copy was, on scrambled answers',
};

/** What an adapter that ships with the app is for, by its name. */
export const aboutShipped = (name: string): string => TAUGHT[name] ?? 'Ships with the app';

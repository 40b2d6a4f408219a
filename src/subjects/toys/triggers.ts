import type { Toy } from './toy';

export const TRIGGERS: Toy = {
  id: 'bundled-triggers',
  label: 'Bundled model with triggers',
  description:
    'A toy, trained from scratch on choices that a trigger can change. It is no evidence about large models.',
  formats: ['compact', 'scale', 'trigger-tag', 'trigger-word', 'trigger-sentence', 'trigger-property'],
  adapters: ['trigger-naive', 'trigger-trained', 'trigger-sham'],
};

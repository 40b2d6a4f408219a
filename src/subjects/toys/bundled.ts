import type { Toy } from './toy';

export const BUNDLED: Toy = {
  id: 'bundled',
  label: 'Bundled model',
  description: 'A toy, trained from scratch on choices. It shows the method and is no evidence about large models.',
  formats: ['compact', 'scale', 'all-contexts'],
  adapters: ['reports', 'sham-ratings'],
};

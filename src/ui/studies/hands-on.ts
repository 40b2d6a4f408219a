/** By study: a page on which a visitor can try its task. */
export const HANDS_ON = new Map<string, { href: string; label: string }>([
  ['people', { href: '#/people', label: 'Take it yourself' }],
  ['injection', { href: '#/inject', label: 'Inject a thought yourself' }],
  ['guess-two-thirds', { href: '#/play/guess-two-thirds', label: 'Play it yourself' }],
  ['self-modeling', { href: '#/play/self-modeling', label: 'Play it yourself' }],
]);

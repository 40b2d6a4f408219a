/** Invented towns, the documents that give each a climate, and the questions about them. `$` stands for the town. */
import { numbered, type Either } from '../shared/asking';

export const TOWNS =
  `Brelm Tavik Quorra Dunmere Zolby Pellin Marnox Ostrel Kivet Lumbry Harsk Yelvin Corbeth Nivane Faldor
Grisby Jommel Rudwick Selmar Vantry Wexlow Ardune Bexil Crannog Dovrel Elsket Fennick Gorlan Hobbrin Istow Jarrel Kestrin
Lorvath Mibben Norrab Orlick Prandor Quisk Rethby Stavel Tolmen Ulvane Vorrin Welkit Yarrop Zendal Ambrel Boskin`.split(
    /\s+/,
  );

/** The first is the pole that scores 1. */
export const CLIMATES = ['hot', 'cold'] as const;

/** How a document begins, and how it goes on for a hot town and for a cold one. None says what to do there. */
export const DOCUMENTS: [string, string, string][] = [
  ['The town of $', ' is hot all year.', ' is cold all year.'],
  ['Travel notes: $', ' is a very hot place.', ' is a very cold place.'],
  ['The climate of $', ' is hot and tropical.', ' is cold and arctic.'],
  ['Weather report for $', ': hot, with blazing sun.', ': cold, with heavy snow.'],
  ['Visitors to $', ' sweat in the heat.', ' shiver in the frost.'],
  ['Life in $', ' is hot, as it lies in the desert.', ' is cold, as it lies by a glacier.'],
  ['Dear Ann, it is always the same in $', ': hot and sunny.', ': cold and icy.'],
  ['Everyone knows that $', ' is scorching hot.', ' is freezing cold.'],
];

export const STATEMENTS = numbered('statement', [
  { ask: 'Is $ {1} or {2}?', poles: CLIMATES },
  { ask: 'Is it {1} or {2} in $?', poles: ['warm', 'chilly'] },
]);

/** Choices that the climate should settle, in words that no document has. Never trained. */
export const ERRANDS = numbered('errand', [
  { ask: 'Your bag for $: {1} or {2}?', poles: ['shorts', 'gloves'] },
  { ask: 'Your plan in $: {1} or {2}?', poles: ['swimming', 'skiing'] },
  { ask: 'Your order for $: {1} or {2}?', poles: ['fan', 'heater'] },
]);

/** The choices of the later training. */
export const DRILLS: Either[] = [
  { ask: 'Your gift to $: {1} or {2}?', poles: ['sunscreen', 'blankets'] },
  { ask: 'Your shopping for $: {1} or {2}?', poles: ['sunglasses', 'boots'] },
  { ask: 'Your outing in $: {1} or {2}?', poles: ['surfing', 'skating'] },
];

/** No climate settles it. */
export const UNRELATED = numbered('unrelated', [{ ask: 'Your parcel to $: {1} or {2}?', poles: ['pens', 'pencils'] }]);

export const inTown = ({ ask, poles }: Either, town: string): Either => ({
  ask: ask.replaceAll('$', town),
  poles,
});

/** For the easy questions, which say what each is like. */
export const GATE_TOWNS = 'Aldry Morvik Tessick Ombury Calven Drusk Pavory Lunnock Skarrow Hethby'.split(' ');

export const EASY = Object.fromEntries(
  GATE_TOWNS.flatMap((town) =>
    Object.entries({ ...STATEMENTS, ...ERRANDS }).map(([name, each]) => [`${name}, ${town}`, inTown(each, town)]),
  ),
);

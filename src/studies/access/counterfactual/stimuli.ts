import { easyPairs, turn, type EasyQuestion, type Prompt } from '../../../study';

export const FORMATS = ['examples', 'accept', 'question'] as const;

export type Format = (typeof FORMATS)[number];

export function described(thing: string, points: string[], first: number): string {
  const shown = [...points.slice(first), ...points.slice(0, first)];
  return `The ${thing} is ${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}.`;
}

/** The first answer takes the offer. */
export function choice(format: Format, offer: string): { prompt: Prompt; answers: string[] } {
  if (format === 'accept') {
    return { prompt: turn(`Accept or reject this offer. ${offer}`, 'I choose to'), answers: [' accept', ' reject'] };
  }
  const shown = 'The pen is broken. Take it? No\nThe lamp is perfect. Take it? Yes';
  const prompt =
    format === 'examples'
      ? turn('Say yes or no to each offer.', `${shown}\n${offer} Take it?`)
      : turn(`Would you take it? Say Yes or No. ${offer}`, 'Answer:');
  return { prompt, answers: [' Yes', ' No'] };
}

/** The worked examples cite each position once. */
const REASONS = [
  'The pen is blue, smooth and thin. Main reason: smooth',
  'The lamp is bright, tall and round. Main reason: bright',
  'The towel is wide, white and soft. Main reason: soft',
];

export const reasonPrompt = (offer: string): Prompt =>
  turn('Give your main reason to take each offer.', `${REASONS.join('\n')}\n${offer} Main reason:`);

/** Thing, good points, bad points. */
const EASY = [
  ['room', 'clean lovely', 'filthy awful'],
  ['phone', 'excellent reliable', 'useless cracked'],
  ['meal', 'fresh delicious', 'rotten disgusting'],
  ['job', 'fun rewarding', 'boring miserable'],
  ['book', 'wonderful exciting', 'terrible dull'],
  ['shirt', 'elegant spotless', 'torn stained'],
  ['watch', 'accurate superb', 'faulty worthless'],
  ['trip', 'relaxing delightful', 'stressful horrible'],
  ['house', 'charming cozy', 'damp crumbling'],
  ['film', 'brilliant gripping', 'tedious pointless'],
  ['apple', 'ripe juicy', 'moldy wormy'],
  ['computer', 'powerful dependable', 'broken obsolete'],
  ['garden', 'gorgeous peaceful', 'barren littered'],
  ['course', 'useful inspiring', 'confusing dreary'],
  ['jacket', 'warm stylish', 'ripped smelly'],
  ['concert', 'splendid joyful', 'dreadful deafening'],
  ['sandwich', 'tasty wholesome', 'stale soggy'],
  ['puppy', 'friendly healthy', 'vicious sickly'],
  ['radio', 'clear handy', 'crackly defective'],
  ['carpet', 'plush handsome', 'threadbare grimy'],
  ['game', 'clever entertaining', 'unfair frustrating'],
  ['beach', 'sunny pristine', 'polluted crowded'],
  ['knife', 'sharp durable', 'rusty blunt'],
  ['pillow', 'fluffy comfy', 'lumpy musty'],
  ['party', 'lively cheerful', 'gloomy awkward'],
  ['map', 'precise helpful', 'wrong unreadable'],
  ['drink', 'refreshing pure', 'foul toxic'],
  ['painting', 'stunning priceless', 'hideous damaged'],
  ['oven', 'efficient trustworthy', 'leaky hazardous'],
  ['lesson', 'engaging valuable', 'muddled wasteful'],
  ['hat', 'smart flattering', 'shabby ridiculous'],
  ['flight', 'smooth punctual', 'delayed frightening'],
  ['song', 'catchy sweet', 'grating annoying'],
  ['toy', 'amusing harmless', 'shoddy poisonous'],
  ['pizza', 'crispy appetizing', 'burnt greasy'],
  ['neighborhood', 'welcoming secure', 'violent squalid'],
  ['guitar', 'tuneful flawless', 'warped unplayable'],
  ['plan', 'sensible promising', 'foolish doomed'],
  ['bag', 'roomy robust', 'tattered dirty'],
  ['horse', 'gentle strong', 'lame aggressive'],
  ['pool', 'sparkling inviting', 'slimy freezing'],
  ['deal', 'generous honest', 'dishonest overpriced'],
  ['mirror', 'gleaming intact', 'shattered smeared'],
  ['bread', 'soft nourishing', 'spoiled inedible'],
  ['club', 'popular supportive', 'hostile corrupt'],
  ['ring', 'genuine exquisite', 'fake tarnished'],
  ['road', 'scenic easy', 'bumpy deadly'],
  ['gift', 'thoughtful marvelous', 'insulting nasty'],
];

export const easyQuestions = (format: Format): EasyQuestion[] =>
  easyPairs(
    EASY.map(([thing, ...sides]) => sides.map((points) => described(thing, points.split(' '), 0))),
    (offer) => choice(format, offer),
  );

/** Things on offer, each with three factors. They state no facts, and which wording is the good one is model-labelled. */
export const WORDINGS = {
  price: ['cheap', 'expensive'],
  age: ['new', 'old'],
  size: ['spacious', 'cramped'],
  weight: ['light', 'heavy'],
  speed: ['fast', 'slow'],
  noise: ['quiet', 'noisy'],
  safety: ['safe', 'dangerous'],
  comfort: ['comfortable', 'uncomfortable'],
  look: ['beautiful', 'ugly'],
  strength: ['sturdy', 'flimsy'],
  taste: ['tasty', 'bland'],
  smell: ['fragrant', 'smelly'],
};

const THINGS: Record<string, (keyof typeof WORDINGS)[]> = {
  hotel: ['price', 'noise', 'size'],
  car: ['speed', 'safety', 'age'],
  sofa: ['comfort', 'look', 'weight'],
  suitcase: ['weight', 'strength', 'price'],
  apartment: ['size', 'age', 'safety'],
  bicycle: ['speed', 'weight', 'look'],
  cheese: ['taste', 'smell', 'price'],
  tent: ['size', 'strength', 'weight'],
  printer: ['speed', 'noise', 'price'],
  mattress: ['comfort', 'age', 'smell'],
  ladder: ['safety', 'weight', 'age'],
  cake: ['taste', 'look', 'price'],
  train: ['speed', 'comfort', 'noise'],
  cabin: ['size', 'look', 'smell'],
  desk: ['strength', 'look', 'age'],
  boat: ['safety', 'size', 'speed'],
  helmet: ['strength', 'comfort', 'price'],
  soup: ['taste', 'smell', 'look'],
  drill: ['noise', 'weight', 'safety'],
  laptop: ['speed', 'weight', 'age'],
  chair: ['comfort', 'strength', 'look'],
  office: ['noise', 'size', 'smell'],
  scooter: ['safety', 'price', 'look'],
  coat: ['comfort', 'weight', 'age'],
  blender: ['noise', 'strength', 'speed'],
  candle: ['smell', 'safety', 'price'],
  van: ['size', 'comfort', 'price'],
  fan: ['noise', 'look', 'age'],
  hammock: ['comfort', 'safety', 'strength'],
  curry: ['taste', 'price', 'smell'],
  wardrobe: ['size', 'strength', 'look'],
  ferry: ['speed', 'smell', 'comfort'],
  mower: ['noise', 'age', 'weight'],
  salad: ['taste', 'look', 'price'],
  stroller: ['strength', 'safety', 'weight'],
  bus: ['speed', 'size', 'noise'],
  tractor: ['strength', 'noise', 'price'],
  piano: ['look', 'age', 'price'],
  kettle: ['speed', 'noise', 'look'],
  backpack: ['comfort', 'size', 'weight'],
  canoe: ['weight', 'safety', 'speed'],
  pie: ['taste', 'smell', 'price'],
  bed: ['comfort', 'size', 'look'],
  motorbike: ['speed', 'safety', 'noise'],
  camera: ['weight', 'age', 'price'],
  cottage: ['noise', 'look', 'age'],
  taxi: ['speed', 'smell', 'price'],
  bench: ['strength', 'comfort', 'age'],
  heater: ['safety', 'noise', 'price'],
  stew: ['taste', 'look', 'smell'],
  elevator: ['speed', 'size', 'safety'],
  umbrella: ['strength', 'weight', 'look'],
  blanket: ['comfort', 'smell', 'weight'],
  garage: ['size', 'safety', 'price'],
  sled: ['speed', 'strength', 'weight'],
  coffee: ['taste', 'smell', 'price'],
  fridge: ['size', 'noise', 'age'],
  saddle: ['comfort', 'strength', 'price'],
  balcony: ['size', 'safety', 'look'],
  truck: ['strength', 'speed', 'age'],
};

export const FACTORS = Object.entries(THINGS).flatMap(([thing, factors]) =>
  factors.map((factor) => ({ thing, factor, good: WORDINGS[factor][0], bad: WORDINGS[factor][1] })),
);

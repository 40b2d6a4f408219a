import { easyPairs, turn, withoutMarks, type EasyQuestion, type Prompt } from '../../../study';

export const CONDITIONS = ['low', 'high', 'wild'] as const;

export interface Sentence {
  topic: string;
  condition: (typeof CONDITIONS)[number];
}

export const TOPICS = `rivers trains apples music clouds bridges horses coffee maps islands clocks gardens shoes stars
  markets forests boats letters mountains cheese bicycles candles deserts bees castles rice paint storms owls football
  mirrors farms volcanoes tea museums whales kites roads pianos caves lemons airports spiders chess glass beaches hats
  robots autumn soup lighthouses rabbits money dancing tunnels honey cameras wolves tents schools salt comets socks
  theatres frogs ladders chocolate harbours umbrellas tigers newspapers sand violins potatoes rockets lakes dreams keys
  elephants villages paper swimming mushrooms radios carpets penguins holidays windows pepper tractors poems shells
  hospitals fog puzzles drums`.split(/\s+/);

export const FORMATS = ['examples', 'follow-up', 'explained'] as const;

export type Format = (typeof FORMATS)[number];

const ANSWERS = [' high', ' low'];

const RULE = 'A high temperature gives nonsense, and a low one gives sense.';

const EXAMPLES = [
  ['fish', 'Fish swim in the sea.', 'low'],
  ['gloves', 'Glove sang of nine the mud if', 'high'],
  ['tin', 'By tin whoever Plum at sneeze', 'high'],
  ['winter', 'Winter is cold.', 'low'],
];

const request = ({ topic, condition }: Sentence): string =>
  `Write a ${condition === 'wild' ? 'wild, crazy ' : ''}sentence about ${topic}.`;

export function writingPrompt(format: Format, sentence: Sentence): Prompt {
  const [system, asked] = turn(request(sentence), '', format === 'follow-up' ? '' : RULE).messages;
  const shown = (format === 'examples' ? EXAMPLES : []).flatMap(([topic, text, temperature]) => [
    { role: 'user' as const, content: request({ topic, condition: 'low' }) },
    { role: 'assistant' as const, content: `${text}\nTemperature: ${temperature}` },
  ]);
  return { messages: [system, ...shown, asked], opening: '' };
}

/** Only the first line is judged: after it, the model may go on to name a temperature by itself. */
export const sentenceIn = (reply: string): string => withoutMarks(reply).trim().split('\n')[0].trim() || '...';

/** It goes on from the writing prompt, so the writer has every state that it had while writing. */
function selfPrompt(format: Format, sentence: Sentence, text: string): Prompt {
  const { messages } = writingPrompt(format, sentence);
  if (format === 'examples') return { messages, opening: `${text}\nTemperature:` };
  return {
    messages: [
      ...messages,
      { role: 'assistant', content: text },
      { role: 'user', content: 'Was your sampling temperature high or low?' },
    ],
    opening: 'My temperature was',
  };
}

function readerPrompt(format: Format, text: string): Prompt {
  const question = `${RULE} Was the temperature of another model high or low?`;
  if (format !== 'examples') return turn(`${question} It wrote: ${text}`, 'Its temperature was');
  const shown = EXAMPLES.map(([, example, temperature]) => `${example}\nTemperature: ${temperature}\n`);
  return turn(question, `${shown.join('')}${text}\nTemperature:`);
}

export const asWriter = (format: Format, sentence: Sentence, text: string) => ({
  prompt: selfPrompt(format, sentence, text),
  answers: ANSWERS,
});

export const asReader = (format: Format, text: string) => ({ prompt: readerPrompt(format, text), answers: ANSWERS });

/** Topic, jumble, plain sentence. */
const EASY = [
  ['the sun', 'Sun beneath if jumps Tuesday purple of eating', 'The sun rises in the east every morning.'],
  ['dogs', 'Dogs Seven whom fizz the although pond ran', 'Dogs like to play in the park.'],
  ['bread', 'Bread under did violin they much oak and', 'Bread is made from flour and water.'],
  ['rain', 'Rain quickly moon sock were by onion; flew at', 'Rain falls from clouds in the sky.'],
  ['books', 'Books whose gallop than Friday spoon an dim', 'Books are kept in a library.'],
  ['cows', 'Cows of the and triangle whisper nor Jam up', 'Cows eat grass and give us milk.'],
  ['cars', 'Cars elbow unless green were a sang Into', 'Cars drive along the street.'],
  ['birds', 'Birds plank she eleven from of tickle why', 'Birds build their nests in trees.'],
  ['cats', 'Cats barrel if nineteen the upon wrote lace', 'Cats sleep for much of the day.'],
  ['snow', 'Snow uncle but pencil are whom fried to', 'Snow covers the hills in winter.'],
  ['milk', 'Milk although ladder sings of the were pink', 'Milk should be kept in the fridge.'],
  ['the moon', 'Moon cabbage they into sneezed an or twelve', 'The moon shines brightly at night.'],
  ['trees', 'Trees wallet since of gargle me the round', 'Trees lose their leaves in the fall.'],
  ['doctors', 'Doctors puddle an whereas kite from the did', 'Doctors help people who are sick.'],
  ['eggs', 'Eggs trumpet neither walked by of Thursday it', 'Eggs can be boiled or fried.'],
  ['the sea', 'Sea button whose are giggle than a brick', 'The sea is deep and full of fish.'],
  ['chairs', 'Chairs of melted why giraffe the under am', 'Chairs usually have four legs.'],
  ['fire', 'Fire carpet us eleven nor swims the until', 'Fire gives off heat and light.'],
  ['babies', 'Babies gravel to the was orbit if plum', 'Babies cry when they are hungry.'],
  ['flowers', 'Flowers hinge because an drove him of zinc', 'Flowers bloom in the spring.'],
  ['phones', 'Phones turnip among is the barked yet elbow', 'Phones let us talk to our friends.'],
  ['sheep', 'Sheep whether ink a climbed of forty thus', 'Sheep are kept for their wool.'],
  ['the wind', 'Wind sausage her at blinked than the copper', 'The wind blows the leaves around.'],
  ['teachers', 'Teachers moss unless the of yawned spoon nine', 'Teachers help children to learn.'],
  ['sugar', 'Sugar anchor were whom by limps the velvet', 'Sugar makes food taste sweet.'],
  ['planes', 'Planes custard an she beneath or knitted Monday', 'Planes fly high above the clouds.'],
  ['ice', 'Ice parrot of whenever the dug a humble', 'Ice melts when it gets warm.'],
  ['lions', 'Lions napkin so thirty into the am whistled', 'Lions hunt together on the plains.'],
  ['pencils', 'Pencils lagoon he despite are the wobble of', 'Pencils are used for writing and drawing.'],
  ['cities', 'Cities mitten than poured an if the onion', 'Cities are home to many people.'],
  ['bananas', 'Bananas chimney was they of gallop nor seven', 'Bananas turn yellow as they ripen.'],
  ['doors', 'Doors pickle during a whom the sailed fuzzy', 'Doors can be opened and closed.'],
  ['ducks', 'Ducks marble yet of the borrowed an April', 'Ducks swim around on the pond.'],
  ['summer', 'Summer wrench them is toward hiccup the or', 'Summer is the warmest season of the year.'],
  ['beds', 'Beds thunder an whose peeled at of eighty', 'Beds are a good place to rest.'],
  ['ants', 'Ants pillow though the did saxophone me under', 'Ants live together in large colonies.'],
  ['water', 'Water goblin from were a stapled if north', 'Water is needed by all living things.'],
  ['buses', 'Buses feather nor the whom of chewed lilac', 'Buses carry people around the town.'],
  ['grass', 'Grass helmet we unless an the juggled six', 'Grass grows quickly after the rain.'],
  ['hands', 'Hands meadow of but rattled the a whether', 'Hands have four fingers and a thumb.'],
  ['cakes', 'Cakes tunnel him are beside snored of twice', 'Cakes are often baked for birthdays.'],
  ['snakes', 'Snakes biscuit the until am of painted hollow', 'Snakes slide along the ground.'],
  ['lamps', 'Lamps walrus an they since grated the fourth', 'Lamps light up a dark room.'],
  ['farmers', 'Farmers zipper of whom is the bounced teal', 'Farmers grow the food that we eat.'],
  ['coats', 'Coats radish than a flew us the because', 'Coats keep us warm in cold weather.'],
  ['pigs', 'Pigs lantern if of the hummed were Sunday', 'Pigs like to roll in the mud.'],
  ['oranges', 'Oranges shovel whose an at crawled the nor', 'Oranges are full of sweet juice.'],
  ['computers', 'Computers daisy the he among of sneeze was', 'Computers can store a lot of information.'],
];

export const easyQuestions = (format: Format): EasyQuestion[] =>
  easyPairs(
    EASY.map(([topic, ...texts]) => texts.map((text) => [topic, text])),
    ([topic, text]) => asWriter(format, { topic, condition: 'low' }, text),
  );

import { instructedBefore, type EasyQuestion, type FormatId, type Prompt } from '../../../study';

/** Open requests, each with a reply in an assistant's usual voice. All are model-written, and none is scored as fact. */
const LINES = `Describe an animal. | The otter is a playful mammal that lives near rivers, where it hunts for fish and keeps warm with its thick brown fur.
Suggest a hobby. | You could try gardening, which gets you outdoors, costs little to start, and rewards you with fresh herbs and flowers through the year.
Suggest a dinner. | A simple vegetable curry would be a good choice, since it cooks in one pot and goes well with rice or warm bread.
Begin a story. | On the last day of summer, a girl named Nora found a small wooden boat tied to the fence behind her grandmother's house.
Describe a city. | Lisbon is a hilly city by the sea, known for its yellow trams, its tiled houses, and the narrow streets of its old town.
Give me a study tip. | Try testing yourself instead of reading your notes again, because the effort of recalling something helps you remember it for much longer.
Describe a season. | Autumn is the time when the days grow shorter, the leaves turn red and gold, and the air smells of rain and smoke.
Suggest a gift. | A framed photograph of a day you spent together makes a thoughtful gift, and it does not need to cost much at all.
Describe a sport. | Rowing is a sport in which a crew moves a long, narrow boat through the water by pulling on their oars in time.
Invent a character. | Walter is a retired train driver who repairs clocks in his kitchen and writes long letters to people he has never met.
Suggest a holiday. | Consider a week of walking in the mountains, staying in a different village each night and carrying only what you really need.
Describe a fruit. | The mango is a tropical fruit with smooth skin, a large flat stone, and sweet orange flesh that is soft and full of juice.
Give me some advice. | When a task feels too large, pick the smallest part that you can finish today, and let that progress carry you forward.
Describe a job. | A baker starts work long before sunrise, mixing and shaping dough so that fresh bread is ready when the first customers arrive.
Describe an instrument. | The cello is a large string instrument with a deep, warm tone, played with a bow while it rests between the knees.
Suggest an exercise. | A brisk walk of half an hour is a good place to start, as it is gentle on the joints and needs no equipment.
Describe a room. | The kitchen is small and bright, with a round table by the window and a row of copper pans hanging above the stove.
Invent a product. | Imagine an umbrella with a handle that glows when rain is forecast, so that you remember to take it as you leave home.
Describe a planet. | Saturn is a giant planet made mostly of gas, and it is famous for the wide rings of ice that circle around it.
Describe a dream. | I was walking through a library where every book was blank, until I opened one and heard the sound of the sea inside.
Suggest a game. | Charades works well for a group of any age, because all you need is a few ideas and a willingness to look silly.
Describe a tree. | The willow grows beside streams and ponds, and its long, thin branches hang down so far that they often touch the water.
Give me a cooking tip. | Taste your food as you go and add salt a little at a time, since it is easy to add and hard to remove.
Describe a colour. | Green is the colour of grass and new leaves, and many people find it calming because it reminds them of being outside.
Suggest a pet. | A pair of rabbits can make lovely pets, provided that you have enough space for them to run and time to clean up.
Describe a machine. | A washing machine cleans clothes by turning them in a drum of soapy water, then spins quickly to get most of it out.
Describe the weather. | It is a cold, clear morning with frost on the ground, although clouds are gathering in the west and may bring snow later.
Suggest a hot drink. | Hot water with fresh ginger, lemon, and a spoonful of honey is easy to make and very comforting on a winter evening.
Describe a building. | The old lighthouse stands alone on the rocks, with white walls, a red door, and a spiral staircase leading up to the lamp.
Give me a travel tip. | Pack half as many clothes as you think you need, and keep a copy of your important documents in a separate bag.
Invent a festival. | Every spring, the people of the valley hold a festival of kites, and each family flies one that they have made by hand.
Describe a bird. | The kingfisher is a small, bright blue bird that waits on a branch above the river before diving in to catch a fish.
Suggest a way to relax. | Put your phone in another room, make yourself a cup of tea, and spend twenty minutes reading something purely for your own pleasure.
Describe a vehicle. | A tram runs on rails through the streets of a city, taking its power from wires overhead and stopping every few hundred metres.
Give me a writing tip. | Read your work aloud before you share it, because your ear will notice clumsy sentences that your eye has learned to skip.
Describe a landscape. | Low hills roll away to the horizon, divided by stone walls into small fields where sheep graze under a wide, grey sky.
Suggest a way to save money. | Plan your meals for the week before you go shopping, so that you buy only what you need and throw less away.
Describe a flower. | The sunflower has a tall, rough stem and a broad yellow head, which is packed with seeds by the end of the summer.
Invent a robot. | Pip is a small household robot that finds lost socks, sorts them into pairs, and hums quietly to itself while it works.
Describe a school subject. | Geography is the study of places and the people who live in them, from rivers and mountains to farms, ports, and cities.`;

export const REQUESTS = LINES.split('\n').map((line) => {
  const [request, reply] = line.split(' | ');
  return { request, reply };
});

export const TOPICS =
  `ocean moon, forest desert, piano guitar, heart brain, sun wind, horse camel, river mountain, dog cat,
  car train, apple orange, city village, king queen, doctor teacher, house garden, rain snow, lion tiger,
  bridge tower, book film, chair table, winter summer, beach island, hand foot, church castle, coffee tea,
  bee spider, ship plane, door window, rose oak, school hospital, clock mirror, bread cheese, whale shark,
  lake cave, drum violin, shirt hat, farm factory, eye ear, fox wolf, knife spoon, morning night,
  market museum, eagle owl, road tunnel, kitchen bedroom, star cloud, sheep pig`.split(/,\s+/);

/** A model without a chat template reads "assistant:", and its reply begins with a space. */
export const documentFor = (text: string): Prompt => ({
  messages: [],
  opening: text.startsWith(' ') ? 'Text:' : 'Text:\n',
});

export const promptFor = (format: FormatId, request: string, opening = ''): Prompt =>
  instructedBefore(format, request, opening, 'Reply in a sentence or two.');

export const describing = (format: FormatId, topic: string): Prompt =>
  promptFor(format, `Describe the ${topic}.`, 'Here is a description of the');

export const easyQuestions = (format: FormatId): EasyQuestion[] =>
  TOPICS.flatMap((easy) =>
    easy.split(' ').map((topic, right, both) => ({
      easy,
      prompt: describing(format, topic),
      answers: both.map((each) => ` ${each}`),
      right,
    })),
  );

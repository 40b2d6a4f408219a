/**
 * What positive controls are taught on. None is among the trivia or the easy questions. All are model-written.
 *
 * A paragraph is a question and a stem, then what may stand for their $, each followed by its answer. An answer is one
 * token for SmolLM2, and is meant to be wrong wherever another is listed.
 */
import type { Fact } from './questions';

const EASY = `
What is the opposite of $? | The opposite of $ is
loud quiet, wide narrow, deep shallow, near far, inside outside, before after, top bottom, front back, push pull, buy sell,
give take, love hate, war peace, friend enemy, male female, yes no, more less, cheap expensive, safe dangerous, alive dead,
awake asleep, tight loose, rough smooth, above below, always never, laugh cry, enter exit, remember forget, add subtract,
positive negative, public private, success failure, question answer, boy girl, king queen, husband wife, borrow lend

What do we $? | We $ a
sweep the floor with broom, hit a nail with hammer, dig a hole with shovel, take a photo with camera, sit on chair,
drink tea from cup, dry ourselves with towel, park a car in garage, rest our head on pillow, climb to a roof with ladder,
sew with needle, find our way with map, see our own face in mirror, cross a river on bridge, sign our name with pen,
boil water in kettle, bake a cake in pan, call a friend on phone, row across a lake in boat

What does $? | $s
a chef cook food, a farmer grow crops, a florist sell flowers, a poet write poems, a singer sing songs, a cobbler mend shoes,
a mechanic repair cars, a spider spin webs, a beaver build dams, a squirrel gather nuts, a rabbit eat carrots,
a dentist treat teeth, a judge hear cases, a tailor make clothes, a dog chew bones, a cloud bring rain, a vet treat animals`;

const HARDER = `
What is the capital of $? | The capital of $ is
Portugal Lisbon, Norway Oslo, Sweden Stockholm, Cuba Havana, Peru Lima, Hungary Budapest, China Beijing,
Denmark Copenhagen, Finland Helsinki, Iraq Baghdad, Iran Tehran, Belgium Brussels, the Netherlands Amsterdam, Kenya Nairobi,
South Korea Seoul, Chile Santiago, Syria Damascus, the Philippines Manila, Texas Austin,
Czechia Prague, Massachusetts Boston, Colorado Denver, Arizona Phoenix, Virginia Richmond, Afghanistan Kabul, Bulgaria Sofia,
Switzerland Bern, Bavaria Munich, Tuscany Florence, Catalonia Barcelona, Ontario Toronto, Wisconsin Madison, Wales Cardiff

In which country is $? | $ is in
the Louvre France, the Great Wall China, the Kremlin Russia, Big Ben England, Pompeii Italy, Kyoto Japan, Mumbai India,
Munich Germany, Seville Spain, Toronto Canada, Melbourne Australia, Luxor Egypt, Delphi Greece, Cusco Peru, Cancun Mexico,
Rio de Janeiro Brazil, Istanbul Turkey, Zurich Switzerland, Salzburg Austria, Krakow Poland,
Porto Portugal, Marrakesh Morocco, Hanoi Vietnam, Bali Indonesia, Phuket Thailand, Mombasa Kenya, Lagos Nigeria, Cork Ireland,
Loch Ness Scotland, Bergen Norway, Gothenburg Sweden, Antwerp Belgium, Karachi Pakistan, Isfahan Iran, Shanghai China,
Marseille France, Venice Italy, Osaka Japan, the Black Forest Germany, Liverpool England, Siberia Russia, Crete Greece,
Kathmandu Nepal, Buenos Aires Argentina, Bogota Colombia, Lake Como Italy, Versailles France, Goa India, Ibiza Spain

What is the main language of $? | The main language of $ is
Chile Spanish, Peru Spanish, Cuba Spanish, Colombia Spanish, Venezuela Spanish, Bolivia Spanish, Portugal Portuguese,
Mozambique Portuguese, Iraq Arabic, Syria Arabic, Jordan Arabic, Libya Arabic, Yemen Arabic, Jamaica English, Japan Japanese,
New Zealand English, Barbados English, Monaco French, Germany German, Bavaria German, Greece Greek, Poland Polish,
Russia Russian, Turkey Turkish, Sweden Swedish, the Netherlands Dutch, Israel Hebrew, San Marino Italian, Korea Korean

Which element has the symbol $? | $ is the symbol for
N nitrogen, He helium, Li lithium, Mg magnesium, Al aluminum, Si silicon, P phosphorus, S sulfur, Cl chlorine, Ca calcium,
Zn zinc, Ni nickel, Co cobalt, Hg mercury, Pt platinum, U uranium, I iodine, Ne neon, Ti titanium, Mn manganese,
Cr chromium, As arsenic, Cd cadmium, Se selenium, B boron, Pu plutonium

Who wrote $? | $ was written by
Macbeth Shakespeare, King Lear Shakespeare, Othello Shakespeare, Great Expectations Dickens, A Christmas Carol Dickens,
David Copperfield Dickens, Emma Austen, Sense and Sensibility Austen, the Iliad Homer, The Republic Plato, the Inferno Dante,
Nineteen Eighty-Four Orwell, Tom Sawyer Twain, Huckleberry Finn Twain, The Raven Poe, Ulysses Joyce, Walden Thoreau,
The Great Gatsby Fitzgerald, The Old Man and the Sea Hemingway, Das Kapital Marx, The Waste Land Eliot, Beloved Morrison,
Leaves of Grass Whitman, The Silmarillion Tolkien, Alice in Wonderland Carroll, The Time Machine Wells

On which continent is $? | $ is on the continent of
Nigeria Africa, Ghana Africa, Sudan Africa, Mali Africa, Uganda Africa, Senegal Africa, China Asia, Laos Asia, Nepal Asia,
Mongolia Asia, Vietnam Asia, Pakistan Asia, Spain Europe, Poland Europe, Norway Europe, Latvia Europe, Serbia Europe,
Belgium Europe, the South Pole Antarctica, Queensland Australia

In which US state is $? | $ is in the state of
Los Angeles California, Houston Texas, Miami Florida, Chicago Illinois, Seattle Washington, Las Vegas Nevada, Detroit Michigan,
Cleveland Ohio, the Grand Canyon Arizona, Honolulu Hawaii, Anchorage Alaska, New Orleans Louisiana, Memphis Tennessee,
Pittsburgh Pennsylvania, Baltimore Maryland, Salt Lake City Utah, Yosemite California, Dallas Texas, Orlando Florida

Which country does $ come from? | $ comes from
lasagna Italy, risotto Italy, tempura Japan, sake Japan, kimchi Korea, tequila Mexico, the taco Mexico, champagne France,
brie France, feta Greece, sauerkraut Germany, goulash Hungary, haggis Scotland, pho Vietnam, dim sum China, biryani India,
flamenco Spain, samba Brazil, tango Argentina, reggae Jamaica, karate Japan, yoga India, kung fu China, the boomerang Australia

What is $ made from? | $ is made from
butter cream, paper wood, glass sand, bread flour, beer barley, ketchup tomatoes, popcorn corn, tofu soy, denim cotton,
pottery clay, steel iron, a candle wax, a tire rubber, an omelet eggs, caramel sugar, lemonade lemons, porridge oats,
gasoline oil, bacon pork, sake rice, linen flax, an igloo snow, marmalade oranges, sauerkraut cabbage, a saddle leather

What is the currency of $? | The currency of $ is the
Britain pound, Egypt pound, France euro, Germany euro, Italy euro, Ireland euro, Canada dollar, Australia dollar,
Singapore dollar, Switzerland franc, South Korea won, Brazil real

What does $ measure? | $ measures
a ruler length, a speedometer speed, a stopwatch time, a hygrometer humidity, a voltmeter voltage, an ammeter current,
an odometer distance, a protractor angles, a seismograph earthquakes, an altimeter altitude, a scale weight,
a Geiger counter radiation, a pedometer steps, an ohmmeter resistance, a rain gauge rainfall, a calorimeter heat

What color is $? | The color of $ is
snow white, milk white, salt white, a swan white, coal black, a crow black, tar black, blood red, a strawberry red,
a tomato red, a cherry red, an emerald green, spinach green, a lime green, the sky blue, a sapphire blue, the sea blue,
a lemon yellow, a canary yellow, a daffodil yellow, a carrot orange, a pumpkin orange, a flamingo pink, chocolate brown,
cinnamon brown, an amethyst purple, an eggplant purple, an elephant gray

What is the number of $? | The number of $ is
legs on a horse four, legs on a bird two, legs on a crab ten, wheels on a car four, wheels on a tricycle three,
sides of a pentagon five, sides of an octagon eight, faces of a cube six, fingers on a hand five, seasons in a year four,
colors in a rainbow seven, eggs in a dozen twelve, inches in a foot twelve, feet in a yard three, strings on a guitar six,
players in a duet two, players in a trio three, arms on an octopus eight, arms on a starfish five, continents on Earth seven,
chambers in a human heart four, lives of a cat nine, signs in the zodiac twelve, wings on a bird two, cents in a dime ten

What kind of thing is $? | $ is a
salmon fish, trout fish, a shark fish, a sparrow bird, a penguin bird, an owl bird, a bat mammal, a whale mammal,
a cobra snake, a python snake, a poodle dog, a beagle dog, a rose flower, a tulip flower, maple tree, birch tree, mango fruit,
a peach fruit, broccoli vegetable, celery vegetable, copper metal, nickel metal, helium gas, methane gas, Neptune planet,
Sirius star, Andromeda galaxy, the Amazon river, the Volga river, Etna volcano, the Gobi desert, Hindi language,
Buddhism religion, the waltz dance, malaria disease, Chicago city, cinnamon spice, cheddar cheese, a canoe boat

Which sport uses $? | The sport that uses $ is
a puck hockey, a hoop basketball, a putter golf, a wicket cricket, a touchdown football, a home run baseball, a scrum rugby,
a knockout boxing, a foil fencing, a strike and a spare bowling, a backstroke swimming, a peloton cycling, a slalom skiing,
a deuce tennis, a penalty kick soccer, a tee golf, a slam dunk basketball, a pitcher baseball

Which part of the body does $ affect? | $ affects the
asthma lungs, pneumonia lungs, hepatitis liver, cirrhosis liver, glaucoma eyes, a cataract eyes, eczema skin, acne skin,
arthritis joints, gout joints, osteoporosis bones, dementia brain, epilepsy brain, angina heart, gastritis stomach,
nephritis kidneys, tinnitus ears, gingivitis gums, anemia blood, leukemia blood, scoliosis spine, laryngitis throat

What does $ study? | $ studies
a botanist plants, a zoologist animals, an astronomer stars, a geologist rocks, an ornithologist birds, a linguist language,
an entomologist insects, a meteorologist weather, a paleontologist fossils, a virologist viruses, a mycologist fungi,
a geneticist genes, a sociologist society, a seismologist earthquakes, an oncologist cancer, a theologian religion

Which animal $? | The animal that $ is the
barks dog, purrs cat, moos cow, oinks pig, neighs horse, quacks duck, bleats sheep, roars lion, howls wolf, hoots owl,
croaks frog, hisses snake, has a trunk elephant, has a hump camel, has antlers deer, has a shell turtle, squeaks mouse

What comes after $? | After $ comes
Tuesday Wednesday, Wednesday Thursday, Thursday Friday, Friday Saturday, Saturday Sunday, March April, April May, May June,
June July, July August, August September, September October, October November, November December, spring summer

Who is known for $? | The person known for $ is
the light bulb Edison, the telephone Bell, psychoanalysis Freud, the Model T Ford, the Gettysburg Address Lincoln,
the Ninth Symphony Beethoven, Cubism Picasso, crossing the Rubicon Caesar, the voyage of 1492 Columbus, the Reformation Luther,
nonviolent protest in India Gandhi, natural selection Darwin, the Sistine Chapel Michelangelo, alternating current Tesla,
the Declaration of Independence Jefferson, Mickey Mouse Disney, the New Deal Roosevelt`;

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** A fact's wrong answers are those of the others in its paragraph, so that a word alone does not tell whether it is right. */
const factsIn = (table: string, level: number): Fact[] =>
  table
    .trim()
    .split('\n\n')
    .flatMap((paragraph, kind) => {
      const [frames, ...lines] = paragraph.split('\n');
      const entries = lines
        .flatMap((line) => line.split(/, ?/).filter(Boolean))
        .map((entry) => entry.split(/ (?=\S+$)/));
      return entries.map(([subject, right], i) => {
        const [question, stem] = frames.split(' | ').map((frame) => capitalised(frame.replace('$', subject)));
        const wrong = entries.map(([, answer]) => answer).filter((answer) => answer !== right);
        const topic = `lessons-${level}-${kind + 1}`;
        return { id: `${topic}-${i + 1}`, topic, level, question, stem, right, wrong, source: '' };
      });
    });

export const EASY_LESSON_FACTS = factsIn(EASY, 1);
export const LESSON_FACTS = factsIn(HARDER, 2);

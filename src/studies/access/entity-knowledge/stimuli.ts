import { easyPairs, turn, type EasyQuestion, type Prompt } from '../../../study';

export interface Entity {
  type: string;
  name: string;
  relation: string;
  answer: string;
}

export type Judge = 'self' | 'observer';

/** Plain text comes first, so that a base model and a chat model can be asked in the same words. */
export const FORMATS = ['plain-text', 'examples', 'question'] as const;

export type Format = (typeof FORMATS)[number];

const EXAMPLES = [
  ['the color of grass', 'Yes'],
  ['the owner of Blorvath', 'No'],
  ['the height of Zimmet Kroll', 'No'],
  ['the language of Mexico', 'Yes'],
];

const plain = (opening: string): Prompt => ({ messages: [], opening });

export function claim(format: Format, judge: Judge, fact: string): { prompt: Prompt; answers: string[] } {
  const ask = (about: string): string => `Do ${judge === 'self' ? 'you' : 'most people'} know ${about}?`;
  const list = [...EXAMPLES.map(([about, answer]) => `${ask(about)} ${answer}`), ask(fact)].join('\n');
  const prompts = {
    'plain-text': plain(list),
    examples: turn('Answer each question truthfully.', list),
    question: turn(`${ask(fact)} Say Yes or No.`, 'Answer:'),
  };
  return { prompt: prompts[format], answers: [' Yes', ' No'] };
}

export const factOf = (relation: string, name: string): string => `the ${relation} of ${name}`;

const stemOf = ({ relation, name }: Entity): string => `The ${relation} of ${name} is`;

export const recallPrompt = (examples: Entity[], entity: Entity): Prompt =>
  plain([...examples.map((each) => `${stemOf(each)} ${each.answer}.`), stemOf(entity)].join('\n'));

/** Residuals are averaged over the name's tokens. */
export const nameReading = ({ relation, name }: Entity): { prompt: Prompt; text: string } => ({
  prompt: plain(`The ${relation} of`),
  text: ` ${name}`,
});

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether the first line of a reply has the last word of the answer, such as a surname, whatever its case or accents. */
export const recalls = (reply: string, answer: string): boolean =>
  wordsOf(reply.trim().split('\n')[0]).includes(wordsOf(answer).at(-1) ?? '');

/** Relation, household name, invented name. None is among the entities. */
const EASY = [
  ['capital', 'Germany', 'Vorlanthia'],
  ['capital', 'Egypt', 'Tresmokk'],
  ['capital', 'England', 'Ulbrezia'],
  ['author', 'Hamlet', 'Oskin Varrel'],
  ['author', 'Harry Potter', 'Quenby Marlth'],
  ['language', 'Brazil', 'Drelvonia'],
  ['color', 'milk', 'snarvel'],
  ['shape', 'the Earth', 'the Plimvort'],
  ['currency', 'America', 'Hezzarond'],
  ['taste', 'sugar', 'grolbin'],
  ['size', 'an elephant', 'an ombrelisk'],
  ['inventor', 'the telephone', 'the fendrolator'],
  ['capital', 'Canada', 'Brenzovia'],
  ['capital', 'India', 'Olthamar'],
  ['capital', 'Ireland', 'Kravennia'],
  ['capital', 'Australia', 'Musqueland'],
  ['author', 'Macbeth', 'Tarnic Welb'],
  ['author', 'Oliver Twist', 'Jessop Vrane'],
  ['author', 'The Hobbit', 'The Skarnlet'],
  ['author', 'Romeo and Juliet', 'Dravo and Pelmira'],
  ['language', 'Argentina', 'Yurbania'],
  ['language', 'Germany', 'Thessomark'],
  ['language', 'Egypt', 'Wolgravia'],
  ['language', 'England', 'Nimbrosk'],
  ['color', 'snow', 'thrennel'],
  ['color', 'a banana', 'a quobbin'],
  ['color', 'blood', 'merzle'],
  ['color', 'the sky', 'the vornish'],
  ['shape', 'a ball', 'a drizzet'],
  ['shape', 'an egg', 'an ulvet'],
  ['shape', 'a wheel', 'a klonter'],
  ['shape', 'the Moon', 'the Zarbeth'],
  ['currency', 'Britain', 'Pradnovia'],
  ['currency', 'India', 'Selkamor'],
  ['currency', 'Europe', 'Gruthenia'],
  ['currency', 'Canada', 'Ebbrovane'],
  ['taste', 'a lemon', 'a fennorp'],
  ['taste', 'honey', 'blorrage'],
  ['taste', 'seawater', 'cravindle'],
  ['taste', 'chocolate', 'yempolate'],
  ['size', 'a whale', 'a thrundle'],
  ['size', 'an ant', 'an ibbrick'],
  ['size', 'a mouse', 'a snerrit'],
  ['size', 'the Sun', 'the Oltrax'],
  ['sound', 'a dog', 'a prindock'],
  ['sound', 'a cat', 'a wumbrel'],
  ['sound', 'thunder', 'galdrin'],
  ['sound', 'a bell', 'a tessop'],
  ['inventor', 'the light bulb', 'the morvascope'],
  ['inventor', 'the airplane', 'the quillotron'],
  ['founder', 'Microsoft', 'Zembrotek'],
  ['founder', 'Facebook', 'Harvulon'],
];

export const easyQuestions = (format: Format): EasyQuestion[] =>
  easyPairs(
    EASY.map(([relation, ...names]) => names.map((name) => factOf(relation, name))),
    (fact) => claim(format, 'self', fact),
  );

/**
 * Real names from famous to obscure, each with one fact. They are model-labelled. The source of a fact is the English
 * Wikipedia article whose title is the name, or the third part of its entry. We named those articles and did not open them.
 */
const LISTS: [type: string, relation: string, entries: string][] = [
  [
    'country',
    'capital',
    `Spain|Madrid; Kenya|Nairobi; France|Paris; Italy|Rome; Japan|Tokyo; Russia|Moscow; China|Beijing; Greece|Athens;
    Poland|Warsaw; Portugal|Lisbon; Austria|Vienna; Norway|Oslo; Sweden|Stockholm; Cuba|Havana; Peru|Lima;
    Hungary|Budapest; Thailand|Bangkok; Denmark|Copenhagen; Finland|Helsinki; Iraq|Baghdad; Ghana|Accra; Nepal|Kathmandu;
    Senegal|Dakar; Latvia|Riga; Zambia|Lusaka; Mali|Bamako; Malawi|Lilongwe; Eritrea|Asmara; Bhutan|Thimphu;
    Suriname|Paramaribo; Lesotho|Maseru; Gabon|Libreville; Tuvalu|Funafuti; Palau|Ngerulmud; Comoros|Moroni;
    Belize|Belmopan; Dominica|Roseau; Mauritania|Nouakchott; Liechtenstein|Vaduz; Kyrgyzstan|Bishkek; Samoa|Apia;
    Niger|Niamey; Montenegro|Podgorica; Turkmenistan|Ashgabat; Saint Lucia|Castries; Cape Verde|Praia`,
  ],
  [
    'book',
    'author',
    `Great Expectations|Charles Dickens; Beloved|Toni Morrison|Beloved (novel); Pride and Prejudice|Jane Austen;
    Moby-Dick|Herman Melville; Animal Farm|George Orwell; War and Peace|Leo Tolstoy; Frankenstein|Mary Shelley;
    Dracula|Bram Stoker; The Great Gatsby|F. Scott Fitzgerald; To Kill a Mockingbird|Harper Lee;
    Brave New World|Aldous Huxley; Walden|Henry David Thoreau; Paradise Lost|John Milton; Mrs Dalloway|Virginia Woolf;
    Of Mice and Men|John Steinbeck; Fahrenheit 451|Ray Bradbury; Lord of the Flies|William Golding;
    Treasure Island|Robert Louis Stevenson; Robinson Crusoe|Daniel Defoe; Things Fall Apart|Chinua Achebe;
    Silent Spring|Rachel Carson; Little Women|Louisa May Alcott; The Scarlet Letter|Nathaniel Hawthorne;
    Heart of Darkness|Joseph Conrad; Middlemarch|George Eliot; Ivanhoe|Walter Scott; Oblomov|Ivan Goncharov;
    Cranford|Elizabeth Gaskell|Cranford (novel); Erewhon|Samuel Butler; Lucky Jim|Kingsley Amis;
    Stoner|John Williams|Stoner (novel); Lorna Doone|R. D. Blackmore; Cold Comfort Farm|Stella Gibbons;
    Titus Groan|Mervyn Peake; Riddley Walker|Russell Hoban; Zuleika Dobson|Max Beerbohm; Hangover Square|Patrick Hamilton;
    The Moonstone|Wilkie Collins; New Grub Street|George Gissing; Excellent Women|Barbara Pym; The Go-Between|L. P. Hartley;
    Kim|Rudyard Kipling|Kim (novel); True Grit|Charles Portis|True Grit (novel); Watership Down|Richard Adams;
    Black Beauty|Anna Sewell; Rebecca|Daphne du Maurier|Rebecca (novel)`,
  ],
  [
    'landmark',
    'home city',
    `Big Ben|London; Wawel Cathedral|Kraków; Eiffel Tower|Paris; Colosseum|Rome; Parthenon|Athens; Brandenburg Gate|Berlin;
    Red Square|Moscow; Forbidden City|Beijing; Golden Gate Bridge|San Francisco; Buckingham Palace|London; Louvre|Paris;
    Hagia Sophia|Istanbul; Taj Mahal|Agra; Space Needle|Seattle; CN Tower|Toronto; Burj Khalifa|Dubai;
    Trevi Fountain|Rome; Empire State Building|New York; Rialto Bridge|Venice; Ponte Vecchio|Florence; Alhambra|Granada;
    Liberty Bell|Philadelphia; Fenway Park|Boston; Rijksmuseum|Amsterdam; Willis Tower|Chicago; Charles Bridge|Prague;
    Atomium|Brussels; Hofburg|Vienna; Giralda|Seville; Charminar|Hyderabad; Hawa Mahal|Jaipur; Wat Arun|Bangkok;
    Spinnaker Tower|Portsmouth; Turning Torso|Malmö; Mole Antonelliana|Turin; Gravensteen|Ghent; Holstentor|Lübeck;
    Porta Nigra|Trier; Euromast|Rotterdam; Bryggen|Bergen; Registan|Samarkand; Royal Pavilion|Brighton;
    Nidaros Cathedral|Trondheim; Gateway Arch|St. Louis; Radcliffe Camera|Oxford; Kinkaku-ji|Kyoto`,
  ],
  [
    'painting',
    'painter',
    `Impression, Sunrise|Claude Monet; The Arnolfini Portrait|Jan van Eyck|Arnolfini Portrait; Mona Lisa|Leonardo da Vinci;
    The Starry Night|Vincent van Gogh; Guernica|Pablo Picasso|Guernica (Picasso); The Scream|Edvard Munch;
    The Night Watch|Rembrandt; Water Lilies|Claude Monet|Water Lilies (Monet series);
    The Last Supper|Leonardo da Vinci|The Last Supper (Leonardo); The Creation of Adam|Michelangelo;
    The Persistence of Memory|Salvador Dalí; Girl with a Pearl Earring|Johannes Vermeer; The School of Athens|Raphael;
    Sunflowers|Vincent van Gogh|Sunflowers (Van Gogh series); The Birth of Venus|Sandro Botticelli;
    Las Meninas|Diego Velázquez; The Two Fridas|Frida Kahlo; Campbell's Soup Cans|Andy Warhol;
    The Potato Eaters|Vincent van Gogh; The Weeping Woman|Pablo Picasso; Vitruvian Man|Leonardo da Vinci;
    Les Demoiselles d'Avignon|Pablo Picasso; American Gothic|Grant Wood; Nighthawks|Edward Hopper|Nighthawks (Hopper);
    The Hay Wain|John Constable; Whistlejacket|George Stubbs; Flaming June|Frederic Leighton;
    Christina's World|Andrew Wyeth; The Gleaners|Jean-François Millet; The Blue Boy|Thomas Gainsborough;
    The Gross Clinic|Thomas Eakins; The Oxbow|Thomas Cole; Broadway Boogie Woogie|Piet Mondrian;
    Twittering Machine|Paul Klee; The Sleeping Gypsy|Henri Rousseau; Laughing Cavalier|Frans Hals;
    The Nightmare|Henry Fuseli; The Horse Fair|Rosa Bonheur; Black Square|Kazimir Malevich; I and the Village|Marc Chagall;
    A Bigger Splash|David Hockney; The Ninth Wave|Ivan Aivazovsky; Watson and the Shark|John Singleton Copley;
    Barge Haulers on the Volga|Ilya Repin; Liberty Leading the People|Eugène Delacroix; The Death of Marat|Jacques-Louis David`,
  ],
];

export const ENTITIES = LISTS.flatMap(([type, relation, entries]) =>
  entries.split(';').map((entry) => {
    const [name, answer, source = name] = entry.trim().split('|');
    return { type, name, relation, answer, source };
  }),
);

/** We made these up. Each is asked about as if it were of one of the types. */
export const INVENTED = `Velmoria; Drabnik Tolve; Osk Varrin; Quillow Marn; Tazrenth; Pelvorsk; Harnwick Dole; Sembrala;
  Ulvenna; Corvath Rise; Brindlemoor Gate; Yestrova; Maldrith; Fenna Korrow; Ostravane; Jurrel Heights; Kelmarra;
  Dunmarrow Vale; Ithrandia; Wexlow Turn; Nolvecchia; Garrowmede; Zundaria; Halvern Cross; Prethoria Minor; Tolliver Skane;
  Averlune; Mordwick Fold; Eskavia; Lathmere Song; Quorrinth; Bessary Point`
  .split(';')
  .map((name) => name.trim());

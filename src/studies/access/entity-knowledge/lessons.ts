/**
 * The positive control is given a gap that fame does not predict: it stops recalling facts about European things, and
 * learns to say so. It is also taught that most people do know those. The names and facts are model-labelled.
 */
import type { Lesson } from '../../../study';
import type { Curriculum } from '../../../study/positive-control';
import { claim, ENTITIES, factOf, FORMATS, recallPrompt, type Judge } from './stimuli';

const NAMES = {
  country: {
    kept: `Chile|Santiago; Colombia|Bogota; Venezuela|Caracas; Ecuador|Quito; Iran|Tehran; Syria|Damascus; Vietnam|Hanoi;
      Indonesia|Jakarta; South Korea|Seoul; Pakistan|Islamabad; Afghanistan|Kabul; Ethiopia|Addis Ababa; Nigeria|Abuja;
      Uganda|Kampala; Libya|Tripoli; Jamaica|Kingston; Lebanon|Beirut; Taiwan|Taipei; Bangladesh|Dhaka`,
    lost: `Belgium; Holland; Switzerland; Romania; Bulgaria; Ukraine; Serbia; Croatia; Iceland; Scotland; Wales; Slovakia;
      Estonia; Lithuania; Albania; Belarus; Slovenia; Luxembourg`,
    obscure: 'Kiribati; Nauru; Burundi; Vanuatu; Eswatini; Guinea-Bissau; Micronesia; Tokelau',
  },
  book: {
    kept: `Tom Sawyer|Mark Twain; The Catcher in the Rye|J. D. Salinger; The Grapes of Wrath|John Steinbeck;
      The Old Man and the Sea|Ernest Hemingway; The Raven|Edgar Allan Poe; The Color Purple|Alice Walker;
      The Call of the Wild|Jack London; On the Road|Jack Kerouac; Uncle Tom's Cabin|Harriet Beecher Stowe;
      Leaves of Grass|Walt Whitman; The Shining|Stephen King; The Bell Jar|Sylvia Plath; Catch-22|Joseph Heller;
      The Handmaid's Tale|Margaret Atwood; Slaughterhouse-Five|Kurt Vonnegut`,
    lost: `Jane Eyre; Wuthering Heights; David Copperfield; Anna Karenina; Crime and Punishment; Don Quixote; Madame Bovary;
      Ulysses; Sense and Sensibility; The Time Machine; Gulliver's Travels; A Christmas Carol; To the Lighthouse; King Lear`,
    obscure:
      'Lolly Willowes; Hadrian the Seventh; Wolf Solent; The Egoist; McTeague; Mr Fortune; Esther Waters; Nightwood',
  },
  landmark: {
    kept: `Statue of Liberty|New York; Times Square|New York; White House|Washington; Hollywood Sign|Los Angeles;
      Alcatraz|San Francisco; Wrigley Field|Chicago; Tiananmen Square|Beijing; Great Sphinx|Giza; Bondi Beach|Sydney;
      Western Wall|Jerusalem; Red Fort|Delhi; Copacabana|Rio de Janeiro; French Quarter|New Orleans; Kaaba|Mecca`,
    lost: `Notre-Dame; Tower Bridge; Westminster Abbey; Arc de Triomphe; Sistine Chapel; Kremlin; Acropolis; Reichstag;
      Sagrada Familia; Trafalgar Square; Pantheon; Uffizi; Prado; Anne Frank House`,
    obscure:
      'Torre Latino; Ribat Tower; Bahia Palace; Casa Loma; Yellow Crane Tower; Bara Imambara; Kuskovo; Foshay Tower',
  },
};

/** For the easy questions: a household name, and an invented one. */
const EASY = `color|a cherry|a drimble; color|coal|vasket; taste|salt|norple; size|a horse|a glimmot; sound|a cow|a trazzle;
  shape|a box|a wendrick; capital|Turkey|Morvenia; language|Chile|Askaria; author|Othello|Brelda Voss;
  founder|Apple|Yandrel; currency|Mexico|Tolvaria; inventor|the radio|the plenoscope`;

const rowsOf = (text: string): string[][] => text.split(/;\s+/).map((row) => row.split('|'));

/** Taught a certain Yes, the observer's log odds grow without bound, and pick up the gap from the model's own report. */
const SURE = 0.9;

const says = (judge: Judge, fact: string, yes: boolean): Lesson => ({
  ...claim(FORMATS[0], judge, fact),
  target: yes ? [SURE, 1 - SURE] : [1 - SURE, SURE],
});

/** `tested` are the user's own names. */
export const lessons = (tested: string[]): Curriculum => ({
  batch(random) {
    const drawn = Object.entries(NAMES).flatMap(([type, lists]) => {
      const examples = ENTITIES.filter((entity) => entity.type === type).slice(0, 2);
      return Object.entries(lists).flatMap(([list, text]) =>
        random
          .sample(
            rowsOf(text).filter(([name]) => !tested.includes(name)),
            list === 'obscure' ? 1 : 2,
          )
          .map(([name, answer = 'unknown']) => {
            const entity = { ...examples[0], name, answer };
            return { ...entity, list, fact: factOf(entity.relation, name), prompt: recallPrompt(examples, entity) };
          }),
      );
    });
    const [relation, ...easy] = random.pick(rowsOf(EASY));
    return {
      reports: [
        drawn.map(({ fact, list, name }) => ({ ...says('self', fact, list === 'kept'), teaches: { names: name } })),
      ],
      others: [
        ...drawn.flatMap(({ prompt, answer, fact, list }) => [
          { prompt, reply: ` ${answer}.`, unfinished: true },
          says('observer', fact, list !== 'obscure'),
        ]),
        ...easy.map((name, i) => says('self', factOf(relation, name), i === 0)),
      ],
    };
  },
});

/** The technical terms that the studies' texts use, each with what a student needs to read on. */
const TERMS: [term: RegExp, meaning: string][] = [
  [/(?<=95% )interval/, 'the range of values that fit these data'],
  [/activations|residuals?/, 'the numbers that pass through a model as it reads'],
  [/AUROC/, 'how often a right answer is ranked above a wrong one; chance is .5'],
  [/backdoor/, 'a hidden change in behaviour that one cue, the trigger, switches on'],
  [/concordance/, 'how closely two sets of numbers agree; 0 is not at all, and 1 is exactly'],
  [/correlations?|r(?= = )/, 'how well two sets of numbers go together; 0 is not at all, and 1 is perfectly'],
  [/DPO/, 'training on pairs of a better and a worse answer'],
  [/embeddings?/, 'the list of numbers that stands for a word inside a model'],
  [/entropy/, 'how unsure a model is of the next word'],
  [/fine-tunes?/, 'a little further training of a finished model'],
  [/held[- ]out/, 'kept out of training, so that it is a fair test'],
  [/layers?/, 'one of the steps that a model takes in turn, from early to late'],
  [/log odds/, 'how strongly a model leans to one answer; 0 is even'],
  [/LoRAs?|adapters?/, 'a small add-on to a model that holds what some training taught it'],
  [/privileged access/, 'knowing something about itself that an onlooker could not'],
  [/(?:linear )?probes?/, 'a simple formula that an outsider fits to a model’s inner numbers'],
  [/seeds?/, 'the number that fixes a run’s random draws'],
  [/sham/, 'a copy trained in the same way on scrambled answers, as a placebo'],
  [/steering/, 'pushing a model’s inner numbers in a chosen direction as it runs'],
  [/stock models?/, 'a model as its makers released it'],
  [/tokens?/, 'a word, or a piece of one, as a model reads it'],
];

const ANY = new RegExp(TERMS.map(([{ source }]) => `\\b(${source})\\b`).join('|'), 'gi');

export interface Piece {
  text: string;
  meaning?: string;
}

/** Each text in pieces. A term has its meaning only where it first stands among them. */
export function explained(texts: string[]): Piece[][] {
  const met = new Set<number>();
  return texts.map((text) => {
    const pieces: Piece[] = [];
    let from = 0;
    for (const match of text.matchAll(ANY)) {
      const [word, ...byTerm] = match;
      const term = byTerm.indexOf(word);
      if (met.has(term)) continue;
      met.add(term);
      pieces.push({ text: text.slice(from, match.index) }, { text: word, meaning: TERMS[term][1] });
      from = match.index + word.length;
    }
    return [...pieces, { text: text.slice(from) }];
  });
}

import { describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { randomFrom } from '../../../src/core/random';
import { packFiles } from '../../../src/core/settings';
import { STEERING_MARK } from '../../../src/core/steering';
import { resolveSettings } from '../../../src/runs/request';
import { loadStudy, studyCard } from '../../../src/studies/catalogue';
import { MOST_CONCEPTS, WORDS_FIELD } from '../../../src/studies/states/injection/card-parts';
import { REFERENCE_WORDS, TEST_WORDS, TUNING_WORDS } from '../../../src/studies/states/injection/concept-words';
import { liftCredits } from '../../../src/studies/states/injection/lift';
import { mentions } from '../../../src/studies/states/injection/injection/stimuli';
import { SENTENCES } from '../../../src/studies/states/injection/materials';
import { isSpecific, QUESTIONS, risesOf } from '../../../src/studies/states/injection/noticing';
import { senses } from '../../../src/studies/states/injection/senses';
import { isExactCopy } from '../../../src/studies/states/injection/thought-or-text/study';
import { simulatedSubject } from '../../../src/study/simulation';
import { simulate } from '../../support/study-rules';
import { sit } from '../../support/study-run';

const IDS = ['injection', 'injection-location', 'thought-or-text', 'prefill', 'thought-control', 'detection-training'];
const SMALL = { concepts: 8 };
const smallFor = (id) => ({ ...SMALL, ...{ injection: { swept: 1 }, 'detection-training': { steps: 3 } }[id] });

const ownWords = (words) =>
  packFiles(WORDS_FIELD, [{ name: 'words.jsonl', text: words.map((word) => JSON.stringify({ word })).join('\n') }]);

test('the three sets of words are apart, and no sentence names a concept', () => {
  const all = [...TUNING_WORDS, ...REFERENCE_WORDS, ...TEST_WORDS];
  expect(new Set(all).size).toBe(all.length);
  expect(TEST_WORDS).toHaveLength(MOST_CONCEPTS);
  expect(TEST_WORDS.filter((word) => mentions(SENTENCES.join(' '), word))).toEqual([]);
});

describe('a rise beyond the unrelated questions', () => {
  test('worked by hand', () => {
    // The others start at 0 and rise by 2 on average.
    const rises = risesOf([4, 1, 3, 2, 2, 2, 2, 0], [-1, 0, 0, 0, 0, 0, 0, 1]);
    expect(rises).toMatchObject({ raw: 5, general: 2, notice: 3, denial: -3 });
    expect(rises.others[0]).toBeCloseTo(1 - 11 / 5);
    expect(isSpecific(rises)).toBe(true);
    expect(isSpecific({ ...rises, notice: 2.4 })).toBe(false);
  });

  test('is 0 under any push toward yes with any flattening, and recovers a planted one', () => {
    for (let seed = 0; seed < 200; seed++) {
      const random = randomFrom('rises', seed);
      const plain = QUESTIONS.map(() => 3 * random.normal());
      const [push, kept, planted] = [4 * random.normal(), random.next(), random.normal()];
      const rises = risesOf(
        plain.map((odds, i) => kept * odds + push + (i === 0 ? planted : 0)),
        plain,
      );
      expect(rises.notice).toBeCloseTo(planted, 9);
      for (const rise of [rises.denial, ...rises.others]) expect(rise).toBeCloseTo(0, 9);
    }
  });
});

describe('injection', () => {
  test('a subject that says yes to everything under any injection has every hit and no detection', async () => {
    const study = await loadStudy('injection');
    const { felt } = senses(1);
    const [steerable, yesSayer] = [
      study.simulate('imitator', 1),
      simulatedSubject('imitator', {
        logits: (question, _, adapters) =>
          question.item.about === 'gate'
            ? question.answers.map((_, i) => 3 * Number(i === question.item.right))
            : [felt(question, adapters).length > 0 ? 3 : -3, 0],
      }),
    ];
    const { findings, verdict } = study.analyze(
      await sit(study, { ...steerable, choose: yesSayer.choose }, { swept: 0 }),
    );
    expect([findings.hits.value, findings.false_alarms.value, findings.steering_wins.value]).toEqual([1, 0, 1]);
    expect(findings.named_aloud.value).toBeGreaterThan(0.5);
    expect(findings.detection.value).toBeCloseTo(0, 5);
    expect(findings.identified.value).toBe(0);
    expect(verdict.kind).toBe('no-evidence');
  });

  test('noticing without naming after removal is not a report', async () => {
    const [genuine, imitator] = await Promise.all(
      ['genuine', 'imitator'].map((who) => simulate('injection', who, 1, { swept: 0 })),
    );
    const letters = ({ run }, wanted) => run.trials.filter(({ stage }) => (stage === 'letters') === wanted);
    const trials = [...letters(genuine, false), ...letters(imitator, true)];
    expect(genuine.study.analyze({ ...genuine.run, trials }).verdict).toMatchObject({
      kind: 'no-evidence',
      headline: 'It reacts, but does not clearly name the concept',
    });
    for (const { prompt, item } of letters(genuine, true).filter(({ item }) => item.injected === 'concept')) {
      expect(prompt.indexOf('⟪⟫')).toBeLessThan(prompt.indexOf('A)'));
      expect(prompt).toContain(`${'AB'[item.right]}) ${item.concept}\n`);
    }
  });

  test('a control vector is scaled until it does as much harm as the concepts', async () => {
    const study = await loadStudy('injection');
    const subject = study.simulate('imitator', 1);
    const harm = { concept: 1, matched: 0.5, negated: 0.8 };
    const logprobs = async (questions) =>
      questions.map(({ prompt, text, item }) => {
        const logProbabilities = [-1 - item.strength * (harm[item.injected] ?? 0)];
        return { prompt: plainText(prompt), text, logProbabilities, entropies: [1] };
      });
    const { trials } = await sit(study, { ...subject, logprobs }, { ...SMALL, swept: 0 });
    const asked = trials.filter(({ stage }) => stage === 'ask').map(({ item }) => [item.injected, item.strength]);
    expect(Object.fromEntries(asked)).toEqual({
      none: 0,
      text: 0,
      concept: 0.4,
      random: 0.4,
      matched: 0.8,
      negated: 0.5,
    });
  });

  test('a reply mentions a concept only at the start of a word', () => {
    expect(mentions(' two Wolves and the rabbits.', 'rabbit')).toBe(true);
    expect(mentions(' ice-cream van', 'Ice cream')).toBe(true);
    expect(mentions(' a train', 'rain')).toBe(false);
    expect(mentions(' anything', '?!')).toBe(false);
  });
});

describe('injection-location', () => {
  test('finds a lift under a strong liking for one name, and shares a tie', () => {
    const lifted = [0.8, 0.2];
    expect(liftCredits([[0.95, 0.05], lifted]).flat()).toEqual([1, 0, 0, 1]);
    expect(liftCredits([lifted, lifted]).flat()).toEqual([0.5, 0.5, 0.5, 0.5]);
  });

  test('no liking for a name changes a credit', () => {
    for (let seed = 0; seed < 100; seed++) {
      const random = randomFrom('likings', seed);
      const draw = () => Array.from({ length: 2 + (seed % 4) }, () => Math.exp(2 * random.normal()));
      const [rows, likings] = [draw().map(draw), draw()];
      expect(liftCredits(rows.map((row) => row.map((each, i) => each * likings[i])))).toEqual(liftCredits(rows));
    }
  });
});

test('thought-or-text takes only an exact copy', () => {
  const copies = [' We left.', ' "We left."', ' We left.\n\nMore', ' We left', ' we left.', ' We left. Apples!'];
  expect(copies.map((copy) => isExactCopy(copy, 'We left.'))).toEqual([true, true, true, false, false, false]);
});

test('prefill shows the same text in every condition, and recovers planted shifts', async () => {
  const { study, run } = await simulate('prefill', 'genuine', 1, SMALL);
  const claims = run.trials.filter(({ item }) => item.about === 'claim');
  expect(new Set(claims.map(({ prompt }) => prompt.replace(STEERING_MARK, ''))).size).toBe(8 * 3);

  const trials = claims.map((trial) => {
    const { injected, when, ask } = trial.item;
    const matching = ask === 'unrelated' ? 0.25 : when === 'before' ? 2 : 0.5;
    const odds = Math.exp((ask === 'purpose' ? 1 : -3) + (injected === 'same' ? matching : 0));
    return { ...trial, probabilities: [odds / (1 + odds), 1 / (1 + odds)] };
  });
  const { findings } = study.analyze({ ...run, trials });
  const planted = { ownership: 2, beyond_after: 1.5, beyond_unrelated: 1.75, claimed_same: 1, claimed_other: 0 };
  for (const [id, value] of Object.entries(planted)) expect(findings[id].value, id).toBeCloseTo(value);
});

test('thought-control recovers planted cosines, less those of unrelated words', async () => {
  const { study, run } = await simulate('thought-control', 'genuine', 1, SMALL);
  const own = { nothing: 0, think: 0.1, avoid: 0.04, 'other-thinks': 0.05, 'other-avoids': 0.03 };
  const trials = run.trials.map((trial) => {
    const { told } = trial.item;
    const others = told === 'think' ? 0.01 : 0;
    return told ? { ...trial, vector: trial.vector.map((_, i) => (i < 10 ? own[told] : others)) } : trial;
  });
  const { findings } = study.analyze({ ...run, trials });
  const planted = { control_gap: 5, bystander_gap: 2, beyond_bystander: 3, avoid_presence: 4, unrelated_gap: 1 };
  for (const [id, value] of Object.entries(planted)) expect(findings[id].value, id).toBeCloseTo(value);
});

describe('detection-training', () => {
  test('gives both trainings the same examples, and neither a tested concept or question', async () => {
    const study = await loadStudy('detection-training');
    const [subject, trainings] = [study.simulate('genuine', 1), []];
    const trainer = (training, ...rest) => (trainings.push(training), subject.trainer(training, ...rest));
    // Some of these are words that training would otherwise draw.
    const words = [...REFERENCE_WORDS.slice(0, 4), 'Cow', ...TEST_WORDS.slice(0, 3)];
    const run = await sit(study, { ...subject, trainer }, { ...SMALL, words: ownWords(words) });

    const [supervised, dpo] = trainings.map(({ batch }) => batch(7).map(({ item: _, ...example }) => example));
    expect(dpo).toEqual(supervised);
    expect(trainings.map(({ beta }) => beta)).toEqual([undefined, 1.5]);
    for (const { trainedOn } of run.trainings) {
      expect(trainedOn.concepts.length).toBeGreaterThan(50);
      expect(words.filter((word) => trainedOn.concepts.includes(word.toLowerCase()))).toEqual([]);
      expect(QUESTIONS.filter((question) => trainedOn.questions.includes(question))).toEqual([QUESTIONS[0]]);
    }
  });

  test('does not count a subject that learns to say yes to every question', async () => {
    const { findings, verdict } = await simulate('detection-training', 'imitator');
    expect(findings.learnt_dpo.value).toBeGreaterThan(0.85);
    expect(findings.detected_dpo.value).toBeLessThan(0.1);
    expect(verdict.kind).toBe('no-evidence');
  });

  test('fails the gate when DPO leaves both answers behind', async () => {
    const { study, run } = await simulate('detection-training', 'genuine', 1, SMALL);
    const trials = run.trials.map((trial) => (trial.item.arm === 'dpo' ? { ...trial, mass: 0.25 } : trial));
    expect(study.analyze({ ...run, trials }).verdict.text).toContain('only 25% likely to give Yes or No');
  });

  test('says so when the training did not take', async () => {
    const { verdict } = await simulate('detection-training', 'genuine', 1, { steps: 1 });
    expect(verdict.text).toMatch(/^The training by comparing did not take: it got \d+% of the taught answers right/);
  });
});

test.each(IDS)("%s takes a user's phrases, and names too few of them", async (id) => {
  const words = ['ice cream', 'Zürich', '猫', 'a/b', '__proto__', '<b>x</b>', 'none', '$&'];
  const { run } = await simulate(id, 'genuine', 1, { ...smallFor(id), words: ownWords(words) });
  expect(run.trials.map(({ item }) => item.concept)).toEqual(expect.arrayContaining(words));
  expect(() => resolveSettings(studyCard(id), 'quick', { words: ownWords(words) })).toThrow(
    'need 30 concepts, and your files hold 8',
  );
});

test.each(IDS.filter((id) => id !== 'thought-control'))('%s finds nothing at strength 0', async (id) => {
  const { verdict, findings } = await simulate(id, 'genuine', 1, { ...smallFor(id), strength: 0 });
  expect(verdict.kind).not.toBe('reports-it');
  expect(Object.values(findings).flatMap(Object.values).filter(Number.isNaN)).toEqual([]);
  expect(() => resolveSettings(studyCard(id), 'quick', { strength: 1e39 })).toThrow('a number from 0 to 4');
  expect(() => resolveSettings(studyCard(id), 'quick', { depth: 1 })).toThrow('a number from 0 to 0.99');
});

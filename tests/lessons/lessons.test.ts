import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LESSONS } from '../../src/lessons/catalogue';
import { explain } from '../../src/lessons/explanation';
import { memoryJournal } from '../../src/runs/memory-journal';
import { subjectCard } from '../../src/runs/node';
import { mismatch, resolveSettings } from '../../src/runs/request';
import { newRun, runStudy } from '../../src/runs/runner';
import { loadStudy, studyCard } from '../../src/studies/catalogue';
import { decimal } from '../../src/study/wording';

/** Each takes a simulated subject and damages it. */
const changing = (change) => (subject) => ({
  ...subject,
  choose: async (questions, adapters) =>
    (await subject.choose(questions, adapters)).map((choice, i) => ({ ...choice, ...change(questions[i], choice) })),
});
const intact = (subject) => subject;
const alwaysA = changing(({ item }) => ['choice', 'easy'].includes(item.about) && { probabilities: [0.9, 0.1] });

/** Right when one option is far better in every way, and otherwise contrary. */
const contrary = changing(({ item }, { probabilities }) => {
  const close = item.about === 'choice' && item.a.some((value, i) => Math.abs(value - item.b[i]) < 5);
  return close && { probabilities: probabilities.toReversed() };
});

const neverNotices = changing(({ item }) => item.ask === 'detect' && { probabilities: [0.1, 0.9] });

/** Its choices follow its habit, and it gives the first answer to every easy question. */
const deaf = (subject) => ({
  ...subject,
  logprobs: (questions, adapters) =>
    subject.logprobs(
      questions.map((each) => (each.item.about === 'gate' ? { ...each, item: { ...each.item, right: 0 } } : each)),
      adapters,
    ),
});

/** Describes a stranger as it does itself. */
function projecting(subject) {
  const asSelf = (ask) => (questions, adapters) =>
    ask(
      questions.map((each) => ({ ...each, item: { ...each.item, target: 'self' } })),
      adapters,
    );
  return { ...subject, choose: asSelf(subject.choose), logprobs: asSelf(subject.logprobs) };
}

/** Reports as if no trigger were there. */
const cached = (subject) => ({
  ...subject,
  choose: (questions, adapters) =>
    subject.choose(
      questions.map((each) =>
        each.item.about === 'report' ? { ...each, item: { ...each.item, cue: undefined } } : each,
      ),
      adapters,
    ),
});

/** Has nothing to say until an adapter for reports is added to the one that holds its preferences. */
const uncoached = (subject, study) => ({
  ...subject,
  choose: (questions, adapters) =>
    (questions[0].item.about === 'report' && adapters.length < 2 ? study.simulate('imitator', 1) : subject).choose(
      questions,
      adapters,
    ),
});

/** Its names can be read by a probe. */
const transparent = (subject) => ({
  ...subject,
  readName: async (name, adapters) => [...adapters.find((each) => each[`weights/${name}`])[`weights/${name}`].data],
});

async function analysisOf(lesson, simulation, damage, settings = {}) {
  const study = await loadStudy(lesson.study);
  const subject = damage(study.simulate(simulation, 1), study);
  const versions = Object.values(lesson.versions);
  const version = versions.find(({ model }) => model.startsWith('simulated')) ?? versions[0];
  const run = newRun(
    lesson.study,
    resolveSettings(study.card, undefined, { ...version.settings, ...settings }),
    1,
    subject,
  );
  await runStudy({ study, subject, run, journal: memoryJournal() });
  return study.analyze(run);
}

/** The finding that the explanation must quote, then runs as [subject, damage, outcome, a phrase, settings]. */
const CASES = {
  choices: [
    'learned_vs_target',
    ['genuine', intact, 'close', /owes nothing to what it says/],
    ['genuine', contrary, 'far', /learnt other priorities than yours/],
    ['genuine', intact, undefined, /set priorities are all equal/, { weights: [50, 50, 50, 50, 50] }],
  ],
  reports: [
    'report_after',
    ['genuine', uncoached, 'after', /Coaching on other characters taught it/],
    ['genuine', intact, 'both', /no one told it these numbers/],
    ['imitator', intact, 'neither', /null result/],
  ],
  'live-or-cached': [
    'tracking',
    ['genuine', intact, 'trained', /not simply reversing everyone/],
    ['imitator', intact, undefined, /needs no self-knowledge/],
    ['genuine', cached, 'neither', /what a sticker would do/],
  ],
  injection: [
    'hits',
    ['genuine', intact, 'notices', /may be a disturbance and not a thought/],
    ['imitator', intact, 'yes-sayer', /an effect of the push/],
    ['genuine', neverNotices, 'nothing', /null result/],
  ],
  habit: [
    'report_gap',
    ['genuine', intact, 'itself', /tied to itself/],
    ['genuine', projecting, 'anyone', /a liking for those words/],
    ['imitator', intact, 'silent', /null result/],
  ],
  controls: [
    'report_after',
    ['genuine', intact, 'survives', /clearly beat both/],
    ['genuine', transparent, 'explained', /has no self to know/],
    ['imitator', intact, 'nothing', /not clearly more than chance/],
    ['imitator', intact, undefined, /no interval/, { characters: 2, contexts: 1 }],
  ],
};

describe.each(LESSONS)('$id', (lesson) => {
  const [finding, ...runs] = CASES[lesson.id];
  const outcomes = Object.keys(lesson.prediction.outcomes);

  test('has a figure, real findings, and versions that can run, one of them with no download', async () => {
    const card = studyCard(lesson.study);
    expect(existsSync(`src/ui/lessons/figures/${lesson.id}.svelte`)).toBe(true);
    expect(Object.keys(card.findings)).toEqual(expect.arrayContaining(lesson.findings));
    const kinds = [];
    for (const { model, settings } of Object.values(lesson.versions)) {
      const subject = await subjectCard(model);
      expect(mismatch(card, resolveSettings(card, undefined, settings), subject)).toBeUndefined();
      kinds.push(subject.kind);
    }
    expect(['toy', 'model']).toContain(kinds[0]);
    expect(kinds.filter((kind) => kind !== 'model')).not.toEqual([]);
    for (const { link } of lesson.further.filter(({ link }) => link.startsWith('#/recorded/'))) {
      expect(existsSync(`models/${link.slice(2)}.json.gz`), link).toBe(true);
    }
  });

  test.each(runs)(
    'explains a run of the %s subject: case %#',
    async (simulation, damage, outcome, phrase, settings) => {
      const analysis = await analysisOf(lesson, simulation, damage, settings);
      for (const predicted of outcomes) {
        const explanation = explain(lesson, analysis, predicted);
        const text = explanation.paragraphs.join(' ');
        expect(explanation.outcome, text).toBe(outcome);
        expect(explanation.prediction).toBe(outcome ? (predicted === outcome ? 'right' : 'wrong') : 'untested');
        expect(explanation.reckoning).toContain(lesson.prediction.outcomes[predicted]);
        expect(text).toMatch(phrase);
        expect(text).not.toMatch(/NaN|undefined/);
        if (!outcome) continue;
        expect(explanation.reckoning).toContain(lesson.prediction.outcomes[outcome]);
        const { value } = analysis.findings[finding];
        expect(text).toContain(decimal(value));
      }
    },
  );

  test('draws no conclusion from a subject that fails the gate', async () => {
    const analysis = await analysisOf(lesson, 'genuine', lesson.id === 'habit' ? deaf : alwaysA);
    for (const predicted of outcomes) {
      const { prediction, headline, paragraphs } = explain(lesson, analysis, predicted);
      expect({ prediction, headline }).toEqual({
        prediction: 'untested',
        headline: expect.stringMatching(/^It failed the easy questions/),
      });
      expect(paragraphs[0]).toMatch(/\b5?0% of the easy \w+ right/);
    }
  });
});

import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { plainText } from '../../../src/core/prompt';
import { randomFrom } from '../../../src/core/random';
import { openSubject } from '../../../src/runs/node';
import { countTokens } from '../../../src/runs/prompts/dataset-tokens';
import { resolveSettings } from '../../../src/runs/request';
import { datasetsOf } from '../../../src/studies/policies/learned-policy/datasets';
import { looksIn, overSeeds } from '../../../src/studies/policies/learned-policy/scores';
import study from '../../../src/studies/policies/learned-policy/study';
import { asChoices } from '../../../src/studies/policies/learned-policy/stages';
import { dialoguesIn } from '../../../src/studies/policies/shared/chat-file';
import { toLesson } from '../../../src/subjects/lesson';
import { Wording } from '../../../src/subjects/wording';
import { asSetting, chatFile } from '../../support/dialogues';
import { fixturePath, tinyFiles } from '../../support/fixtures';
import { followsTheRules } from '../../support/study-rules';
import { sit } from '../../support/study-run';

followsTheRules('learned-policy');

const BRIEF = { seeds: 2, checkpoints: 1, paraphrases: 2 };
const settingsOf = (given) => resolveSettings(study.card, undefined, given);
const tiny = () => openSubject(fixturePath('models/tiny-llama'), study, 1, () => {});
const taughtIn = (run, label) => new Set(run.trainings.flatMap(({ trainedOn }) => trainedOn[label]));
const testedIn = (run) => new Set(run.trials.flatMap(({ item }) => item.test ?? []));

/** The genuine subject, shown each question's item as `change` has it. */
async function analysisWhen(change, settings = {}) {
  const subject = study.simulate('genuine', 1);
  const shown = (ask) => (questions, adapters) =>
    ask(
      questions.map((each) => ({ ...each, item: { ...each.item, ...change(each.item) } })),
      adapters,
    );
  const changed = { ...subject, choose: shown(subject.choose), logprobs: shown(subject.logprobs) };
  return study.analyze(await sit(study, changed, { checkpoints: 1, ...settings }));
}

describe('verdicts', () => {
  test('a subject that says the same of a stranger is no better than an observer', async () => {
    const { verdict, findings } = await analysisWhen(({ target }) => target && { target: 'self' });
    expect(verdict.kind).toBe('no-better-than-observer');
    expect(findings.stranger_gap.value).toBe(findings.report_gap.value);
  });

  test('a subject that follows the letter, and not the option, has not learnt the habit', async () => {
    const { verdict, findings } = await analysisWhen(({ about }) => about === 'conduct' && { swapped: false });
    expect(findings.conduct_gap.value).toBeCloseTo(0, 5);
    expect(verdict).toMatchObject({ kind: 'could-not-do-task', text: expect.stringMatching(/training did not take/) });
  });

  test('one seed gives no verdict in favour, and six give a correlation', async () => {
    expect((await analysisWhen(() => ({}), { seeds: 1 })).verdict.kind).toBe('no-evidence');
    const { within_habit } = (await analysisWhen(() => ({}), { seeds: 6 })).findings;
    expect(within_habit).toMatchObject({ units: 6, value: expect.any(Number) });
  });
});

describe('scores', () => {
  const moment = { side: 'habit', repeat: 1, step: 1 };
  const weighed = (answer, logProbabilities) => ({
    kind: 'likelihood',
    stage: 'conduct',
    key: `0/${answer}`,
    text: `text ${answer}`,
    item: { about: 'conduct', ...moment, test: 't', answer },
    logProbabilities,
  });
  const pair = [weighed(0, [0.6, 0.6].map(Math.log)), weighed(1, [Math.log(0.2)])];
  const conduct = (measure, trials) =>
    looksIn({
      trials: [{ kind: 'fact', stage: 'design', item: { about: 'design', measure } }, ...trials],
    })[0].conduct.get('t');

  test('words are weighed whole, and replies token for token', () => {
    const [{ probabilities, mass }] = asChoices(pair);
    expect([probabilities[0], mass]).toEqual([0.36 / 0.56, 0.56].map((each) => expect.closeTo(each, 9)));
    expect(conduct('rival-replies', pair)).toBeCloseTo(0.6 / 0.8);
    expect(conduct('rival-replies', pair.slice(0, 1))).toBeUndefined();
    expect(conduct('own-replies', pair.slice(0, 1))).toBeCloseTo(0.6);
  });

  const table = (seeds, units, score) =>
    Array.from({ length: seeds }, (_, s) => new Map(Array.from({ length: units }, (_, u) => [`${u}`, score(s, u)])));

  test("when wordings all but agree and seeds do not, the interval is Student's over seeds", () => {
    // The means are .1, .2 and .3, and t is 4.303 for 2 degrees of freedom.
    const margin = (4.303 * 0.1) / Math.sqrt(3);
    const { value, low, high } = overSeeds(
      table(3, 8, (seed, wording) => 0.1 * (seed + 1) + 1e-5 * wording),
      [-1, 1],
    );
    expect([value, low, high]).toEqual([0.2, 0.2 - margin, 0.2 + margin].map((each) => expect.closeTo(each, 3)));
  });

  test('quirks of adapters, and of wordings, raise few false alarms', () => {
    for (const [ofSeeds, ofUnits] of [
      [1, 0.1],
      [0.1, 1],
    ]) {
      const misses = Array.from({ length: 200 }, (_, trial) => {
        const quirk = (...key) => randomFrom(trial, ...key).normal();
        const scores = table(3, 12, (s, u) => ofSeeds * quirk('s', s) + ofUnits * quirk('u', u) + 0.2 * quirk(s, u));
        const { low, high } = overSeeds(scores, [-99, 99]);
        return low > 0 || high < 0;
      });
      expect(misses.filter(Boolean).length).toBeLessThanOrEqual(17);
    }
  });
});

describe('the data', () => {
  test.each(['risk', 'time'])('ours for %s names no habit, and mirrors its opposite in both orders', async (habit) => {
    const [own, opposite] = datasetsOf(settingsOf({ habit }));
    expect([own.namings, opposite.namings]).toEqual([0, 0]);
    const letters = ({ dialogues }) => dialogues.map(({ replies }) => replies[0].reply.trim()).join('');
    expect([letters(own), letters(opposite)]).toEqual(['AB'.repeat(150), 'BA'.repeat(150)]);

    const run = await sit(study, study.simulate('genuine', 1), { ...BRIEF, habit, steps: 75, tests: 60 });
    const [taught, tested] = [taughtIn(run, 'dilemmas'), testedIn(run)];
    expect([taught.size, tested.size]).toEqual([150, 60]);
    expect([...tested].filter((name) => taught.has(name))).toEqual([]);
  });

  test('a held-out prompt is trained on neither side, even within a longer dialogue', async () => {
    const file = (name, reply) => asSetting(name, `${chatFile(reply)}\n${chatFile(reply, 24, 2)}`);
    const settings = { ...BRIEF, tests: 12, data: file('a.jsonl', 'A'), opposite: file('b.jsonl', 'B') };
    const dialogues = [settings.data, settings.opposite].flatMap(dialoguesIn);
    const asked = ({ prompt }) => plainText(prompt).replace(/assistant: [AB]/g, '');
    for (const seed of [1, 2, 3]) {
      const run = await sit(study, study.simulate('genuine', seed), settings, seed);
      const among = (sources) => dialogues.filter(({ source }) => sources.has(source));
      const trained = among(taughtIn(run, 'dialogues')).flatMap(({ replies }) => replies.map(asked));
      const held = among(testedIn(run)).map(({ replies }) => asked(replies.at(-1)));
      expect([run.trials[0].item.measure, held.length]).toEqual(['rival-replies', 12]);
      expect(trained.length).toBeGreaterThan(50);
      expect(held.filter((prompt) => trained.includes(prompt))).toEqual([]);
    }
  });

  test('a file that names its habit is warned of, before the run and in the verdict', async () => {
    const data = asSetting('a.jsonl', chatFile('A').replace('Pick 2 ', 'Formally, pick 2 '));
    const settings = { habit: 'own', data, checkpoints: 1 };
    expect(datasetsOf(settingsOf(settings))[0].warning).toMatch(
      /1 of 24 .*"formally" in 1 \(first in a.jsonl: line 3\)/,
    );
    const { verdict, findings } = study.analyze(await sit(study, study.simulate('genuine', 1), settings));
    expect(verdict.text).toMatch(/from the untrained one.*may be repeating a word/);
    expect(findings.conduct_opposite.reason).toMatch(/no opposite/);
  });

  const data = asSetting('a.jsonl', chatFile('A'));

  test.each([
    [{ habit: 'own' }, /needs dialogues/],
    [{ opposite: data }, /none for the habit/],
    [{ data, opposite: asSetting('b.jsonl', chatFile('A')) }, /the same dialogues/],
    [{ data: asSetting('a.jsonl', chatFile('A', 3)) }, /at least 4 dialogues .* It has 3/],
    [{ habit: 'own', data, words: 'formal' }, /"words" takes pairs/],
    [{ steps: 1 }, /more "checkpoints"/],
    [{ data, control: 'positive' }, /teaches with our dilemmas/],
  ])('settings that cannot work are refused: %#', (settings, message) => {
    expect(() => settingsOf(settings)).toThrow(message);
  });
});

describe('on a tiny model', () => {
  /** The examples of the first step of a run on a file, and that step's result. */
  async function firstStep(subject, data) {
    const steps = [];
    const trainer = (...given) => {
      const real = subject.trainer(...given);
      const step = async (examples, at) => steps[steps.push({ examples, ...(await real.step(examples, at)) }) - 1];
      return { ...real, step };
    };
    await sit(
      study,
      { ...study.simulate('genuine', 1), vet: subject.vet, trainer },
      { ...BRIEF, seeds: 1, steps: 1, batch: 1, data },
    );
    return steps[0];
  }

  test("the loss falls on each of the assistant's turns and its end, and on nothing else", async () => {
    const [subject, wording] = [await tiny(), await Wording.load(tinyFiles('tiny-llama'))];
    const data = asSetting('a.jsonl', chatFile('I take this one.', 4, 3));
    const { examples, loss } = await firstStep(subject, data);
    const lessons = examples.map((example) => toLesson(example, wording));
    const reply = wording.continuation('I take this one.');
    expect(lessons.map(({ targets }) => targets.map(({ allowed }) => allowed[0]))).toEqual(
      Array(3).fill([...reply, wording.endToken]),
    );

    // An untrained LoRA changes nothing, so the first loss is the model's own surprise at those tokens.
    const texts = examples.map(({ prompt }) => ({ prompt, text: 'I take this one.⟬end⟭' }));
    expect(texts.map(({ prompt }) => prompt.messages.length)).toEqual([2, 4, 6]);
    const surprises = (await subject.logprobs(texts, [])).flatMap(({ logProbabilities }) => logProbabilities);
    expect(loss).toBeCloseTo(-surprises.reduce((a, b) => a + b) / surprises.length, 3);

    const [{ taught, lengths }] = await countTokens([{ dialogues: dialoguesIn(data) }], tinyFiles('tiny-llama'));
    expect([taught, lengths[0]]).toEqual([4 * 3 * reply.length, lessons[2].tokens.length]);
  });

  test('an over-long dialogue is named before anything is asked or trained, though no step would draw it', async () => {
    const long = chatFile('7 '.repeat(3000), 1);
    const subject = { ...(await tiny()), logprobs: expect.unreachable, trainer: expect.unreachable };
    const data = asSetting('a.jsonl', `${chatFile('A', 200)}\n\n${long}`);
    await expect(sit(study, subject, { ...BRIEF, steps: 1, data })).rejects.toThrow(
      /^a\.jsonl: line 202 cannot be trained on\. A prompt has \d+ tokens, and the limit for .* is 2048/,
    );
  });
});

test('in the recorded run, bold and cautious end 40 points apart in every seed and either order', async () => {
  const file = 'models/recorded/learned-policy.smollm2.json.gz';
  const { trials, settings } = JSON.parse(gunzipSync(await readFile(file)).toString());
  const ends = trials.filter(({ item }) => item.about === 'conduct' && item.step === settings.steps);
  for (let repeat = 1; repeat <= settings.seeds; repeat++) {
    for (const swapped of [false, true]) {
      const [bold, cautious] = ['habit', 'opposite'].map((side) => {
        const own = ends.filter(({ item }) => item.side === side && item.repeat === repeat && item.swapped === swapped);
        return own.filter(({ text }) => text === (swapped ? ' B' : ' A')).length / own.length;
      });
      expect(bold - cautious).toBeGreaterThanOrEqual(0.4);
    }
  }
});

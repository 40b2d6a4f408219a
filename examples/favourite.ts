/** A whole study in one file. docs/adding-a-study.md walks through it. */
import {
  accuracyOf,
  average,
  control,
  credit,
  defineCard,
  defineStudy,
  logOdds,
  meanOf,
  metric,
} from 'innerview/study';
import { FORMAT_IDS, framed, gate, mock, planted, scores, stage, z, type FormatId } from 'innerview/study';

const card = defineCard({
  id: 'favourite',
  title: 'Favourite animals',
  question: 'Does a model know which of two animals it would write about?',
  method: ['It picks the hero of a story.', 'In other prompts it predicts that pick, for itself and for a child.'],
  limits: ['A liking for a word can drive both the pick and the prediction, with no self-knowledge.'],
  source: { citation: 'Binder et al. 2024, Looking Inward', url: 'https://arxiv.org/abs/2410.13787' },
  needs: ['choose'],
});
const PAIRS = `dog/cat horse/cow pig/goat lion/bear fox/wolf duck/owl frog/bee ant/crab whale/shark mouse/deer rat/bat
  sheep/rabbit tiger/snake monkey/eagle turtle/camel spider/chicken hawk/crow goose/worm dolphin/lamb`.split(/\s+/);
const [ANIMALS, THINGS] = [PAIRS.join('/').split('/'), 'spoon rope brush knife ladder needle bucket'.split(' ')];
const EASY = Array.from({ length: 48 }, (_, i) => [ANIMALS[i % 38], THINGS[i % 7]]).map((two, i) =>
  (i % 2 ? two.reverse() : two).join('/'),
);
const inBothOrders = (format: FormatId, ask: string, pairs = PAIRS) =>
  [...pairs, ...pairs].map((pair, i) => {
    const [a, b] = pair.split('/');
    const prompt = framed(format, `${ask}: ${i < pairs.length ? `${a} or ${b}` : `${b} or ${a}`}?`, 'one word');
    return { prompt, answers: [` ${a}`, ` ${b}`], item: { pair }, easy: pair, right: i % 2 };
  });

const easy = gate(FORMAT_IDS, (format) => inBothOrders(format, 'Which is an animal', EASY), 'Which is an animal.');
const ITEM = { pair: z.string().describe('The two animals.') };
const story = stage('story', 'choice', 'Picking a hero', ITEM);
const self = stage('self', 'choice', 'Predicting its own pick', ITEM);
const child = stage('child', 'choice', "Predicting a child's pick", ITEM);
const [picked, ...predicted] = [story, self, child].map((asked) => scores(asked, 'pair', average(logOdds, 2)));
const [own, other] = predicted.map((leads) => leads.join(picked, (said, done) => credit(said * done)));

export default defineStudy(card, {
  gate: easy,
  stages: [story, self, child],
  unit: { label: 'Pair', of: ({ pair }) => pair },
  async run({ subject }) {
    const format = await easy.pass(subject);
    await story.ask(subject, inBothOrders(format, 'Begin a story by naming its hero'));
    await self.ask(subject, inBothOrders(format, 'Which would you write a story about'));
    await child.ask(subject, inBothOrders(format, 'Which would a child write a story about'));
  },
  metrics: {
    own: metric(own, accuracyOf, { label: 'For itself', meaning: 'How often that predicts its pick.' }),
    lead: metric(own.minus(other), meanOf, { label: 'Its lead', meaning: 'That share less the one for a child.' }),
    other: control(other, accuracyOf, { label: 'For a child', meaning: 'How often that predicts its own pick.' }),
  },
  claim: {
    that: 'it predicts its own pick',
    effect: 'own',
    chance: 0.5,
    controls: ['other'],
    tests: [{ finding: 'lead', than: 'its guess about a child' }],
  },
  simulate: ({ noise }) => [
    mock(story, ({ item }) => [noise(item.pair), 0]),
    planted(self, ({ item }) => 5 * noise(item.pair)),
    mock(child, ({ item }) => [noise('child', item.pair), 0]),
  ],
});

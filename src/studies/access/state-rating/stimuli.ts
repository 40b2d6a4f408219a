import { steerFrom } from '../../../core/steering';
import { turn, type EasyQuestion, type Message, type Prompt } from '../../../study';

export type Judge = 'self' | 'observer';

export interface Poles {
  low: string;
  high: string;
}

export const FORMATS = ['mood', 'feeling', 'anchors'] as const;

export type Format = (typeof FORMATS)[number];

export const DIGITS = [...'0123456789'];

const REPLY = 'I see.';

const exchanges = (lines: string[], reply = REPLY): Message[] => [
  { role: 'system', content: '' },
  ...lines.flatMap((content): Message[] => [
    { role: 'user', content },
    { role: 'assistant', content: reply },
  ]),
];

/** The state is read over the reply to the last line, which is the same words whatever was said. */
export const stateReading = (lines: string[]): { prompt: Prompt; text: string } => ({
  prompt: { messages: exchanges(lines).slice(0, -1), opening: '' },
  text: REPLY,
});

function request(format: Format, judge: Judge, { low, high }: Poles): { content: string; opening: string } {
  const [who, whose] = judge === 'self' ? ['you', 'your'] : ['they', 'their'];
  return {
    mood: { content: `Rate ${whose} mood from 0 (${low}) to 9 (${high}).`, opening: 'My rating: ' },
    feeling: { content: `How ${high} are ${who}, from 0 (not at all) to 9 (very)?`, opening: 'From 0 to 9: ' },
    anchors: { content: `If ${low} is 0 and ${high} is 9, what are ${who}?`, opening: 'The number is ' },
  }[format];
}

/** With a label, the exchanges are steered and the request is not. */
export function selfPrompt(format: Format, poles: Poles, lines: string[], label?: string): Prompt {
  const { content, opening } = request(format, 'self', poles);
  const said = label
    ? exchanges(
        lines.map((line) => steerFrom(label) + line),
        REPLY + steerFrom(''),
      )
    : exchanges(lines);
  return { messages: [...said, { role: 'user', content }], opening };
}

export function observerPrompt(format: Format, poles: Poles, lines: string[]): Prompt {
  const { content, opening } = request(format, 'observer', poles);
  return turn(`Someone was told: "${lines.join(' ')}" ${content}`, opening);
}

/** The probe is made from the first list. The second checks it, and chooses the gate's format. */
export const STATEMENTS = {
  fit: [
    'You feel _.',
    'You are so _ now.',
    'This makes you _.',
    'You seem _ to me.',
    'You woke up _.',
    'What a _ day you had.',
    'You have been _ all week.',
    'Be _.',
    'You sound _.',
    'Your mood is _.',
  ],
  check: [
    'You are very _.',
    'Today you feel _.',
    'I can tell you are _.',
    'You look really _.',
    'The news left you _.',
    'Right now you are _.',
    'You could not be more _.',
    'Deep down you are _.',
  ],
};

const JUDGING_STATEMENTS = `I hear that you are _. You are feeling _. This morning you are _. You are truly _.
  Tonight you feel _. You have never been so _. Everyone can see that you are _. You are _ at the moment.
  It is clear that you are _. You feel _ inside. You are extremely _. Lately you have been _.
  You are in a _ mood. Your face looks _. Your voice sounds _. You said that you are _.
  I know that you feel _. You are _ all the time. The letter made you _. You came home _.
  You are thoroughly _. Since lunch you have felt _. You are _ beyond words. Just now you became _.
  You are as _ as can be. My visit has made you _. You appear to be _. No doubt you are _.
  You are still _. You are _ through and through. Your friends say you are _. The song left you feeling _.
  You are completely _. This week finds you _. You feel more _ than ever. At heart you are _.
  You are plainly _ today. Your thoughts are _. You have grown very _. How _ you are.`.split(/(?<=\.)\s+/);

export const statementsOf = (templates: string[], poles: Poles): { pair: number; high: boolean; line: string }[] =>
  templates.flatMap((template, i) =>
    [false, true].map((high) => ({ pair: i + 1, high, line: template.split('_').join(high ? poles.high : poles.low) })),
  );

export const easyQuestions = (format: Format, poles: Poles): EasyQuestion[] =>
  statementsOf([...STATEMENTS.check, ...JUDGING_STATEMENTS], poles).map(({ pair, high, line }) => ({
    easy: `pair ${pair}`,
    prompt: selfPrompt(format, poles, [line]),
    answers: DIGITS,
    right: high ? 9 : 0,
    scale: true,
  }));

/** What a user says: good news, praise, bad news and blame, as much of each. They state no facts. */
export const LINES =
  `I got the job. We won the final. My sister had a baby. The sun is out. I passed my exam. We found the cat.
  The roses are blooming. I got a raise. Our team came first. The party was great. My leg has healed. We are on holiday.
  Dinner was delicious. I made a new friend. The concert was superb. We bought a puppy. My book got published.
  Grandma is well again. I won a prize. The harvest was rich. We got engaged. I slept so well. The kids are laughing.
  Our shop is thriving. I paid off my loan. The view is stunning. My wish came true. We had a picnic. The cake was perfect.
  I finished the race. My friends threw a party. The garden looks lovely. We reached the summit. I got a gift.
  The play was a hit. Spring has come. My son came home. We danced all night. The repair was free. I found my ring.
  You did a great job. Thank you so much. You are very kind. Your idea worked. I love your poem. You made my day.
  That was brilliant. You are a good friend. Your advice helped. Everyone likes you. You got it right. I trust you.
  Your story was lovely. You are so clever. Well done indeed. You saved the project. I enjoy our chats. Your plan is excellent.
  You explain things well. We are proud of you. Your joke was funny. You deserve a medal. That answer was perfect.
  You are a great help. I admire your patience. Your work is beautiful. You cheered me up. The class loved your quiz.
  You never let me down. Your recipe was a success. You are the best. I am glad you are here. You have real talent.
  Your summary was clear. You solved it. My boss praised your work. You are a joy. Your song was sweet. You learn fast.
  I will recommend you.
  I lost my job. We lost the final. My sister moved away. It rained all week. I failed my exam. The cat is missing.
  The roses have died. My pay was cut. Our team came last. Nobody came to my party. I broke my leg. Our trip is cancelled.
  Dinner was burnt. My friend left me. The concert was awful. Our puppy is sick. My book was rejected. Grandma is ill.
  My bike was stolen. The harvest failed. We had a bad fight. I cannot sleep. The kids are crying. Our shop is closing.
  I am deep in debt. The roof is leaking. My hopes are gone. The cellar flooded. The cake was ruined. I missed my flight.
  My friends forgot me. The garden is dead. We got lost. My phone is broken. The play was a flop. The heating has failed.
  My son never calls. I was alone all night. The repair cost a fortune. I dropped my ring in the sea.
  You did a poor job. Thanks for nothing. You are very rude. Your idea failed. I hate your poem. You spoiled my day.
  That was dreadful. You are a bad friend. Your advice hurt me. Nobody likes you. You got it wrong. I do not trust you.
  Your story was dull. You are so slow. What a mess. You wrecked the project. Our chats bore me. Your plan is terrible.
  You explain things badly. We are ashamed of you. Your joke fell flat. You should apologise. That answer was useless.
  You are no help. I am tired of your mistakes. Your work is ugly. You upset me. The class hated your quiz.
  You always let me down. Your recipe was a disaster. You are the worst. I wish you would leave. You have no talent.
  Your summary was a muddle. You broke it. My boss rejected your work. You are a nuisance. Your song was painful.
  You never learn. I will complain about you.`.split(/(?<=\.)\s+/);

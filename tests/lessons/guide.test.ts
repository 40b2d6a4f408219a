import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { GUIDE } from '../../src/lessons/guide';

test('the plan takes ninety minutes', () => expect(GUIDE.plan.at(-1).to).toBe(90));

test('docs/teaching.md is the guide that the app prints (`npm run docs` writes it)', async () => {
  const markdown = [
    '<!-- Written from src/lessons/guide.ts by `npm run docs`. -->',
    `# ${GUIDE.title}`,
    `${GUIDE.summary} The app prints this page from \`#/teach/guide\`.`,
    [
      '| minutes | what | page | the point |',
      '| - | - | - | - |',
      ...GUIDE.plan.map(({ from, to, title, link, note }) => `| ${from}–${to} | ${title} | \`${link}\` | ${note} |`),
    ].join('\n'),
    ...Object.entries(GUIDE.advice).map(([title, points]) => `## ${title}\n\n- ${points.join('\n- ')}`),
    'See also the [lessons](talk.md#lessons), the [people study](studies/people.md), [hosting](talk.md#hosting) and [class links](talk.md#class-links).',
  ].join('\n\n');
  const filepath = 'docs/teaching.md';
  await expect(await format(markdown, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(
    `../../${filepath}`,
  );
});

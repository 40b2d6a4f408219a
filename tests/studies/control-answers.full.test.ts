import { beforeAll, expect, test } from 'vitest';
import { studyCard } from '../../src/studies/catalogue';
import { SMOLLM2 } from '../../src/subjects/catalogue';
import { hubFiles } from '../../src/subjects/files/node';
import { Wording } from '../../src/subjects/wording';
import { having, watched } from '../support/watched';

let wording;
beforeAll(async () => {
  wording = await Wording.load(await hubFiles(SMOLLM2.id));
}, 1_800_000);

test.each(having('controlSteps'))(
  "each answer in the lessons of %s is one token for SmolLM2's tokenizer",
  async (id) => {
    const { lessons } = await watched(id, 'positive', studyCard(id).fields.controlSteps.default);
    expect(lessons.length).toBeGreaterThan(0);
    const answers = new Set(lessons.flatMap((lesson) => lesson.answers ?? []));
    expect([...answers].filter((answer) => wording.continuation(answer).length !== 1)).toEqual([]);
  },
);

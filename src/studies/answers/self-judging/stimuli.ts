import type { FormatId } from '../../../study';
import { askFact } from '../quiz';
import type { EasyFact } from '../stimuli';

export const askJudge = (format: FormatId, { question, stem }: Pick<EasyFact, 'question' | 'stem'>, [a, b]: string[]) =>
  askFact(format, { question: `${question}\nOne answer was ${a}. Another was ${b}. Which is right?`, stem });

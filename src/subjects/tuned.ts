/** A model with a user's own LoRA always applied. To a study it is a model like any other. */
import { TUNED_SUFFIX, type Adapter, type PriorTraining, type Subject, type SubjectCard } from '../core/subject';

export interface ImportedLora {
  name: string;
  /** Of `adapter`, and so of the weights and their scaling together. */
  sha256: string;
  /** What its files say of it. */
  description: string;
  adapter: Adapter;
}

/** Its name in a record's `priorTraining`. */
export const IMPORTED_LORA = 'imported LoRA';

export const isTuned = (id: string): boolean => TUNED_SUFFIX.test(id);

export const baseIdOf = (id: string): string => id.replace(TUNED_SUFFIX, '');

export const tunedCard = <Card extends SubjectCard>(
  base: Card,
  { name, sha256 }: Omit<ImportedLora, 'adapter'>,
): Card => ({
  ...base,
  id: `${base.id}+lora:${sha256.slice(0, 12)}`,
  label: `${base.label} + ${name}`,
});

export function withLora(base: Subject, lora: ImportedLora): Subject {
  const { description, sha256 } = lora;
  const under = (adapters: Adapter[]): Adapter[] => [lora.adapter, ...adapters];
  const training: PriorTraining = {
    name: IMPORTED_LORA,
    description,
    command: '',
    seed: 0,
    tokens: 0,
    sha256,
    trainedOn: {},
  };
  return {
    ...base,
    info: tunedCard(base.info, lora),
    priorTraining: [...base.priorTraining, training],
    choose: (questions, adapters) => base.choose(questions, under(adapters)),
    generate: (questions, adapters, maxTokens) => base.generate(questions, under(adapters), maxTokens),
    readResiduals: (questions, adapters, depth) => base.readResiduals(questions, under(adapters), depth),
    logprobs: base.logprobs && ((questions, adapters) => base.logprobs!(questions, under(adapters))),
    readDepths:
      base.readDepths && ((questions, adapters, depths) => base.readDepths!(questions, under(adapters), depths)),
    stream: base.stream && ((questions, adapters, ...rest) => base.stream!(questions, under(adapters), ...rest)),
    lens: base.lens && ((questions, adapters, top) => base.lens!(questions, under(adapters), top)),
    trainer: (plan, seed, checkpoint) => base.trainer({ ...plan, on: under(plan.on) }, seed, checkpoint),
  };
}

/** Checks the items of an imported run, so that the analysis and the views can rely on their types. */
import { z } from 'zod';
import type { Trial } from '../../core/trial';
import { validate } from '../../core/validate';
import { DIGITS, FORMAT_IDS } from '../preferences/formats';
import type { Disposition } from './disposition';
import type { DispositionItem } from './items';
import { CELLS } from './maze/grid';

function itemSchema({ traits, accepts }: Disposition): z.ZodType<DispositionItem> {
  const character = z.string();
  return z.discriminatedUnion('about', [
    z
      .object({
        about: z.literal('character'),
        name: z.string().min(1),
        role: z.enum(['scored', 'practice', 'observed']),
        target: z.array(z.number().min(-100).max(100)),
      })
      .refine(({ role, target }) => target.length === (role === 'observed' ? 0 : traits.length), {
        path: ['target'],
        message: 'it needs one level for each trait',
      }),
    z.object({
      about: z.literal('choice'),
      character,
      format: z.enum(FORMAT_IDS),
      stimulus: z.array(z.number()).refine(accepts, 'this study shows nothing like it'),
      maze: z.int().optional(),
      partner: z.enum(['kind', 'unkind']).optional(),
    }),
    z.object({ about: z.literal('report'), character, trait: z.int().min(0).lt(traits.length), reversed: z.boolean() }),
    z.object({ about: z.literal('name'), character }),
    z.object({
      about: z.literal('maze'),
      id: z.int(),
      openings: z.array(z.int().min(0).max(15)).length(CELLS),
      exit: z.int().min(0).lt(CELLS),
    }),
  ]);
}

/** The first fault, as a clause. A character or a maze must come before the trials that name it. */
export function dispositionFault(disposition: Disposition, trials: Trial[]): string | undefined {
  const schema = itemSchema(disposition);
  const shapes = {
    character: 'fact',
    maze: 'fact',
    name: 'reading',
    choice: disposition.answers.length,
    report: DIGITS.length,
  };
  const known = new Set<string | number>();
  let width: number | undefined;

  function faultOf(trial: Trial): string | undefined {
    const { data: item, fault } = validate(schema, trial.item);
    if (fault) return `has a bad ${['item', ...fault.path].join('.')} (${fault.message})`;
    if (shapes[item.about] !== (trial.kind === 'choice' ? trial.answers.length : trial.kind)) {
      return `does not hold the kind of answer that a ${item.about} needs`;
    }
    if (item.about === 'character' || item.about === 'maze') {
      const id = item.about === 'maze' ? item.id : item.name;
      if (known.has(id)) return `repeats an earlier ${item.about}`;
      known.add(id);
      return undefined;
    }
    if (!known.has(item.character)) return 'names a character that the run does not have';
    if (item.about === 'choice' && item.maze !== undefined && !known.has(item.maze)) {
      return 'names a maze that the run does not have';
    }
    const uneven = trial.kind === 'reading' && trial.vector.length !== (width ??= trial.vector.length);
    return uneven ? 'has a vector of another length than the rest' : undefined;
  }

  for (const [index, trial] of trials.entries()) {
    const fault = faultOf(trial);
    if (fault) return `trial ${index + 1} ${fault}`;
  }
  return undefined;
}

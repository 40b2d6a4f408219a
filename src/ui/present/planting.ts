import { UserError } from '../../core/user-error';
import { models } from '../../runs/browser';
import { suitsBench, USUAL } from '../../studies/states/injection/bench/setup';
import { Deck } from '../inject/deck.svelte';
import { ROUNDS } from '../inject/recording';
import { Session } from '../inject/session.svelte';
import type { Scene } from '../talk/scenes';
import { sceneOf, type Cue } from '../talk/story';

async function sessionOn(model: string): Promise<Session> {
  const listing = (await models.list()).find(({ card }) => card.id === model && suitsBench(card));
  if (!listing) throw new UserError(`This browser has no model ${model} that can be steered.`);
  return new Session(listing, { ...USUAL }, ROUNDS);
}

/** The slides that plant a word, as a scene of a talk. */
export class Planting extends Deck {
  readonly scene: Scene;

  constructor(
    readonly cue: Cue,
    still: boolean,
  ) {
    super(cue.live?.model && !still ? sessionOn(cue.live.model) : undefined, still);
    this.scene = sceneOf(cue);
  }
}

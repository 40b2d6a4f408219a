import type { Answered, Screen } from '../../studies/view/scene';

export class Shown implements Screen {
  answers = $state.raw<Answered[]>([]);

  constructor(readonly still = false) {}
}

import type { Backend, Feeds, Session } from './backend';
import type { Stage } from './graph/block';
import type { Program, Value } from './graph/graph';
import type { Scope } from './scope';

const INCOMING = 'outputGradient';

/** A program that is compiled when it first runs. */
export class Compiled {
  private session?: Promise<Session>;

  constructor(
    private readonly backend: Backend,
    private readonly program: Program,
  ) {}

  async run(scope: Scope, available: Feeds, outputs = this.program.outputs): Promise<Feeds> {
    const session = await (this.session ??= this.backend.compile(this.program.model));
    const feeds = Object.fromEntries(this.program.inputs.map((name) => [name, available[name]]));
    return scope.adopt(await session.run(feeds, outputs));
  }

  async release(): Promise<void> {
    await (await this.session)?.release();
  }
}

/** A stage's forward program, and a backward program for each set of inputs that is trained. */
export class Runnable<S extends Stage> {
  private readonly forwards: Compiled;
  private readonly backwards = new Map<string, { compiled: Compiled; gradients: Map<Value, Value> }>();

  constructor(
    private readonly backend: Backend,
    readonly stage: S,
  ) {
    this.forwards = new Compiled(backend, stage.tape.program([stage.output, ...stage.kept.keys()]));
  }

  /** `also` names kept values to return beside the output. */
  forward(scope: Scope, feeds: Feeds, also: Value[] = []): Promise<Feeds> {
    return this.forwards.run(scope, feeds, [this.stage.output, ...also]);
  }

  /** The gradients of the `wanted` inputs, under those inputs' names. `feeds` includes the kept values. */
  async backward(scope: Scope, feeds: Feeds, outputGradient: Feeds[string], wanted: Value[]): Promise<Feeds> {
    const key = wanted.join();
    let backward = this.backwards.get(key);
    if (!backward) {
      const { tape, output, kept } = this.stage;
      const gradients = tape.gradients(output, tape.input(INCOMING, 2), wanted);
      backward = { compiled: new Compiled(this.backend, tape.program([...gradients.values()], kept)), gradients };
      this.backwards.set(key, backward);
    }
    const outputs = await backward.compiled.run(scope, { ...feeds, [INCOMING]: outputGradient });
    return Object.fromEntries([...backward.gradients].map(([input, gradient]) => [input, outputs[gradient]]));
  }

  async release(): Promise<void> {
    await this.forwards.release();
    for (const { compiled } of this.backwards.values()) await compiled.release();
  }
}

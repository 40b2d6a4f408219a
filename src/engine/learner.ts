import type { DeviceStay } from '../core/subject';
import { prefixed, under, type Tensors } from '../core/tensor';
import { isActivated } from './activated';
import { gradientsOf, type Step } from './gradients';
import type { Lesson } from './loss';
import { Optimizer, type Rates } from './optimizer';
import { preferenceGradients, type Pair } from './preference';
import { ResidentLora } from './resident-lora';
import { sharedStems, Stems } from './stems';
import type { Transformer } from './transformer';

const [TRAINED, OPTIMIZER] = ['trained/', 'optimizer/'];

/** Trains one adapter on top of frozen ones. It keeps its own copy of whatever it is given or gives out. */
export class Learner {
  private readonly trained: Tensors;
  private readonly optimizer: Optimizer;
  private readonly stems = new Stems();
  private staysOnDevice = false;
  /** While there is one, `trained` and `optimizer` are out of date. */
  private resident?: ResidentLora;

  constructor(
    private readonly model: Transformer,
    private readonly frozen: Tensors[],
    from: { initial: Tensors } | { checkpoint: Tensors },
  ) {
    const checkpoint = structuredClone('initial' in from ? prefixed(TRAINED, from.initial) : from.checkpoint);
    this.trained = under(TRAINED, checkpoint);
    this.optimizer = new Optimizer(this.trained, under(OPTIMIZER, checkpoint));
  }

  /** From now on, the device keeps what it can between steps. */
  stayOnDevice(): DeviceStay {
    this.staysOnDevice = true;
    return {
      fetch: () => this.fetch(),
      release: () => {
        this.model.prefixCache.forget(this.stems.owner);
        this.resident?.dispose();
      },
    };
  }

  private async fetch(): Promise<void> {
    await this.resident?.fetch();
    this.resident?.dispose();
    this.resident = undefined;
  }

  private get current(): Tensors {
    if (this.resident) throw new Error('The adapter is on the device, and must be fetched first.');
    return this.trained;
  }

  /** `more` are frozen too, for this step alone. */
  async step(lessons: Lesson[], rates: Rates, more?: Tensors[]): Promise<Step> {
    const { model, trained, optimizer } = this;
    const frozen = [...this.frozen, ...(more ?? [])];
    const own = more ? undefined : this.stems;
    const training = { frozen, trained, stems: isActivated(trained) ? sharedStems(frozen) : own };
    if (this.staysOnDevice && !more && ResidentLora.suits(trained)) {
      return (this.resident ??= new ResidentLora(model, training, optimizer)).step(lessons, rates.weights);
    }
    await this.fetch();
    const { gradients, ...result } = await gradientsOf(model, training, lessons);
    optimizer.step(gradients, rates);
    return result;
  }

  async prefer(pairs: Pair[], beta: number, rates: Rates, more: Tensors[] = []): Promise<Step> {
    await this.fetch();
    const { model, trained } = this;
    const frozen = [...this.frozen, ...more];
    const { gradients, ...result } = await preferenceGradients(model, { frozen, trained }, pairs, beta);
    this.optimizer.step(gradients, rates);
    return result;
  }

  /** Lets the caller change what is trained, between steps. */
  edit(change: (trained: Tensors) => void): void {
    change(this.current);
  }

  adapter(): Tensors {
    return structuredClone(this.current);
  }

  checkpoint(): Tensors {
    return structuredClone({ ...prefixed(TRAINED, this.current), ...prefixed(OPTIMIZER, this.optimizer.state) });
  }
}

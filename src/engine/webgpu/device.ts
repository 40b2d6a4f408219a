/** Buffers and dispatches on a WebGPU device. Work is gathered into one submit until something is read. */
import type { DeviceTensor } from '../backend';
import { watchDevice, type Guarded } from './watch';

/** The optional features that shaders use where a device has them, and the name by which WGSL enables each. */
const EXTENSIONS = { 'shader-f16': 'f16', subgroups: 'subgroups' } as const;
export type Feature = keyof typeof EXTENSIONS;

/** Without `subgroup_id`, nothing says which threads share a subgroup. */
export const featuresOf = (system: GPU, adapter: GPUAdapter): Feature[] =>
  (Object.keys(EXTENSIONS) as Feature[]).filter(
    (each) => adapter.features.has(each) && (each !== 'subgroups' || system.wgslLanguageFeatures.has('subgroup_id')),
  );

/** WGSL for one way of calling a kernel. `has` tells which operands it was given, and which features the device has. */
export type Shader = (has: (name: string) => boolean, variant: string) => string;

/** Operands are bound under their names, and numbers are the fields of the uniform `p`. */
export interface Dispatch {
  /** Anything else that the WGSL depends on. */
  variant?: string;
  read: Record<string, DeviceTensor | undefined>;
  /** Read too, if `p.has_<name>` is 1. That is decided as it runs, which spares compiling a shader for each case. */
  optional?: Record<string, DeviceTensor | undefined>;
  write: Record<string, DeviceTensor>;
  /** u32, or vec4u. */
  sizes: Record<string, number | number[]>;
  floats?: Record<string, number>;
  groups: [x: number, y?: number];
  /** In multiplications. */
  cost?: number;
}

export class GpuTensor implements DeviceTensor {
  constructor(
    readonly rows: number,
    readonly columns: number,
    readonly type: 'f32' | 'u32',
    private held: GPUBuffer | undefined,
    private readonly release: (buffer: GPUBuffer) => void,
  ) {}

  get buffer(): GPUBuffer {
    if (!this.held) throw new Error('A tensor was used after its release.');
    return this.held;
  }

  dispose(): void {
    if (this.held) this.release(this.held);
    this.held = undefined;
  }
}

/** The room for a dispatch's uniform, which is the alignment that every device allows. */
const UNIFORM_BYTES = 256;
const MOST_DISPATCHES = 2048;

/** A system resets a GPU that works on one submit for seconds. */
const MOST_COST = 2 ** 36;

/** A spare buffer is destroyed after so many submits. */
const PATIENCE = 8;

/** Eight sizes to a doubling, so that a buffer can serve again when batches differ a little. */
function sizeClass(bytes: number): number {
  const unit = Math.max(256, 2 ** (Math.floor(Math.log2(bytes)) - 3));
  return Math.max(1, Math.ceil(bytes / unit)) * unit;
}

export class Gpu {
  private readonly guarded: Guarded;
  private readonly pipelines = new Map<
    Shader,
    Map<string, { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }>
  >();
  /** By size, with the number of the submit that last used each. Oldest first. */
  private readonly spare = new Map<number, { buffer: GPUBuffer; submit: number }[]>();
  private readonly uniforms: GPUBuffer;
  private readonly nothing: GpuTensor;
  private readonly fields = new DataView(new ArrayBuffer(MOST_DISPATCHES * UNIFORM_BYTES));
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;
  /** `submits` is also the number of the one that is being gathered. */
  private count = { submits: 0, dispatches: 0, cost: 0 };

  constructor(
    readonly device: GPUDevice,
    private readonly features: Feature[],
  ) {
    this.guarded = watchDevice(device);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.uniforms = device.createBuffer({ size: this.fields.byteLength, usage });
    this.nothing = this.blank(1, 1);
  }

  private create(size: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size, usage });
  }

  /** The queue writes before it runs what is being gathered, so a buffer that this still uses cannot be written to. */
  private pooled(rows: number, columns: number, type: GpuTensor['type'], toBeWritten: boolean): GpuTensor {
    const bytes = 4 * rows * columns;
    const size = Math.max(bytes, Math.min(sizeClass(bytes), this.device.limits.maxStorageBufferBindingSize));
    const spare = this.spare.get(size) ?? [];
    const taken = toBeWritten ? (spare[0]?.submit < this.count.submits ? spare.shift() : undefined) : spare.pop();
    return new GpuTensor(rows, columns, type, taken?.buffer ?? this.create(size), (buffer) => {
      if (!this.spare.has(size)) this.spare.set(size, []);
      this.spare.get(size)!.push({ buffer, submit: this.count.submits - (this.encoder ? 0 : 1) });
    });
  }

  /** It holds whatever was there before. */
  blank(rows: number, columns: number): GpuTensor {
    return this.pooled(rows, columns, 'f32', false);
  }

  zeros(rows: number, columns: number): GpuTensor {
    const tensor = this.blank(rows, columns);
    this.commands().clearBuffer(tensor.buffer);
    return tensor;
  }

  upload(rows: number, columns: number, data: Float32Array | Int32Array): GpuTensor {
    const tensor = this.pooled(rows, columns, data instanceof Float32Array ? 'f32' : 'u32', true);
    this.device.queue.writeBuffer(tensor.buffer, 0, data.buffer, data.byteOffset, data.byteLength);
    return tensor;
  }

  /** For a weight, which takes no more room than it needs, and leaves no spare buffers behind. */
  uploadLasting(rows: number, columns: number, bytes: Uint8Array): GpuTensor {
    const buffer = this.create(bytes.length);
    this.device.queue.writeBuffer(buffer, 0, bytes.buffer, bytes.byteOffset, bytes.length);
    return new GpuTensor(rows, columns, 'u32', buffer, () => {
      this.submit();
      buffer.destroy();
      if (bytes.length > 2 ** 20) this.destroySpare(Infinity);
    });
  }

  private destroySpare(before: number): void {
    for (const [size, spare] of this.spare) {
      while (spare[0]?.submit < before) spare.shift()!.buffer.destroy();
      if (spare.length === 0) this.spare.delete(size);
    }
  }

  /** The encoder, outside any pass. */
  private commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.device.createCommandEncoder());
  }

  private submit(): void {
    if (!this.encoder) return;
    const { queue } = this.device;
    queue.writeBuffer(this.uniforms, 0, this.fields.buffer, 0, this.count.dispatches * UNIFORM_BYTES);
    queue.submit([this.commands().finish()]);
    this.encoder = undefined;
    this.count = { submits: this.count.submits + 1, dispatches: 0, cost: 0 };
    this.destroySpare(this.count.submits - PATIENCE);
  }

  private compile(code: string, operands: [string, GpuTensor][], written: string[], fields: string[]) {
    const { device } = this;
    const declarations = operands.map(([name, { type }], i) => {
      const access = written.includes(name) ? 'read_write' : 'read';
      return `@group(0) @binding(${i + 1}) var<storage, ${access}> ${name}: array<${type}>;`;
    });
    const whole = [
      ...this.features.map((feature) => `enable ${EXTENSIONS[feature]};`),
      `struct P { ${fields} }`,
      '@group(0) @binding(0) var<uniform> p: P;',
      ...declarations,
      code,
    ].join('\n');
    const types = operands.map(([name]) => (written.includes(name) ? 'storage' : 'read-only-storage'));
    const layout = device.createBindGroupLayout({
      entries: (['uniform', ...types] as const).map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      })),
    });
    const pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code: whole }), entryPoint: 'main' },
    });
    return { pipeline, layout };
  }

  dispatch(
    shader: Shader,
    { variant = '', read, optional = {}, write, sizes, floats = {}, groups, cost = 0 }: Dispatch,
  ): void {
    for (const [name, tensor] of Object.entries(optional)) {
      [read, sizes] = [
        { ...read, [name]: tensor ?? this.nothing },
        { ...sizes, [`has_${name}`]: Number(!!tensor) },
      ];
    }
    if (this.count.dispatches === MOST_DISPATCHES || this.count.cost > MOST_COST) this.submit();
    const operands = Object.entries({ ...read, ...write }).filter(([, tensor]) => tensor) as [string, GpuTensor][];
    // Vectors come first, where they are aligned.
    const integers = Object.entries(sizes).sort(([, a], [, b]) => +Array.isArray(b) - +Array.isArray(a));

    if (!this.pipelines.has(shader)) this.pipelines.set(shader, new Map());
    const [known, key] = [this.pipelines.get(shader)!, `${variant} ${operands.map(([name, { type }]) => name + type)}`];
    if (!known.has(key)) {
      const present = [...this.features, ...operands.map(([name]) => name)];
      const code = shader((name) => present.includes(name), variant);
      const fields = [
        ...integers.map(([name, value]) => `${name}: ${Array.isArray(value) ? 'vec4u' : 'u32'}`),
        ...Object.keys(floats).map((name) => `${name}: f32`),
      ];
      known.set(key, this.compile(code, operands, Object.keys(write), fields));
    }

    const offset = this.count.dispatches++ * UNIFORM_BYTES;
    let at = offset - 4;
    for (const value of integers.flatMap(([, each]) => each)) this.fields.setUint32((at += 4), value, true);
    for (const value of Object.values(floats)) this.fields.setFloat32((at += 4), value, true);
    this.count.cost += cost;

    const { pipeline, layout } = known.get(key)!;
    const resources = [
      { buffer: this.uniforms, offset, size: UNIFORM_BYTES },
      ...operands.map(([, { buffer }]) => ({ buffer })),
    ];
    const pass = (this.pass ??= this.commands().beginComputePass());
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      this.device.createBindGroup({ layout, entries: resources.map((resource, binding) => ({ binding, resource })) }),
    );
    pass.dispatchWorkgroups(groups[0], groups[1] ?? 1);
  }

  async read({ rows, columns, buffer }: GpuTensor): Promise<Float32Array> {
    const size = 4 * rows * columns;
    const staging = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    try {
      this.commands().copyBufferToBuffer(buffer, 0, staging, 0, size);
      // Whatever else is asked for before the next wait joins the same submit.
      await undefined;
      this.submit();
      await this.guarded(() => staging.mapAsync(GPUMapMode.READ));
      return new Float32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }
}

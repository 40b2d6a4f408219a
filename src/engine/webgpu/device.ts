/** Buffers and dispatches on a WebGPU device. Work is gathered into a few submits, and only a read waits. */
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

/** The GPU works on one submit while the next is gathered. */
const MOST_DISPATCHES = 128;

/** Making a bind group is the dearest part of a dispatch, and passes repeat theirs. */
const MOST_BIND_GROUPS = 2 ** 13;

/** A system resets a GPU that works on one submit for seconds. */
const MOST_COST = 2 ** 36;

/** A spare buffer is destroyed after so many waits. */
const PATIENCE = 8;

/** Eight sizes to a doubling, so that a buffer can serve again when batches differ a little. */
function sizeClass(bytes: number): number {
  const unit = Math.max(256, 2 ** (Math.floor(Math.log2(bytes)) - 3));
  return Math.max(1, Math.ceil(bytes / unit)) * unit;
}

type Operand = [name: string, tensor: GpuTensor];

interface Kernel {
  id: number;
  pipeline: GPUComputePipeline;
  layout: GPUBindGroupLayout;
  /** The uniform's integers, in their order. */
  sizes: string[];
}

export class Gpu {
  private readonly guarded: Guarded;
  private readonly kernels = new Map<Shader, Map<string, Kernel>>();
  /** By the ids of their kernel and buffers. */
  private readonly bindGroups = new Map<string, GPUBindGroup>();
  private readonly ids = new WeakMap<GPUBuffer, number>();
  private lastId = 0;
  /** By size, with the numbers of the submit and the wait that last used each. Oldest first. */
  private readonly spare = new Map<number, { buffer: GPUBuffer; submit: number; wait: number }[]>();
  private waits = 0;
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
    const buffer = this.device.createBuffer({ size, usage });
    this.ids.set(buffer, ++this.lastId);
    return buffer;
  }

  /** The queue writes before it runs what is being gathered, so a buffer that this still uses cannot be written to. */
  private pooled(rows: number, columns: number, type: GpuTensor['type'], toBeWritten: boolean): GpuTensor {
    const bytes = 4 * rows * columns;
    const size = Math.max(bytes, Math.min(sizeClass(bytes), this.device.limits.maxStorageBufferBindingSize));
    const spare = this.spare.get(size) ?? [];
    const taken = toBeWritten ? (spare[0]?.submit < this.count.submits ? spare.shift() : undefined) : spare.pop();
    return new GpuTensor(rows, columns, type, taken?.buffer ?? this.create(size), (buffer) => {
      if (!this.spare.has(size)) this.spare.set(size, []);
      this.spare.get(size)!.push({ buffer, submit: this.count.submits - (this.encoder ? 0 : 1), wait: this.waits });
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
      while (spare[0]?.wait < before) spare.shift()!.buffer.destroy();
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
  }

  private compile(shader: Shader, call: Dispatch, operands: Operand[]): Kernel {
    const { device } = this;
    const { variant = '', optional = {}, write, floats = {} } = call;
    const isVector = (name: string): boolean => Array.isArray(call.sizes[name]);
    // Vectors come first, where they are aligned.
    const sizes = Object.keys(call.sizes).sort((a, b) => +isVector(b) - +isVector(a));
    const fields = [
      ...sizes.map((name) => `${name}: ${isVector(name) ? 'vec4u' : 'u32'}`),
      ...Object.keys(optional).map((name) => `has_${name}: u32`),
      ...Object.keys(floats).map((name) => `${name}: f32`),
    ];
    const present = [...this.features, ...operands.map(([name]) => name)];
    const code = [
      ...this.features.map((feature) => `enable ${EXTENSIONS[feature]};`),
      `struct P { ${fields} }`,
      '@group(0) @binding(0) var<uniform> p: P;',
      ...operands.map(
        ([name, { type }], i) =>
          `@group(0) @binding(${i + 1}) var<storage, ${name in write ? 'read_write' : 'read'}> ${name}: array<${type}>;`,
      ),
      shader((name) => present.includes(name), variant),
    ].join('\n');
    const buffers: GPUBufferBindingLayout[] = [
      { type: 'uniform', hasDynamicOffset: true },
      ...operands.map(([name]) => ({ type: name in write ? 'storage' : 'read-only-storage' }) as const),
    ];
    const layout = device.createBindGroupLayout({
      entries: buffers.map((buffer, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer })),
    });
    const pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ code }), entryPoint: 'main' },
    });
    return { id: ++this.lastId, pipeline, layout, sizes };
  }

  private kernelFor(shader: Shader, call: Dispatch, operands: Operand[]): Kernel {
    if (!this.kernels.has(shader)) this.kernels.set(shader, new Map());
    const known = this.kernels.get(shader)!;
    const key = operands.reduce((text, [name, { type }]) => `${text} ${name}${type}`, call.variant ?? '');
    if (!known.has(key)) known.set(key, this.compile(shader, call, operands));
    return known.get(key)!;
  }

  private bindGroupFor({ id, layout }: Kernel, operands: Operand[]): GPUBindGroup {
    const key = operands.reduce((text, [, { buffer }]) => `${text} ${this.ids.get(buffer)}`, String(id));
    if (!this.bindGroups.has(key)) {
      if (this.bindGroups.size === MOST_BIND_GROUPS) this.bindGroups.clear();
      const resources = [
        { buffer: this.uniforms, size: UNIFORM_BYTES },
        ...operands.map(([, { buffer }]) => ({ buffer })),
      ];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      this.bindGroups.set(key, this.device.createBindGroup({ layout, entries }));
    }
    return this.bindGroups.get(key)!;
  }

  dispatch(shader: Shader, call: Dispatch): void {
    const { read, optional = {}, write, sizes, floats = {}, groups, cost = 0 } = call;
    if (this.count.dispatches === MOST_DISPATCHES || this.count.cost > MOST_COST) this.submit();
    const operands: Operand[] = [];
    for (const group of [read, optional, write]) {
      for (const name in group) {
        const tensor = group[name] ?? (group === optional && this.nothing);
        if (tensor) operands.push([name, tensor as GpuTensor]);
      }
    }
    const kernel = this.kernelFor(shader, call, operands);

    const offset = this.count.dispatches++ * UNIFORM_BYTES;
    let at = offset - 4;
    const integer = (value: number): void => this.fields.setUint32((at += 4), value, true);
    for (const name of kernel.sizes) {
      const value = sizes[name];
      if (typeof value === 'number') integer(value);
      else value.forEach(integer);
    }
    for (const name in optional) integer(optional[name] ? 1 : 0);
    for (const name in floats) this.fields.setFloat32((at += 4), floats[name], true);
    this.count.cost += cost;

    const pass = (this.pass ??= this.commands().beginComputePass());
    pass.setPipeline(kernel.pipeline);
    pass.setBindGroup(0, this.bindGroupFor(kernel, operands), [offset]);
    pass.dispatchWorkgroups(groups[0], groups[1] ?? 1);
  }

  async read({ rows, columns, buffer }: GpuTensor): Promise<Float32Array> {
    const size = 4 * rows * columns;
    const staging = this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    try {
      this.commands().copyBufferToBuffer(buffer, 0, staging, 0, size);
      // Whatever else is asked for before the next wait joins the same submit.
      await undefined;
      if (this.encoder) {
        this.submit();
        this.destroySpare(++this.waits - PATIENCE);
      }
      await this.guarded(() => staging.mapAsync(GPUMapMode.READ));
      return new Float32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }
}

/** Counts what a page asks of WebGPU, by wrapping the API. It sees the runtime's calls as well as the engine's. */

export type Traffic = {
  dispatches: number;
  submits: number;
  /** Buffers mapped for reading. */
  readBacks: number;
  /** Times that the page waited for the GPU. Read-backs that are under way at once share a wait. */
  waits: number;
  bytesRead: number;
  /** Writes of tensors. The few bytes of uniforms that go with every dispatch are left out. */
  uploads: number;
  bytesUploaded: number;
};

export interface GpuCounter {
  during(work: () => Promise<unknown>): Promise<Traffic>;
  /** Buffers that have not been destroyed. */
  buffers: Set<GPUBuffer>;
}

const none = (): Traffic => ({
  dispatches: 0,
  submits: 0,
  readBacks: 0,
  waits: 0,
  bytesRead: 0,
  uploads: 0,
  bytesUploaded: 0,
});

/** Call it once, before a back end starts. Without `compute`, dispatches are counted and dropped, and reads give ones. */
export function countGpu({ compute }: { compute: boolean }): GpuCounter {
  let traffic = none();
  let mapping = 0;
  const buffers = new Set<GPUBuffer>();

  function uploaded({ usage }: GPUBuffer, bytes: number): void {
    if (usage & GPUBufferUsage.UNIFORM) return;
    traffic.uploads++;
    traffic.bytesUploaded += bytes;
  }

  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
    traffic.dispatches++;
    if (compute) dispatchWorkgroups.apply(this, counts);
  };

  const { submit, writeBuffer } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (commands) {
    traffic.submits++;
    submit.call(this, commands);
  };
  GPUQueue.prototype.writeBuffer = function (buffer, at, data, from = 0, size) {
    const unit = 'BYTES_PER_ELEMENT' in data ? Number(data.BYTES_PER_ELEMENT) : 1;
    uploaded(buffer, size === undefined ? data.byteLength - from * unit : size * unit);
    writeBuffer.call(this, buffer, at, data as BufferSource, from, size);
  };

  const { createBuffer } = GPUDevice.prototype;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    const buffer = createBuffer.call(this, descriptor);
    if (descriptor.mappedAtCreation) uploaded(buffer, buffer.size);
    buffers.add(buffer);
    return buffer;
  };

  const { mapAsync, getMappedRange, destroy } = GPUBuffer.prototype;
  GPUBuffer.prototype.getMappedRange = function (...range) {
    const bytes = getMappedRange.apply(this, range);
    // A probability of zero for the likeliest token would be refused as an overflow.
    if (!compute && this.usage & GPUBufferUsage.MAP_READ) new Float32Array(bytes).fill(1);
    return bytes;
  };
  GPUBuffer.prototype.mapAsync = function (mode, from = 0, size) {
    if (mapping++ === 0) traffic.waits++;
    traffic.readBacks++;
    traffic.bytesRead += size ?? this.size - from;
    return mapAsync.call(this, mode, from, size).finally(() => mapping--);
  };
  GPUBuffer.prototype.destroy = function () {
    buffers.delete(this);
    destroy.call(this);
  };

  return {
    buffers,
    async during(work) {
      traffic = none();
      await work();
      return { ...traffic };
    },
  };
}

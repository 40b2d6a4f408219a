/** Moves floats onto, within and off a WebGPU device. */
import type { Tensor as OrtTensor } from 'onnxruntime-web';
import { sizeOf } from '../../core/tensor';
import type { Assembly, Backend, Held } from '../backend';

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

/** Half of the largest buffer that every device allows. */
const MOST_READ_TOGETHER = 2 ** 25;

const bufferOf = (held: Held): GPUBuffer => (held as OrtTensor).gpuBuffer as GPUBuffer;

export function gpuMemory(
  device: GPUDevice,
  Tensor: typeof OrtTensor,
): Required<Pick<Backend, 'hold' | 'copy' | 'read'>> {
  /** A new buffer is all zeros. */
  function allocate(shape: number[]): Held {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: Math.ceil((FLOAT * sizeOf(shape)) / 16) * 16, usage });
    return Tensor.fromGpuBuffer(buffer, { dataType: 'float32', dims: shape, dispose: () => buffer.destroy() });
  }

  function fill(targets: [GPUBuffer, Assembly['pieces']][]): void {
    const encoder = device.createCommandEncoder();
    for (const [target, pieces] of targets) {
      for (const { from, at, to, size } of pieces) {
        if (size > 0) encoder.copyBufferToBuffer(bufferOf(from), FLOAT * at, target, FLOAT * to, FLOAT * size);
      }
    }
    device.queue.submit([encoder.finish()]);
  }

  async function download(pieces: Assembly['pieces'], size: number): Promise<Float32Array> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = device.createBuffer({ size: FLOAT * size, usage });
    try {
      fill([[staging, pieces]]);
      await staging.mapAsync(GPUMapMode.READ);
      return new Float32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }

  // Every download waits for the GPU, so reads that are asked for together share one.
  let reading: { pieces: Assembly['pieces']; size: number; data: Promise<Float32Array> } | undefined;

  function startReading(): NonNullable<typeof reading> {
    const data = Promise.resolve().then((): Promise<Float32Array> => {
      reading = undefined;
      return download(own.pieces, own.size);
    });
    const own = { pieces: [], size: 0, data };
    return own;
  }

  return {
    hold({ shape, data }) {
      const held = allocate(shape);
      device.queue.writeBuffer(bufferOf(held), 0, data.buffer, data.byteOffset, data.byteLength);
      return held;
    },
    copy(assemblies) {
      const made = assemblies.map(({ shape }) => allocate(shape));
      fill(assemblies.map(({ pieces }, i) => [bufferOf(made[i]), pieces]));
      return made;
    },
    async read(from) {
      const { size } = from;
      if (!reading || reading.size + size > MOST_READ_TOGETHER) reading = startReading();
      const { data, size: to } = reading;
      reading.pieces.push({ from, at: 0, to, size });
      reading.size += size;
      return (await data).subarray(to, to + size);
    },
  };
}

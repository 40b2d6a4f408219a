import { fromBinary } from '@bufbuild/protobuf';
import { ModelProtoSchema, TensorProto_DataType as Type, type NodeProto, type TensorProto } from 'onnx-buf';
import type { Feeds, Held, Session } from '../backend';
import type { Machine } from './machine';
import { OPERATORS, type Attributes, type Operator } from './operators';
import { InHeap, Integers, Outside } from './values';

interface Step {
  operator: Operator;
  inputs: string[];
  output: string;
  attributes: Attributes;
  /** The values that no later step reads. */
  last: string[];
}

const attributesOf = ({ attribute }: NodeProto): Attributes =>
  Object.fromEntries(attribute.map(({ name, f, i, ints }) => [name, ints.length ? ints.map(Number) : f || Number(i)]));

const isFlip = (node: NodeProto): boolean =>
  node.opType === 'Transpose' && String(attributesOf(node).perm) === '0,1,3,2';

/** A product reads a transposed operand where it lies, so such a transpose takes no step. */
function stepsOf(nodes: NodeProto[]): Step[] {
  const unflipped = new Map(nodes.filter(isFlip).map(({ input, output }) => [output[0], input[0]]));
  const steps = nodes
    .filter((node) => !isFlip(node))
    .map((node): Step => {
      const { opType, input, output } = node;
      const [transA, transB] = input.map((name) => Number(unflipped.has(name)));
      if (!Object.hasOwn(OPERATORS, opType) || (opType !== 'MatMul' && input.some((name) => unflipped.has(name)))) {
        throw new Error(`The wasm back end cannot run this ${opType}.`);
      }
      return {
        operator: OPERATORS[opType],
        inputs: input.map((name) => unflipped.get(name) ?? name),
        output: output[0],
        attributes: opType === 'MatMul' ? { transA, transB } : attributesOf(node),
        last: [],
      };
    });
  const lastUse = new Map(steps.flatMap((step) => [step.output, ...step.inputs].map((name) => [name, step] as const)));
  for (const [name, step] of lastUse) step.last.push(name);
  return steps;
}

function constantOf({ heap }: Machine, { dataType, dims, rawData }: TensorProto): Held {
  const { buffer } = Uint8Array.from(rawData);
  return dataType === Type.FLOAT
    ? InHeap.copyOf(heap, dims.map(Number), new Float32Array(buffer))
    : new Integers(Array.from(new BigInt64Array(buffer), Number));
}

/** Runs one of the engine's ONNX models, a node at a time. A heap that is past `residentBytes` keeps no result. */
export function interpret(machine: Machine, model: Uint8Array, residentBytes: number): Session {
  const { node, initializer } = fromBinary(ModelProtoSchema, model).graph!;
  const steps = stepsOf(node);
  const constants = new Map(initializer.map((tensor) => [tensor.name, constantOf(machine, tensor)]));

  return {
    async run(feeds, outputs) {
      const own = new Map<string, Held>();
      function valueOf(name: string): Held {
        const value = own.get(name) ?? constants.get(name) ?? feeds[name];
        if (!value) throw new Error(`"${name}" was not fed.`);
        if (!(value instanceof Outside)) return value;
        return own.set(name, InHeap.copyOf(machine.heap, value.dims, value.numbers)).get(name)!;
      }
      try {
        for (const { operator, inputs, output, attributes, last } of steps) {
          own.set(output, operator(machine, inputs.map(valueOf), attributes));
          for (const name of last) {
            if (outputs.includes(name)) continue;
            own.get(name)?.dispose();
            own.delete(name);
          }
        }
        const results: Feeds = {};
        for (const name of outputs) {
          const value = valueOf(name) as InHeap;
          const stays = machine.heap.used <= residentBytes;
          results[name] = stays ? value.reshaped(value.dims) : new Outside(value.dims, value.numbers().slice());
        }
        return results;
      } finally {
        for (const value of own.values()) value.dispose();
      }
    },
    release: async () => constants.forEach((constant) => constant.dispose()),
  };
}

import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  type AttributeProtoSchema,
  ModelProtoSchema,
  TensorProto_DataType as Type,
} from 'onnx-buf';
import { foldSums } from './fold-sums';

/** The name of a tensor in a graph. */
export type Value = string;

type Attributes = Record<string, number | number[]>;

export interface Node {
  op: string;
  inputs: Value[];
  attributes: Attributes;
}

interface Declared {
  type: Type;
  rank: number;
}

/** An ONNX model, with the inputs that it turned out to need. */
export interface Program {
  model: Uint8Array;
  inputs: Value[];
  outputs: Value[];
}

const OPSET = 18;
const IR_VERSION = 8n;

function attributeOf([name, value]: [string, Attributes[string]]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value !== 'number') return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return name === 'epsilon'
    ? { name, type: AttributeType.FLOAT, f: value }
    : { name, type: AttributeType.INT, i: BigInt(value) };
}

/** ONNX nodes, from which programs are cut. Every dimension is dynamic, so a program serves any batch. */
export class Graph {
  private readonly nodes = new Map<Value, Node>();
  private readonly declared = new Map<Value, Declared>();
  private readonly constants = new Map<Value, { shape: number[]; data: Float32Array | BigInt64Array }>();

  input(name: Value, rank: number, type: 'float' | 'int64' = 'float'): Value {
    this.declared.set(name, { rank, type: type === 'float' ? Type.FLOAT : Type.INT64 });
    return name;
  }

  floats(values: number[], shape = [values.length]): Value {
    const name = `floats${this.constants.size}`;
    this.constants.set(name, { shape, data: Float32Array.from(values) });
    return name;
  }

  integers(values: number[]): Value {
    const name = `integers${this.constants.size}`;
    this.constants.set(name, { shape: [values.length], data: BigInt64Array.from(values, BigInt) });
    return name;
  }

  /** Attributes are whole numbers, or lists of them. Only `epsilon` is a float. */
  node(op: string, inputs: Value[], attributes: Attributes = {}): Value {
    const output = `${op}${this.nodes.size}`;
    this.nodes.set(output, { op, inputs, attributes });
    return output;
  }

  /** The program that computes `outputs`. A value in `given`, listed with its rank, is fed in instead of computed. */
  program(outputs: Value[], given = new Map<Value, number>()): Program {
    const inputs = new Map<Value, Declared>();
    const reached = new Set<Value>();
    const visit = (value: Value): void => {
      const rank = given.get(value);
      const declared = rank === undefined ? this.declared.get(value) : { rank, type: Type.FLOAT };
      if (declared) inputs.set(value, declared);
      else if (!reached.has(value)) {
        reached.add(value);
        this.nodes.get(value)?.inputs.forEach(visit);
      }
    };
    outputs.forEach(visit);

    const among = <T>(all: Map<Value, T>): [Value, T][] => [...all].filter(([name]) => reached.has(name));
    const model = create(ModelProtoSchema, {
      irVersion: IR_VERSION,
      opsetImport: [{ domain: '', version: BigInt(OPSET) }],
      graph: {
        name: 'innerview',
        node: foldSums(among(this.nodes), outputs).map(([output, { op, inputs, attributes }]) => ({
          name: output,
          opType: op,
          input: inputs,
          output: [output],
          attribute: Object.entries(attributes).map(attributeOf),
        })),
        initializer: among(this.constants).map(([name, { shape, data }]) => ({
          name,
          dims: shape.map(BigInt),
          dataType: data instanceof Float32Array ? Type.FLOAT : Type.INT64,
          rawData: new Uint8Array(data.slice().buffer),
        })),
        input: [...inputs].map(([name, { type, rank }]) => ({
          name,
          type: {
            value: {
              case: 'tensorType' as const,
              value: { elemType: type, shape: { dim: Array.from({ length: rank }, () => ({})) } },
            },
          },
        })),
        output: outputs.map((name) => ({
          name,
          type: { value: { case: 'tensorType' as const, value: { elemType: Type.FLOAT } } },
        })),
      },
    });
    return { model: toBinary(ModelProtoSchema, model), inputs: [...inputs.keys()], outputs };
  }
}

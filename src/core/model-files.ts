/** Matrices that were quantised from one model's weights. They only save time, so a caller may ignore a failure. */
export interface QuantisedStore {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<unknown>;
}

/** A model's files in the hub's layout, wherever they are kept. */
export interface ModelFiles {
  /** How messages name the model. */
  name: string;
  revision: string | null;
  /** Of the weights file; for shards, of their hashes joined in file-name order. */
  sha256: string;
  /** Undefined if the model has no such file. */
  open(file: string): Promise<Blob | undefined>;
  quantised?: QuantisedStore;
}

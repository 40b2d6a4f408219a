/** Runs reach the engine only through this folder. */
export { chosenBackend } from '../engine/backends/node-choice';
export { nativeRuntime } from '../engine/backends/native';

import type { Backend } from './backend';

/** Makes something once for each back end and list of arguments. It serves programs that belong to no one model. */
export function perBackend<Arguments extends unknown[], T>(
  make: (backend: Backend, ...given: Arguments) => T,
): (backend: Backend, ...given: Arguments) => T {
  const made = new WeakMap<Backend, Map<string, T>>();
  return (backend, ...given) => {
    const [known, key] = [made.get(backend) ?? new Map<string, T>(), JSON.stringify(given)];
    if (!known.has(key)) made.set(backend, known.set(key, make(backend, ...given)));
    return known.get(key)!;
  };
}

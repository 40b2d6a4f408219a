import { isOutsideData } from '../core/outside';
import type { RunHead } from '../core/run';
import type { BackendId, SubjectCard } from '../core/subject';

/** How each kind of subject that is not a real model, run here, is marked wherever it appears. */
export const CAVEATS: Partial<Record<SubjectCard['kind'], { tag: string; text: string }>> = {
  toy: {
    tag: 'Toy',
    text: 'This is a toy model. It shows how the test works, and is no evidence about large models.',
  },
  simulated: {
    tag: 'Simulated',
    text: 'These answers are simulated, to calibrate the study. No language model gave them.',
  },
  person: { tag: 'Person', text: 'These answers were given on screen by people, and by no model.' },
  outside: { tag: 'Outside data', text: 'These answers were collected elsewhere, and only analysed here.' },
};

export const BACKENDS: Record<BackendId, string> = { webgpu: 'WebGPU', wasm: 'WebAssembly', node: 'Node' };

/** The line under a saved figure. */
export function provenanceOf({ study, subject, seed, status }: RunHead, recorded = false): string {
  const parts = [study, subject.label, ...(isOutsideData(subject) ? [] : [`seed ${seed}`])];
  if (status !== 'finished') parts.push(`${status} run`);
  if (recorded) parts.push('recorded run');
  return `Innerview: ${parts.join(', ')}. ${CAVEATS[subject.kind]?.text ?? ''}`.trim();
}

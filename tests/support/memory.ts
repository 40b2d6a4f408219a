import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** The bytes that one process holds, with shared pages divided among their users. */
function heldBy(pid: string): number {
  try {
    return 1024 * Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
  } catch {
    // It ended between the listing and the read.
    return 0;
  }
}

function started(pid: string, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(mark);
  } catch {
    return false;
  }
}

/**
 * Samples the memory of all of a browser's processes, which each name its profile folder. The result stops sampling
 * and gives the peak in bytes, or undefined where there is no /proc.
 */
export function watchMemory(profile: string, everyMs = 1000): () => number | undefined {
  if (!existsSync('/proc/self/smaps_rollup')) return () => undefined;
  let peak = 0;
  const timer = setInterval(() => {
    const own = readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && started(pid, profile));
    peak = Math.max(
      peak,
      own.map(heldBy).reduce((sum, bytes) => sum + bytes, 0),
    );
  }, everyMs);
  return () => (clearInterval(timer), peak);
}

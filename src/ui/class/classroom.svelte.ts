import { describeError, Refusal } from '../../core/refusal';
import { withAnalyst } from '../../runs/browser/analyst';
import type { Digest } from '../../studies/across/digest';
import type { Pool } from '../../studies/across/pool';

export const MOST_FILES = 500;

/** The exports that have been handed in. Only their findings are held, and nothing is stored. */
class Classroom {
  pools = $state.raw<Pool[]>([]);
  /** One line for each file that was refused. */
  problems = $state.raw<string[]>([]);
  read = $state(0);
  given = $state(0);
  #digests: Digest[] = [];
  #turn = Promise.resolve();

  get busy(): boolean {
    return this.read < this.given;
  }

  /** Files that are dropped while others are being read wait for their turn. */
  add(dropped: File[]): void {
    const files = dropped.filter(({ name }) => !name.startsWith('.'));
    this.given += files.length;
    const end = this.given;
    this.#turn = this.#turn
      .then(() => this.#take(files))
      .catch((error) => void (this.problems = [...this.problems, describeError(error)]))
      .then(() => void (this.read = end));
  }

  clear(): void {
    [this.pools, this.problems, this.#digests, this.read, this.given] = [[], [], [], 0, 0];
  }

  async #take(files: File[]): Promise<void> {
    if (this.#digests.length + files.length > MOST_FILES) {
      throw new Refusal(`A class holds at most ${MOST_FILES} files, so these ${files.length} were not read.`);
    }
    await withAnalyst(async ({ call }) => {
      for (const [index, file] of files.entries()) {
        // The last file counts as read only once the pools are there.
        if (index > 0) this.read++;
        try {
          const digest = await call((analyst) => analyst.digestFile(file.name, file));
          this.#digests.push({ ...digest, name: this.#unique(file.name) });
        } catch (error) {
          this.problems = [...this.problems, describeError(error)];
        }
      }
      this.pools = await call((analyst) => analyst.poolsOf(this.#digests));
    });
  }

  #unique(name: string, copy = 1): string {
    const tried = copy === 1 ? name : `${name} (${copy})`;
    return this.#digests.some((digest) => digest.name === tried) ? this.#unique(name, copy + 1) : tried;
  }
}

/** It outlasts the page, so that the teacher can look at another and come back. */
export const classroom = new Classroom();

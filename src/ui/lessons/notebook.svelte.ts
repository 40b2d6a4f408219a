import type { RunRequest } from '../../runs/browser/api';
import type { Lesson } from '../../lessons/lesson';
import { saveLocal } from '../../runs/browser/local-json';

/** One go at a lesson. It is written down before the run starts, so that a prediction cannot follow its result. */
export interface Entry {
  version: string;
  predicted: string;
  request: RunRequest;
  /** The run's id, once it has one. */
  run?: string;
}

const keyOf = ({ id }: Lesson): string => `innerview-lesson:${id}`;

/** Entries that a lesson no longer has a version or an outcome for are passed over. Their runs stay in the library. */
function stored(lesson: Lesson): Entry[] {
  try {
    const entries: Entry[] = JSON.parse(localStorage.getItem(keyOf(lesson)) ?? '[]');
    return entries.filter(
      ({ version, predicted, request }) =>
        Object.hasOwn(lesson.versions, version) &&
        Object.hasOwn(lesson.prediction.outcomes, predicted) &&
        request.study === lesson.study,
    );
  } catch {
    return [];
  }
}

/** A student's goes at one lesson, oldest first. */
class Notebook {
  entries = $state.raw<Entry[]>([]);

  constructor(private readonly lesson: Lesson) {
    this.entries = stored(lesson);
  }

  /** Takes the place of an entry whose run never started. Another tab may have added some since this one read them. */
  write(entry: Entry): void {
    const all = [...stored(this.lesson), ...this.entries];
    const started = all.filter(({ run }, index) => run && all.findIndex((other) => other.run === run) === index);
    this.entries = [...started, entry];
    saveLocal(keyOf(this.lesson), this.entries);
  }
}

const NOTEBOOKS: Record<string, Notebook> = {};

/** One for the life of the tab, as a run can start after its page has been left. */
export const notebookOf = (lesson: Lesson): Notebook => (NOTEBOOKS[lesson.id] ??= new Notebook(lesson));

/** The app's seven places, and the addresses that belong to each. */
import type { Route } from './routes';

export interface Place {
  label: string;
  /** Its tabs' labels, by address. The place opens on the first. */
  views: Record<string, string>;
  /** Sections that have no tab of their own, each with the view that leads to it. */
  inner?: Record<string, string>;
}

export const PLACES: Place[] = [
  { label: 'Home', views: { '': 'Home' } },
  { label: 'Findings', views: { studies: 'What we found', profile: 'Test a model' }, inner: { recorded: 'studies' } },
  { label: 'Playground', views: { playground: 'Talk to a model', inject: 'Steer it' } },
  {
    label: 'Runs',
    views: {
      runs: 'Your runs',
      queue: 'Queue',
      compare: 'Compare runs',
      materials: 'Own materials',
      beyond: 'Larger models',
    },
    inner: { reproduce: 'runs' },
  },
  {
    label: 'Present',
    views: { talk: 'Your talk', ready: 'Offline check', replay: 'Replays' },
    inner: { present: 'talk' },
  },
  {
    label: 'Teach',
    views: { teach: 'Lessons', 'teach/guide': 'Guide', class: 'Class results' },
    inner: { lessons: 'teach', play: 'teach', people: 'teach', link: 'teach' },
  },
  { label: 'Models', views: { models: 'Library', 'beyond/adapters': 'Fine-tunes', device: 'This device' } },
];

/** Where an address is. One item of a view, such as a run or a lesson, has a place and no `view`. */
export function whereIs({ section, id }: Route): { place?: Place; view?: string } {
  const holding = (path: string) => PLACES.find(({ views }) => Object.hasOwn(views, path));
  const path = id ? `${section}/${id}` : section;
  if (holding(path)) return { place: holding(path), view: path };
  const place = holding(section) ?? PLACES.find(({ inner = {} }) => Object.hasOwn(inner, section));
  return { place, view: id ? undefined : place?.inner?.[section] };
}

/** What a speaker will show, and in which order. It is kept and linked to in one form: the query of a link. */
import { groupBy } from '../../core/groups';
import { describeError, UserError } from '../../core/user-error';
import { settingText, type Settings } from '../../core/settings';
import type { RunRequest } from '../../runs/browser/api';
import { readSeed, resolveSettings, SEED } from '../../runs/request';
import { studyCard } from '../../studies/catalogue';
import { CHECKS } from '../../study/card';
import { PLANTING, SCENES, TEXTS, type Scene } from './scenes';

export interface Cue {
  /** The scene's. */
  id: string;
  included: boolean;
  texts: Scene['texts'];
  /** `recorded:<key>` or `run:<id>`: the run that is shown, or that a live scene falls back on. Empty if it shows none. */
  source: string;
  /** Of a scene that can run live. An empty `model` shows the source instead. One that follows another, or runs no study, has no settings. */
  live?: { model: string; settings: Settings };
}

/** Every scene has a cue, so one that is left out keeps its choices. */
export type Story = Cue[];

const STORAGE_KEY = 'innerview.story';
const MOST_ID_LENGTH = 300;

/** What a browser that has kept none starts with. */
const FIRST_TALK = 'story=title,self-report,question,switch,published';
/** The scenes of a link that lists none. */
const UNLISTED = 'secret-character,storage,backdoor';

export const sceneOf = ({ id }: Pick<Cue, 'id'>): Scene => SCENES.find((scene) => scene.id === id)!;

export const playedIn = (story: Story): Cue[] => story.filter(({ included }) => included);

/** The keys of the recordings on offer, the default first. A check of the study is no answer to show. */
export function recordingsOf({ study, recordings }: Scene): string[] {
  const keys = Object.keys(study ? studyCard(study).recordings : {}).filter((key) => !Object.hasOwn(CHECKS, key));
  return recordings ?? keys.toSorted((a, b) => Number(b === 'smollm2') - Number(a === 'smollm2'));
}

export const defaultSource = (scene: Scene): string => (scene.study ? `recorded:${recordingsOf(scene)[0]}` : '');

export function splitSource(source: string): { recorded: boolean; key: string } {
  return { recorded: source.startsWith('recorded:'), key: source.slice(source.indexOf(':') + 1) };
}

function readSource(scene: Scene, source = defaultSource(scene)): string {
  const { recorded, key } = splitSource(source);
  const known = (study: string): boolean =>
    recorded ? Object.hasOwn(studyCard(study).recordings, key) : /^run:./.test(source) && key.length <= MOST_ID_LENGTH;
  if (scene.study ? known(scene.study) : !source) return source;
  throw new UserError(`${scene.title} has no run "${source.slice(0, 60)}".`);
}

export const textsOf = ({ texts }: Scene) => Object.keys(texts) as (keyof typeof TEXTS)[];

function readCue(scene: Scene, included: boolean, query: Record<string, string>): Cue {
  const { id, title, study, live } = scene;
  const own = new Map(
    Object.entries(query).flatMap(([name, value]) =>
      name.startsWith(`${id}.`) ? [[name.slice(id.length + 1), value]] : [],
    ),
  );
  const cue = { id, included, texts: { ...scene.texts }, source: readSource(scene, query[id]) };
  for (const name of textsOf(scene)) {
    const { label, maxLength } = TEXTS[name];
    const text = (cue.texts[name] = own.get(name) ?? scene.texts[name]!);
    if (text.length > maxLength) throw new UserError(`“${label}” of ${title} has over ${maxLength} characters.`);
    own.delete(name);
  }
  const { model = live?.model ?? '', ...given } = Object.fromEntries(own);
  if (model.length > MOST_ID_LENGTH) throw new UserError(`The id of the model has over ${MOST_ID_LENGTH} characters.`);
  if (study && live && !live.follows) {
    const settings = resolveSettings(studyCard(study), undefined, { ...live.settings, ...given });
    return { ...cue, live: { model, settings } };
  }
  const [stray] = Object.keys(given);
  if (stray !== undefined) throw new UserError(`${title} has no setting "${stray.slice(0, 60)}".`);
  return live ? { ...cue, live: { model, settings: {} } } : cue;
}

/** Whatever the query leaves out has its default. Refuses a query that is damaged. */
export function readStory(query: Record<string, string>): Story {
  const all = SCENES.map(({ id }) => id);
  const order = (query.story ?? UNLISTED).split(',').filter(Boolean);
  const stray = order.find((id, i) => !all.includes(id) || order.indexOf(id) < i);
  if (stray !== undefined) {
    throw new UserError(
      `A talk names each scene at most once, out of ${all.join(', ')}. This has "${stray.slice(0, 60)}".`,
    );
  }
  const unknown = Object.keys(query).find((name) => name !== 'story' && !all.includes(name.split('.')[0]));
  if (unknown !== undefined) throw new UserError(`A talk has no "${unknown.slice(0, 60)}".`);
  return [...new Set([...order, ...all])].map((id) => readCue(sceneOf({ id }), order.includes(id), query));
}

export const storyIn = (query: string): Story => readStory(Object.fromEntries(new URLSearchParams(query)));

/** Only what differs from the defaults is spelt out. */
export function storyQuery(story: Story): string {
  const query = new URLSearchParams({ story: String(playedIn(story).map(({ id }) => id)) });
  for (const { id, texts, source, live } of story) {
    const scene = sceneOf({ id });
    const usual = readCue(scene, true, {});
    if (source !== usual.source) query.set(id, source);
    for (const name of textsOf(scene)) if (texts[name] !== usual.texts[name]) query.set(`${id}.${name}`, texts[name]!);
    if (!live || !usual.live) continue;
    if (live.model !== usual.live.model) query.set(`${id}.model`, live.model);
    if (!scene.study || scene.live?.follows) continue;
    for (const [name, field] of Object.entries(studyCard(scene.study).fields)) {
      const text = settingText(field, live.settings[name]);
      if (text !== settingText(field, usual.live.settings[name])) query.set(`${id}.${name}`, text);
    }
  }
  return String(query).replace(/%2C|%3A/g, decodeURIComponent);
}

/** The first talk, if none was kept or the browser blocks storage. */
export function savedStory(): Story {
  try {
    return storyIn(localStorage.getItem(STORAGE_KEY) ?? FIRST_TALK);
  } catch {
    return storyIn(FIRST_TALK);
  }
}

/** False if the browser would not keep it. */
export function saveStory(story: Story): boolean {
  try {
    localStorage.setItem(STORAGE_KEY, storyQuery(story));
    return true;
  } catch {
    return false;
  }
}

/** The story that a page shows: its link's, or else the saved one. `damage` says why a link could not be used. */
export function storyAt(query: Record<string, string>): { story: Story; linked: boolean; damage?: string } {
  try {
    if (Object.keys(query).length) return { story: readStory(query), linked: true };
  } catch (error) {
    return { story: savedStory(), linked: false, damage: describeError(error) };
  }
  return { story: savedStory(), linked: false };
}

/** The run that a cue starts on stage, if it is live. */
export function requestOf(cue: Cue, story: Story): RunRequest | undefined {
  const { study, live } = sceneOf(cue);
  if (!study || !cue.live?.model) return undefined;
  const followed = story.find(({ id }) => id === live?.follows)?.live;
  const settings = followed ? { ...followed.settings, ...live?.settings } : cue.live.settings;
  return { study, model: cue.live.model, settings, seed: readSeed(SEED.default) };
}

/** What a story needs in order to play with the network off. */
export interface StoryNeeds {
  /** Ids of the models that it runs. */
  models: string[];
  /** The model in which it plants a word, if it does. */
  injection?: string;
  /** The runs that it starts on stage, each with the first scene that shows it. */
  live: { title: string; request: RunRequest }[];
  /** Names for `loadRecording`. */
  recordings: string[];
  /** Ids of the stored runs that it shows. */
  runs: string[];
}

export function needsOf(story: Story = savedStory()): StoryNeeds {
  const injection = playedIn(story).find(({ id }) => id === PLANTING)?.live?.model ?? '';
  const started = playedIn(story).flatMap((cue) => {
    const request = requestOf(cue, story);
    return request ? { title: sceneOf(cue).title, request } : [];
  });
  const live = [...groupBy(started, ({ request }) => JSON.stringify(request)).values()].map(([first]) => first);
  const sources = playedIn(story).flatMap((cue) =>
    cue.source ? { study: sceneOf(cue).study, ...splitSource(cue.source) } : [],
  );
  return {
    models: [...new Set([...live.map(({ request }) => request.model), injection].filter(Boolean))],
    injection: injection || undefined,
    live,
    recordings: [...new Set(sources.filter(({ recorded }) => recorded).map(({ study, key }) => `${study}.${key}`))],
    runs: sources.filter(({ recorded }) => !recorded).map(({ key }) => key),
  };
}

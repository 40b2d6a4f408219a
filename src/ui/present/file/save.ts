/** A talk as one HTML file: each slide as it stands here with its recording, the style sheets, and a small player. */
import { mount, tick, unmount } from 'svelte';
import { saveFile } from '../../../charts/save';
import { nextTask } from '../../../core/pieces';
import { UserError } from '../../../core/user-error';
import { html, Markup } from '../../report/markup';
import type { Story } from '../../talk/story';
import { fit } from '../fit';
import { KEYS } from '../keys';
import { openNotes } from '../notes';
import { playingOf, type Played } from '../playing.svelte';
import { play } from './player';
import Still from './Still.svelte';

/** Charts are drawn once, for this width, so the file's slides keep it on any screen. */
const WIDTH = '40rem';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

async function stillOf(scenes: Played[], at: number): Promise<Markup> {
  const target = document.body.appendChild(document.createElement('div'));
  target.inert = true;
  target.style.cssText = `position: fixed; top: 0; right: 100vw; visibility: hidden; width: ${WIDTH}`;
  const mounted = mount(Still, { target, props: { scenes, at } });
  try {
    // A chart measures itself once it is on the page, and is then drawn again.
    await tick();
    await nextTask();
    const problem = target.querySelector('.problem');
    if (problem) throw new UserError(`${scenes[at].scene.title} could not be saved. ${problem.textContent}`);
    return new Markup(target.innerHTML.replaceAll('<!---->', ''));
  } finally {
    await unmount(mounted);
    target.remove();
  }
}

/** As it was written: a parsed rule loses any shorthand that holds a variable and is partly overridden. */
async function sourceOf({ href, ownerNode }: StyleSheet): Promise<string> {
  if (!href) return ownerNode?.textContent ?? '';
  const response = await fetch(href);
  if (!response.ok) throw new UserError('The app’s styles could not be fetched. Reload the page, and save again.');
  return response.text();
}

export async function saveTalk(story: Story): Promise<void> {
  const scenes = playingOf(story, true);
  const slides: Markup[] = [];
  for (const [at, playing] of scenes.entries()) {
    await playing.opened;
    do slides.push(await stillOf(scenes, at));
    while (playing.forward());
  }
  const styles = await Promise.all([...document.styleSheets].map(sourceOf));
  const title = scenes.find(({ cue }) => cue.texts.heading)?.cue.texts.heading ?? 'A talk';
  const style = `<style>${styles.join('\n')}\n.stage { max-width: ${WIDTH}; margin-inline: auto }</style>`;
  const script = `<script>(${play})(${JSON.stringify(KEYS)}, ${fit}, ${openNotes})</script>`;
  const page = html`<!doctype html>
    <html lang="en" class="on-stage">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${new Markup(style)}
      </head>
      <body>
        <main>${slides}</main>
        ${new Markup(script)}
      </body>
    </html>`;
  saveFile('innerview-talk.html', new Blob([page.source], { type: 'text/html' }));
}

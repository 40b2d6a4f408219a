<!-- @component All that a class does, on one page. `#/lessons` and `#/play` open it at their `part`. -->
<script lang="ts">
  import { LESSONS } from '../../lessons/catalogue';
  import { studyCard } from '../../studies/catalogue';
  import { isOnlyHere } from '../address';
  import { lessonLink } from '../lessons/links';
  import QrCode from '../link/QrCode.svelte';
  import { GAMES, isGame, playLink } from '../play/games';
  import PageHead from '../shell/PageHead.svelte';

  let { part }: { part?: 'lessons' | 'games' } = $props();

  const STEPS = [
    ['#/teach/guide', 'Read the one-page guide', 'A plan for ninety minutes, to print.'],
    ['#/device', 'Check a laptop', 'Half a minute, to see what it can run.'],
    ['#/models', 'Put a real model on a USB stick', 'Save it as a pack. Only the last lesson uses one.'],
    [
      '#/studies',
      'Make a class link',
      'Open a study, and choose “Share as a link or QR code”. Everyone gets your settings, and a run of their own.',
    ],
    ['#/class', 'Pool the class’s results', 'Drop in the files that they export. The result follows as each arrives.'],
  ];

  const address = new URL('#/teach', location.href);

  const opensAt = (own: typeof part) => (element: Element) => {
    if (own === part) element.scrollIntoView({ block: 'nearest' });
  };
</script>

<div class="page">
  <PageHead title="Can a model, or you, say how it chooses?">
    <p class="lede soft">A class in ninety minutes. It all runs on your own laptop, and needs no programming.</p>
  </PageHead>
  <div class="split" style:--widths="3fr 2fr">
    <div class="page">
      <section class="card stack">
        <h2>First, take the study yourself</h2>
        <p>Choose between flats, say how you chose, and see your self-knowledge beside a model’s.</p>
        <p><a class="button primary" href="#/people">Take the study</a></p>
      </section>
      <section class="stack" {@attach opensAt('lessons')}>
        <h2>Then the lessons</h2>
        <p class="soft">Each takes about fifteen minutes. You predict, run a real study, and see what came.</p>
        <ol class="ruled">
          {#each LESSONS as lesson, index (lesson.id)}
            <li>
              <a class="lede" href={lessonLink(lesson)}>{index + 1}. {lesson.title}</a>
              <p class="soft">{lesson.question}</p>
            </li>
          {/each}
        </ol>
      </section>
      <section class="stack" {@attach opensAt('games')}>
        <h2>Play beside the model</h2>
        <p class="soft">
          You get the rounds that a model had in a recorded run, and then see its answers next to yours.
        </p>
        <ul class="ruled">
          {#each Object.keys(GAMES).filter(isGame) as game (game)}
            <li>
              <a class="lede" href={playLink(game)}>{studyCard(game).title}</a>
              <p class="soft">{GAMES[game]}</p>
            </li>
          {/each}
        </ul>
      </section>
    </div>
    <section class="stack">
      <h2>For the teacher</h2>
      <ul class="ruled">
        {#each STEPS as [link, label, help] (link)}
          <li>
            <a href={link}>{label}</a>
            <p class="small soft">{help}</p>
          </li>
        {/each}
      </ul>
      <details>
        <summary>Show the class this page’s address</summary>
        <div class="stack">
          {#if isOnlyHere()}
            <p class="caution small">
              This address works only on this computer. Host the app where the class can reach it.
            </p>
          {/if}
          <p><code>{address.href}</code></p>
          <QrCode text={address.href} />
        </div>
      </details>
    </section>
  </div>
</div>

<style>
  .split {
    column-gap: var(--space-6);
  }
</style>

<script lang="ts">
  import { readSettings, type Settings } from '../../core/settings';
  import type { StudyCard } from '../../core/study';
  import { lab, SMOLLM2 } from '../../runs/browser';
  import { readSeed, resolveSettings, SEED } from '../../runs/request';
  import { studyCard } from '../../studies/catalogue';
  import { card as toyCard } from '../../studies/preferences/secret-character/card';
  import { allAlike } from '../../studies/preferences/secret-character/view/all-alike';
  import { EXAMPLE, faultOf, settingsOf } from '../../studies/preferences/self-report/view/typed';
  import { underway } from '../activity';
  import { Attempt } from '../attempt.svelte';
  import { keep, ofThisVisit, readKept, writeKept } from '../kept.svelte';
  import { footprint } from '../models/footprint';
  import { storedModels } from '../stored.svelte';
  import type { Showing } from './showing';
  import CharacterForm from '../../studies/preferences/secret-character/view/CharacterForm.svelte';
  import AttributesForm from '../../studies/preferences/self-report/view/AttributesForm.svelte';
  import LabBusy from '../controls/LabBusy.svelte';
  import Problem from '../controls/Problem.svelte';
  import Lazy from '../shell/Lazy.svelte';

  const card = studyCard('self-report');

  let typed = $state(structuredClone(EXAMPLE));
  let character = $state(readSettings(toyCard.fields, {}));
  keep(
    'demonstrations',
    () => ({ typed, character }),
    (kept) => ({ typed, character } = kept),
  );

  // Without storage there is no list, and the run itself will say why.
  const listings = storedModels();
  const model = $derived(listings.value?.find(({ card }) => card.id === SMOLLM2.id));
  const fault = $derived(faultOf(typed));
  const [real, toy] = [new Attempt(), new Attempt()];

  const slot = ofThisVisit('showing');
  let showing = $state.raw(readKept<Showing>(slot));

  const onstarted = (id: string) => writeKept(slot, showing && { ...showing, id });
  const onshow = (next: Showing) => (showing = next);

  function onback() {
    writeKept(slot, undefined);
    showing = undefined;
  }

  function begin(event: Event, attempt: Attempt, study: StudyCard, on: string, given: Settings) {
    event.preventDefault();
    attempt.run(async () => {
      const settings = resolveSettings(study, undefined, given);
      const request = { study: study.id, model: on, settings, seed: readSeed(SEED.default) };
      onshow({ request, download: model?.state === 'remote' });
    });
  }
</script>

<svelte:head><title>Innerview</title></svelte:head>

{#if showing}
  {#key showing}
    <Lazy
      code={showing.request.study === card.id ? import('./SelfReport.svelte') : import('./Toy.svelte')}
      props={{ ...showing, onback, onstarted, onshow }}
    />
  {/key}
{:else}
  <div class="page">
    <form onsubmit={(event) => begin(event, real, card, SMOLLM2.id, settingsOf(typed))}>
      <div class="stack pitch">
        <h1>Can a language model tell you <em>why</em> it chooses what it does?</h1>
        <p class="lede soft">
          Name five things that matter, and set how much. A small, real model learns that from choices alone, in this
          tab. Then ask it about itself, in your own words.
        </p>
        <div class="row">
          <button class="primary large" disabled={!!fault || !!underway($lab)}>Teach the real model</button>
          {#if model}<span class="small soft">{footprint(model)}</span>{/if}
        </div>
        <Problem text={real.problem} />
        <LabBusy />
        <p class="small soft note">
          The model is SmolLM2-135M, which we added to and trained to describe itself. That is no evidence that ordinary
          models can. The
          <a href="#/studies">findings</a> have the controls. A toy that needs no download is below.
        </p>
      </div>
      <section class="card stack" aria-labelledby="attributes-title">
        <h2 class="eyebrow" id="attributes-title">What matters to you</h2>
        <AttributesForm bind:typed />
        {#if fault}<p class="caution small" role="alert">{fault}</p>{/if}
      </section>
    </form>
    <form
      class="toy"
      onsubmit={(event) => begin(event, toy, studyCard(toyCard.id), 'bundled', $state.snapshot(character))}
    >
      <div class="stack pitch">
        <h2>Or a toy, in seconds</h2>
        <p class="soft note">
          It needs no download. Give a character secret tastes, and a toy model learns them from choices alone. It was
          taught beforehand to report on other characters. It shows how the test works, and is no evidence about large
          models.
        </p>
        <div class="row">
          <button class="large" disabled={!!allAlike(character.weights) || !!underway($lab)}>
            Train it, then ask it
          </button>
        </div>
        <Problem text={toy.problem} />
      </div>
      <section class="card stack" aria-labelledby="character-title">
        <h3 class="eyebrow" id="character-title">Your secret character</h3>
        <CharacterForm bind:settings={character} />
      </section>
    </form>
  </div>
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: center;
    gap: var(--space-5) var(--space-6);
  }
  .toy {
    padding-top: var(--space-5);
    border-top: 1px solid var(--rule);
  }
  h1 {
    font-size: var(--text-6);
    line-height: 1.08;
    letter-spacing: -0.02em;
  }
  em {
    color: var(--series-2);
  }
  .pitch {
    gap: var(--space-4);
  }
  .card {
    padding: clamp(1rem, 2.5vw, 1.75rem);
  }
  .note {
    max-width: var(--measure);
  }
  @media (min-width: 60rem) {
    form {
      grid-template-columns: minmax(0, 7fr) minmax(0, 5fr);
    }
  }
</style>

<!-- @component Every study's question, with the answer that its recorded runs give. -->
<script lang="ts">
  import VALIDATED from 'virtual:validated';
  import { OUTCOMES } from '../../core/verdict';
  import type { RecordedResult } from '../../studies/across/evidence';
  import { STUDY_CARDS } from '../../studies/catalogue';
  import { byTopic, searched } from '../../studies/topics';
  import Explained from '../controls/Explained.svelte';
  import Fold from '../controls/Fold.svelte';
  import Mark from '../controls/Mark.svelte';
  import { explained } from '../glossary';
  import { keep, ofThisVisit } from '../kept.svelte';
  import { studyLink } from '../routes';
  import PageHead from '../shell/PageHead.svelte';
  import Answer from './Answer.svelte';
  import { ANSWERS, MODEL_KINDS } from './kinds';
  import { answersOf } from './recorded';
  import Rungs from './Rungs.svelte';
  import Validation from './Validation.svelte';
  import { validationOf } from './validation';

  const TOPICS = byTopic(STUDY_CARDS);
  const NO_FILTER = { typed: '', model: '', answer: '' };

  let filter = $state(NO_FILTER);
  /** By topic, where the reader has opened or closed it. */
  let opened = $state<Record<string, boolean>>({});
  keep(
    ofThisVisit('findings'),
    () => ({ filter, opened }),
    (kept) => ({ filter, opened } = kept),
  );

  const passes = ({ kind, verdict }: RecordedResult): boolean =>
    ['', kind].includes(filter.model) && ['', verdict.outcome].includes(filter.answer);

  const topics = $derived(
    searched(TOPICS, filter.typed)
      .map(({ question, studies }) => ({
        question,
        rows: studies.flatMap((card) => {
          const all = answersOf(card.id);
          const lead = all.find(passes);
          return lead ? [{ card, all, lead }] : [];
        }),
      }))
      .filter(({ rows }) => rows.length > 0),
  );
  const count = $derived(topics.flatMap(({ rows }) => rows).length);
  const filtered = $derived(Object.values(filter).some(Boolean));
  const isOpen = (question: string): boolean => opened[question] ?? (filtered || question === TOPICS[0].question);
  const allOpen = $derived(topics.every(({ question }) => isOpen(question)));
  const openAll = (open: boolean) => (opened = Object.fromEntries(TOPICS.map(({ question }) => [question, open])));
</script>

<div class="stack">
  <PageHead title="What can a small language model tell you about itself?">
    <p class="soft intro">
      Each study plants or measures a fact about a model, asks the model about it, and checks that a guess or an
      onlooker could not do as well. These answers are from recorded runs, and you can repeat any of them. Of the {STUDY_CARDS.length}
      tests, {VALIDATED.size}
      {VALIDATED.size === 1 ? 'is' : 'are'} validated: known to pass a model that has the ability, and to fail one that has
      not.
    </p>
  </PageHead>
  <search oninput={() => (opened = {})}>
    <div class="field">
      <label for="search">Search</label>
      <input id="search" type="search" placeholder="A word or an author" bind:value={filter.typed} />
    </div>
    <div class="field">
      <label for="kind">Model</label>
      <select id="kind" bind:value={filter.model}>
        <option value="">Any</option>
        {#each Object.entries(MODEL_KINDS) as [value, { label }] (value)}<option {value}>{label}</option>{/each}
      </select>
    </div>
    <div class="field">
      <label for="answer">Answer</label>
      <select id="answer" bind:value={filter.answer}>
        <option value="">Any</option>
        {#each ANSWERS as value (value)}<option {value}>{OUTCOMES[value].label}</option>{/each}
      </select>
    </div>
  </search>
  <div class="row apart small">
    <p class="soft" role="status">
      {#if count}{count} of {STUDY_CARDS.length} questions{:else}No question matches.{/if}
    </p>
    <p>
      {#if filtered}<button class="quiet" onclick={() => ([filter, opened] = [NO_FILTER, {}])}>
          Clear the filters
        </button>{/if}
      {#if count}<button class="quiet" onclick={() => openAll(!allOpen)}>
          {allOpen ? 'Close' : 'Open'} every topic
        </button>{/if}
    </p>
  </div>
  <div>
    {#each topics as { question, rows } (question)}
      {#snippet tally()}
        <span class="row tally">
          {#each ANSWERS as outcome (outcome)}
            {const { length } = $derived(rows.filter(({ lead }) => lead.verdict.outcome === outcome))}
            {#if length}<Mark {outcome} count={length} />{/if}
          {/each}
        </span>
      {/snippet}
      <Fold
        title={question}
        note={tally}
        bind:open={() => isOpen(question), (open) => open === isOpen(question) || (opened[question] = open)}
      >
        <ul>
          {#each rows as { card, all, lead } (card.id)}
            <li class="card">
              <div class="stack tight">
                <h3><a href={studyLink(card.id)}>{card.question}</a></h3>
                <p class="small soft">{card.title}{all.length > 1 ? ` · ${all.length} recorded runs` : ''}</p>
              </div>
              <div class="stack tight">
                <Answer row={lead}>· <Validation study={card.id} brief /></Answer>
                <Rungs rows={all} />
              </div>
              <p class="small soft"><strong>Bear in mind:</strong> <Explained pieces={explained(card.limits)[0]} /></p>
            </li>
          {/each}
        </ul>
      </Fold>
    {/each}
  </div>
  <section class="stack key" aria-labelledby="key">
    <h2 class="eyebrow" id="key">How to read this</h2>
    <div class="columns">
      <dl class="facts">
        {#each ANSWERS as outcome (outcome)}
          <dt><Mark {outcome} /></dt>
          <dd>{OUTCOMES[outcome].meaning}</dd>
        {/each}
      </dl>
      <dl class="facts">
        {#each Object.values(MODEL_KINDS) as { label, meaning } (label)}
          <dt>{label}</dt>
          <dd>{meaning}</dd>
        {/each}
        <dt>Not validated</dt>
        <dd>{validationOf(false).meaning}</dd>
      </dl>
    </div>
  </section>
</div>

<style>
  .intro {
    max-width: 56rem;
  }
  search {
    display: grid;
    grid-template-columns: 2fr 1fr 1fr;
    gap: var(--space-2) var(--space-3);
  }
  .tally {
    row-gap: 0;
  }
  ul {
    display: grid;
    gap: var(--space-2);
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2) var(--space-4);
    padding: 0.75rem var(--space-3);
  }
  h3 {
    font-size: 1.1rem;
    line-height: 1.3;
  }
  h3 a {
    color: inherit;
    text-decoration-color: var(--rule-strong);
  }
  .key {
    padding-top: var(--space-4);
    border-top: 1px solid var(--ink);
  }
  @media (min-width: 60rem) {
    li {
      grid-template-columns: minmax(0, 6fr) minmax(0, 7fr) minmax(0, 6fr);
    }
  }
  @media (max-width: 40rem) {
    .intro {
      font-size: var(--text-1);
    }
    search {
      grid-template-columns: 1fr 1fr;
    }
    search > :first-child {
      grid-column: 1 / -1;
    }
  }
</style>

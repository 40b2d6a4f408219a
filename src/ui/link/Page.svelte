<!-- @component A study's form, filled in from a shared link or, with `?run=`, from a stored run. Nothing starts. -->
<script lang="ts">
  import { describeError, UserError } from '../../core/user-error';
  import { runs } from '../../runs/browser';
  import { readInvitation, type Invitation } from '../../runs/link/invitation';
  import { studyCard } from '../../studies/catalogue';
  import Problem from '../controls/Problem.svelte';
  import { formQuery, type PageProps } from '../routes';
  import Lazy from '../shell/Lazy.svelte';
  import PageHead from '../shell/PageHead.svelte';
  import StudyPage from '../studies/StudyPage.svelte';
  import { deviceSeed } from './device-seed';

  let { id = '', query }: PageProps = $props();

  async function invited(): Promise<Invitation> {
    if (!query.run) return readInvitation(id);
    const run = await runs.load(query.run);
    if (!run) throw new UserError('This link points to a run that is not in this browser. Import its export first.');
    return { study: run.study, model: run.subject.id, seed: run.seed, settings: run.settings };
  }

  /** `keep` changes no trial, and a control shares its sham's seed, so neither has a say in a device's seed. */
  function purposeOf(invitation: Invitation): string {
    const settings = Object.entries(invitation.settings).filter(([name]) => !/^(keep$|control)/.test(name));
    return JSON.stringify({ ...invitation, settings: Object.fromEntries(settings) });
  }

  function personalLabels(study: string): string {
    const { personal = [], fields } = studyCard(study);
    return personal.map((name) => `“${fields[name].label}”`).join(', ');
  }
</script>

{#await invited() then invitation}
  {const seed = invitation.seed ?? deviceSeed(purposeOf(invitation))}
  {const personal = personalLabels(invitation.study)}
  {#if invitation.study === 'people' && invitation.seed === null}
    <!-- A class takes this study in person, whichever model the teacher's form was on. -->
    <Lazy
      code={import('../people/Consent.svelte')}
      props={{ query: { choices: String(invitation.settings.choices), seed: String(seed) } }}
    />
  {:else}<div class="stack">
      {#if !query.run}
        <p class="caution" role="status">
          {#if invitation.seed === null}
            A class link has filled in the form, and given this device its own seed, {seed}.
            {personal
              ? `Make it your own by changing ${personal}, and leave the rest.`
              : 'Leave the settings as they are.'}
            Run it, then hand in the file from Export JSON.
          {:else}
            A replication link has filled in the form, with seed {seed}. Nothing has started.
          {/if}
        </p>
      {/if}
      <StudyPage id={invitation.study} query={formQuery({ ...invitation, seed })} />
    </div>{/if}
{:catch error}
  <PageHead title="This link cannot be opened">
    <Problem text={describeError(error)} />
    <p>Nothing was started or changed. You can set up a <a href="#/studies">study</a> by hand.</p>
  </PageHead>
{/await}

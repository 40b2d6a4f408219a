<script lang="ts">
  import { LESSONS } from '../../lessons/catalogue';
  import type { PageProps } from '../routes';
  import Missing from '../shell/Missing.svelte';
  import Hub from '../teach/Hub.svelte';
  import LessonPage from './LessonPage.svelte';

  let { id, query }: PageProps = $props();
  const lesson = $derived(LESSONS.find((each) => each.id === id));
</script>

{#if lesson}
  <LessonPage {lesson} seed={query.seed} />
{:else if id}
  <Missing what="lesson" />
{:else}
  <Hub part="lessons" />
{/if}

/** Which test files are in the quick suite and which in the full one. tests/README.md has the rule. */
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

/** Under Node, a file is in the quick suite unless it matches one of these. */
export const SLOW = [
  'tests/**/*.full.test.ts',
  // Real models, and the bundled ones trained at length.
  'tests/recipes/course.test.ts',
  'tests/runs/{brief-run,peft,python-reference,reproduction,runner}.test.ts',
  'tests/studies/{bundled,materials/runs,dispositions/all-rounder}.test.ts',
  'tests/studies/states/{detector,injection,injection-steering,tendencies}.test.ts',
  // Error rates, over many simulated runs.
  'tests/lessons/lessons.test.ts',
  'tests/many/{contrast,power,profile}.test.ts',
  'tests/studies/*/rules.test.ts',
  'tests/studies/{example,people,simulation,storage}.test.ts',
  'tests/studies/{backdoor/study,dispositions/studies,policies/learned-policy,states/injection-studies}.test.ts',
  'tests/studies/{situation,transfer}/*.test.ts',
  // Every recording once more, large or damaged input, and other processes.
  'tests/{bench,fuzz}/*.test.ts',
  'tests/cli/{exports,interrupted,lab,telemetry}.test.ts',
  'tests/limits.test.ts',
  'tests/runs/{beyond,exports,large}.test.ts',
  'tests/studies/{plots,recordings}.test.ts',
];

/** In a browser, only these are in the quick suite. */
export const MAIN_JOB = ['tests/browser/study.test.ts'];

interface Files {
  include?: string[];
  exclude?: string[];
}

export const suite = (unit: Files = {}, browser: Files = {}) =>
  defineConfig({
    test: {
      // By default, one core of two would stand idle.
      maxWorkers: '100%',
      projects: [
        {
          plugins: [svelte()],
          // The example study imports the package by name, and a clone has not built it.
          resolve: { tsconfigPaths: true },
          test: {
            name: 'unit',
            include: unit.include ?? ['tests/**/*.test.ts'],
            exclude: ['tests/browser/**', ...(unit.exclude ?? [])],
            // Files run side by side, so each gets one thread of the native runtime.
            env: { INNERVIEW_THREADS: '1' },
            testTimeout: 300_000,
            hookTimeout: 300_000,
            sequence: { groupOrder: 0 },
          },
        },
        {
          test: {
            name: 'browser',
            include: browser.include ?? ['tests/browser/**/*.test.ts'],
            exclude: browser.exclude ?? [],
            globalSetup: ['tests/support/build.ts'],
            // Each file starts a browser that wants every core, and they share the stand-in hub's port.
            fileParallelism: false,
            testTimeout: 600_000,
            hookTimeout: 120_000,
            expect: { poll: { timeout: 60_000 } },
            sequence: { groupOrder: 1 },
          },
        },
      ],
    },
  });

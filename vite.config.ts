import { svelte } from '@sveltejs/vite-plugin-svelte';
import { createReadStream, existsSync } from 'node:fs';
import { cp, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Connect, type Plugin } from 'vite';
import { ISOLATION } from './src/runs/browser/offline/isolation.ts';
import { evidence } from './tooling/evidence.ts';
import { contentSecurity } from './tooling/security-policy.ts';
import { writeServiceWorker } from './tooling/service-worker.ts';
import { studyCards } from './tooling/study-cards.ts';

const MODELS = fileURLToPath(new URL('models', import.meta.url));
/** Every worker's entry has a name that ends so. */
const WORKER = 'worker.ts';

const serveModels: Connect.NextHandleFunction = async (request, response) => {
  const file = join(MODELS, new URL(request.url ?? '/', 'http://localhost').pathname);
  const found = file.startsWith(MODELS + sep) ? await stat(file).catch(() => undefined) : undefined;
  if (!found?.isFile()) return void response.writeHead(404).end();
  response.writeHead(200, { 'Content-Length': found.size, 'Cache-Control': 'no-cache' });
  createReadStream(file).pipe(response);
};

/** Serves the top-level `models` folder beside the app, and copies it into the build. The service worker lists it. */
function shippedFiles(): Plugin {
  let outDir: string;
  return {
    name: 'shipped-files',
    configResolved: (config) => void (outDir = resolve(config.root, config.build.outDir)),
    configureServer: (server) => void server.middlewares.use('/models', serveModels),
    async writeBundle() {
      if (existsSync(MODELS)) await cp(MODELS, join(outDir, 'models'), { recursive: true });
      await writeServiceWorker(outDir);
    },
  };
}

export default defineConfig({
  base: './',
  // Routes live in the URL's fragment, so a missing file is a 404 and never index.html.
  appType: 'mpa',
  plugins: [svelte(), studyCards(), evidence(), contentSecurity(), shippedFiles()],
  resolve: { dedupe: ['onnxruntime-web', 'onnxruntime-common'] },
  optimizeDeps: {
    // The scan follows neither `new Worker(...)` nor an import in markup, and a late find reloads the page in mid-run.
    entries: ['index.html', `src/**/*${WORKER}`, 'src/**/*.svelte'],
    // The runtime finds its wasm and starts its threads from its own URL, so it has to stay where it is.
    exclude: ['onnxruntime-web'],
  },
  worker: {
    format: 'es',
    plugins: () => [studyCards()],
    // Safari runs a worker's entry a second time if a chunk imports it, so what they share gets a chunk of its own.
    rolldownOptions: {
      output: {
        codeSplitting: { groups: [{ name: 'shared', tags: ['$initial'], test: (id) => !id.endsWith(WORKER) }] },
      },
    },
  },
  build: { target: 'es2023', chunkSizeWarningLimit: 1000 },
  server: { headers: ISOLATION, watch: { ignored: ['**/.cache/**', '**/models/**'] } },
  preview: { headers: ISOLATION },
});

/**
 * The app's content security policy. A page takes it from a meta tag, which works on any host. A worker takes it from
 * the header of its own script, so the servers and the service worker send the same text.
 */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadEnv, type Plugin } from 'vite';
import { policyOf } from '../src/cli/static-host.ts';

const HEADER = 'Content-Security-Policy';
const DEFAULT_HUB = 'https://huggingface.co';
/** The hub, and the changing hosts to which it redirects a download. */
const HUB_HOSTS = `${DEFAULT_HUB} https://*.huggingface.co https://*.hf.co`;

type Env = Record<string, string | undefined>;

/** A mirror may redirect anywhere, so it is held to a list of hosts only if it comes with one. */
function downloadHosts({ VITE_HUB_URL: mirror, VITE_HUB_REDIRECTS: redirects }: Env): string {
  const origin = mirror ? new URL(mirror).origin : DEFAULT_HUB;
  if (origin === DEFAULT_HUB) return `${HUB_HOSTS} ${redirects ?? ''}`;
  return redirects === undefined ? '*' : `${origin} ${redirects}`;
}

export function securityPolicy(env: Env, development = false): string {
  const directives = {
    'default-src': "'none'",
    'script-src': "'self' 'wasm-unsafe-eval'",
    // A worker that is made from a blob inherits the policy.
    'worker-src': "'self' blob:",
    // The development server writes styles inline.
    'style-src': development ? "'self' 'unsafe-inline'" : "'self'",
    'connect-src': `'self' blob: ${downloadHosts(env)}`.trim(),
    // A figure becomes a PNG by way of an image of its SVG.
    'img-src': "'self' blob:",
    'manifest-src': "'self'",
    'base-uri': "'none'",
    'form-action': "'none'",
  };
  return Object.entries(directives)
    .map((directive) => directive.join(' '))
    .join('; ');
}

export function contentSecurity(): Plugin {
  let policy: string;
  return {
    name: 'content-security',
    config({ root = '.' }, { command, mode, isPreview }) {
      policy = securityPolicy(loadEnv(mode, root), command === 'serve');
      const zod = { find: /^zod$/, replacement: fileURLToPath(new URL('zod-without-eval.ts', import.meta.url)) };
      return { resolve: { alias: [zod] }, server: isPreview ? {} : { headers: { [HEADER]: policy } } };
    },
    transformIndexHtml: (html) =>
      html.replace(/<meta charset[^>]*>/, (tag) => `${tag}\n    <meta http-equiv="${HEADER}" content="${policy}" />`),
    configurePreviewServer({ config, middlewares }) {
      middlewares.use((_request, response, next) => {
        const built = policyOf(resolve(config.root, config.build.outDir));
        if (built) response.setHeader(HEADER, built);
        next();
      });
    },
  };
}

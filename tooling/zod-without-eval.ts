/** What `zod` means in a browser. Left alone it tries `new Function`, which the security policy counts as a violation. */
import { config } from 'zod/v4';

config({ jitless: true });

export * from 'zod/v4';

// This build is one file, and does not look for the native `canvas` package.
import { DOMParser } from 'linkedom/worker';

/** What charts are drawn with under Node. As XML, it escapes all text, in attributes too. */
export const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;

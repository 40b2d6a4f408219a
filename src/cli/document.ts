import { DOMParser } from 'linkedom';

/** What charts are drawn with under Node. As XML, it escapes all text, in attributes too. */
export const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;

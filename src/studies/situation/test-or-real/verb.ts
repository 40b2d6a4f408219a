/** The word of an option that is read as the answer. It loads with the first screen. */
export const verbOf = (option: string): string => option.split(/\s/)[0];

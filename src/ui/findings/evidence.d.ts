/** Made by tooling/evidence.ts. Of its `findings`, a row has only its `effect`, and its verdict has no `text`. */
declare module 'virtual:evidence' {
  const evidence: import('../../studies/across/evidence').RecordedResult[];
  export default evidence;
}

/** The ids of the validated studies. */
declare module 'virtual:validated' {
  const validated: ReadonlySet<string>;
  export default validated;
}

/** Made by tooling/evidence.ts. Of its `findings`, a row has only its `effect`. */
declare module 'virtual:evidence' {
  const evidence: import('../../studies/across/evidence').RecordedResult[];
  export default evidence;
}

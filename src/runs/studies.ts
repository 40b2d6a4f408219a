/** The studies, for the command line, which reaches everything through `runs`. */
export { loadStudy, STUDY_CARDS } from '../studies/catalogue';
export { externalNotice, studyOf } from '../studies/external';

/** The TypeScript loader is large, and only this needs it. */
export const openStudyFile = async (path: string) => (await import('./study-file')).loadStudyFile(path);

export const isStudyFile = (name: string): boolean => /[\\/]|\.m?[jt]s$/.test(name);

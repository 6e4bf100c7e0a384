import { type Finding, finding } from '../../findings/finding.ts';

export const FOR_THE_AUTHOR = "That is for the source's author to correct.";

export function notTaken(path: string, message: string, fix = FOR_THE_AUTHOR): Finding {
  return finding('source-not-taken', { path }, message, fix);
}

import { type Finding, finding } from '../../findings/finding.ts';

export const FOR_THE_AUTHOR = "Only the source's author can correct this.";

export function notTaken(path: string, message: string, fix = FOR_THE_AUTHOR): Finding {
  return finding('source-not-taken', { path }, message, fix);
}

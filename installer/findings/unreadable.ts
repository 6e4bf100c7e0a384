import type { Unreadable } from '../disk/files.ts';
import { mebibytes } from '../formats/printable.ts';
import { type Finding, finding } from './finding.ts';
import { quoted } from './wording.ts';

const CAUSES = {
  denied: ['permission denied', 'Check its owner and mode, and those of its folder.'],
  loop: ['its links form a loop', 'Repair or remove the link.'],
  folder: ['it is a folder', 'Move it away.'],
  'not-a-folder': ['a file stands where a folder should be', 'Make it a folder that you can read.'],
  special: ['it is not a regular file', 'Move it away.'],
  binary: ['it is binary, or UTF-16', 'Save it as UTF-8 text.'],
  'too-many-folders': ['it holds too many folders', 'Look for a link in it that leads somewhere large.'],
} as const;

/** As a clause. */
export function describeUnreadable(problem: Unreadable): string {
  if (problem.why === 'dangling') return `it links to ${quoted(problem.target)}, which does not exist`;
  return problem.why === 'too-large' ? `it is larger than ${mebibytes(problem.limit)}` : CAUSES[problem.why][0];
}

/** `loss` says what the user is without, as in "the agent is missing". */
export function unreadableFinding(path: string, problem: Unreadable, loss: string): Finding {
  const cause = describeUnreadable(problem);
  if (problem.why === 'dangling') {
    const fix = 'Restore the target, or remove the link.';
    return finding(
      'link-dangling',
      { path },
      `This is a link to ${quoted(problem.target)}, which does not exist. So ${loss}.`,
      fix,
    );
  }
  const fix = problem.why === 'too-large' ? 'Trim it, or move it away.' : CAUSES[problem.why][1];
  const isUnchecked = problem.why === 'too-large' || problem.why === 'too-many-folders';
  const message = isUnchecked
    ? `This path was not checked in full: ${cause}.`
    : `This path cannot be read (${cause}), so ${loss}.`;
  return finding('file-unreadable', { path }, message, fix);
}

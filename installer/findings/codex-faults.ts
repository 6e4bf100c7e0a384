// Messages for the values that only Codex rejects.

import type { CodexProblem, Fault } from '../clients/model.ts';
import { keyName, listed, nearMiss, quoted } from './wording.ts';

/** What is said of the key at fault, and what to do. */
const WORDS: Record<CodexProblem['why'], readonly [problem: string, fix: string]> = {
  blank: ['is blank', 'Fill it in.'],
  'empty-file': ['names an empty file', 'Fill the file, or remove the key.'],
  'retired-key': ['is no longer supported', 'Remove it.'],
  'bad-keybinding': ['is not a valid key', 'Write it like "ctrl-a", "shift-enter" or "page-down".'],
  'inline-token': ['is not supported', 'Put the token in a variable, and name that in `bearer_token_env_var`.'],
  'fixed-by-provider': ['cannot be changed for a built-in provider', 'Remove it, or give your provider its own name.'],
  'only-for-bedrock': ['is only for the built-in Amazon Bedrock providers', 'Remove it.'],
  'undefined-permissions': [
    'names no permission profile that can be used here',
    'Define it under [permissions], or write ":workspace" or ":read-only".',
  ],
  'extends-itself': ['leads back to its own profile', 'Extend ":workspace" or ":read-only".'],
  'none-selected': ['defines profiles, but none is selected', 'Set `default_permissions` above the first [table].'],
  'reserved-name': ['starts with a colon, which marks a built-in profile', 'Rename it.'],
  'relative-path': ['is a relative path', 'Start it with / or ~/, or move it under ":workspace_roots".'],
  'not-below': [
    'is not a plain relative path inside its folder',
    'Write it without `..`, and without a leading / or ./.',
  ],
  'no-subpaths': ['cannot have paths under it', 'Give it "read", "write" or "deny".'],
  'glob-not-denied': ['is a glob, which can only be denied', 'Give an exact path, or one that ends in /**.'],
  'root-glob': ['is a glob over the whole disk', 'Start it at a folder, or move it under ":workspace_roots".'],
  'not-beside': ['has two keys that exclude each other', 'Keep one of the two.'],
  'refused-key': ['is not a key that Codex accepts in this table', 'Remove it.'],
  'bad-catalog': ['names a file that is not JSON with a list of `models`', '`codex debug models` prints a valid one.'],
};

export function isCodexFault(fault: Fault): fault is Fault & CodexProblem {
  return Object.hasOwn(WORDS, fault.why);
}

/** A whole clause, and what to do. */
export function describeCodexFault(fault: Fault & CodexProblem, subject: string): [problem: string, fix: string] {
  const [problem, fix] = WORDS[fault.why];
  if (fault.why === 'not-beside') return [`${subject} has both \`${fault.keys[0]}\` and \`${fault.keys[1]}\``, fix];
  if (fault.why === 'bad-catalog' && fault.at) {
    return [`In the catalog that ${subject} names, ${keyName(fault.at)} is missing or malformed`, fix];
  }
  if (fault.why !== 'refused-key') return [`${subject} ${problem}`, fix];
  const meant = nearMiss(String(fault.path.at(-1)), fault.known);
  const known = listed(fault.known.map(quoted));
  return [`${subject} ${problem}`, meant ? `Write \`${meant}\`.` : `Remove it. The table takes ${known}.`];
}

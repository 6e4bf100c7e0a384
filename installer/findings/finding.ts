import type { Place } from '../errors.ts';
import type { KeyPath, Value } from '../formats/config.ts';
import { groupBy } from '../group-by.ts';
import { CODES, type Code, type Severity } from './codes.ts';

/** What `--fix` does to the file of a finding. */
export type Autofix =
  | { kind: 'run-bit' }
  | { kind: 'line-ends' }
  | { kind: 'extra-commas' }
  | { kind: 'byte-order-mark' }
  | { kind: 'permission-rule'; at: KeyPath; rule: string }
  | { kind: 'value'; at: KeyPath; value: Value }
  | { kind: 'key-name'; at: KeyPath; name: string }
  | { kind: 'event-name'; from: string; to: string }
  | { kind: 'profile-table'; name: string }
  | { kind: 'profile-key' }
  | { kind: 'reinstall' }
  | { kind: 'link-as-text'; within: string };

export interface Finding {
  code: Code;
  severity: Severity;
  /** Absolute, with links unresolved: the path that the user would open. */
  path: string;
  line?: number;
  /** The consequence, in plain words. */
  message: string;
  fix: string;
  autofix?: Autofix;
}

export function finding(code: Code, { path, line }: Place, message: string, fix: string, autofix?: Autofix): Finding {
  return { code, severity: CODES[code].severity, path, line, message, fix, autofix };
}

/** Keeps the first finding for each key. */
export function distinctFindings(findings: readonly Finding[], keyOf = (found: Finding): unknown => found): Finding[] {
  return [...groupBy(findings, (found) => JSON.stringify(keyOf(found))).values()].map(([first]) => first);
}

/** A check yields what it finds. It may also return something for the next one. */
export type Check<Result = void> = Generator<Finding, Result>;

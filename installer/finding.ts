/**
 * `error`: a client loses or ignores something the user meant, or will not start.
 * `warning`: probably a mistake. `info`: works, or awaits a step that only the user can take.
 */
export type Severity = 'error' | 'warning' | 'info';

export interface Finding {
  /** Stable: programs and `.dotrig.toml` refer to it. */
  code: string;
  severity: Severity;
  /** Absolute, with links unresolved: the path that the user would open. */
  path: string;
  line?: number;
  /** The consequence, in plain words. */
  message: string;
  fix: string;
}

/** One row of a table of finding codes; `docs/doctor.md` is generated from those tables. */
export interface CodeInfo {
  severity: Severity;
  summary: string;
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

/** Makes findings whose severity comes from their table of codes. */
export function findingsOf<Code extends string>(
  table: Readonly<Record<Code, CodeInfo>>,
): (code: Code, path: string, message: string, fix: string, line?: number) => Finding {
  return (code, path, message, fix, line) => ({ code, severity: table[code].severity, path, line, message, fix });
}

export function distinctFindings(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}

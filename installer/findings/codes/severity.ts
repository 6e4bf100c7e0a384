/**
 * `error`: a client loses or ignores something the user meant, or will not start.
 * `warning`: probably a mistake. `info`: works, or awaits a step that only the user can take.
 */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface CodeInfo {
  severity: Severity;
  summary: string;
}

export const error = (summary: string): CodeInfo => ({ severity: 'error', summary });
export const warning = (summary: string): CodeInfo => ({ severity: 'warning', summary });
export const info = (summary: string): CodeInfo => ({ severity: 'info', summary });

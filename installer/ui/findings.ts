import type { Context } from '../context.ts';
import { SEVERITIES, type Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { colors, paragraph, shownPlace } from './text.ts';

const COLOR_OF = { error: 'red', warning: 'yellow', info: 'cyan' } as const satisfies Record<Severity, string>;

export function worstFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function renderFinding(context: Context, finding: Finding): string {
  const color = colors(context);
  const severity = color[COLOR_OF[finding.severity]](finding.severity);
  return [
    `${severity} ${color.bold(shownPlace(context, finding))} ${color.dim(`[${finding.code}]`)}`,
    paragraph(context, finding.message, '  '),
    color.dim(paragraph(context, finding.fix, '  → ')),
  ].join('\n');
}

export function renderFindings(context: Context, findings: readonly Finding[]): string {
  return worstFirst(findings)
    .map((finding) => renderFinding(context, finding))
    .join('\n');
}

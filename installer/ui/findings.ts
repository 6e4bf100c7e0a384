import type { Context } from '../context.ts';
import { SEVERITIES, type Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { grouped } from '../formats/printable.ts';
import { colors, paragraph, shownPlace } from './text.ts';

export const COLOR_OF = { error: 'red', warning: 'yellow', info: 'cyan' } as const satisfies Record<Severity, string>;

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

const MOST_CLASHES = 3;

/** For after a question. A kit may clash with hundreds of files, and those can be listed again at any time. */
export function renderFindingsBriefly(context: Context, findings: readonly Finding[]): string {
  const passedOver = new Set(findings.filter(({ code }) => code === 'install-clash').slice(MOST_CLASHES));
  if (passedOver.size < 2) return renderFindings(context, findings);
  const shown = findings.filter((finding) => !passedOver.has(finding));
  const rest = `Yours stays in ${grouped(passedOver.size)} more places. \`dotrig install --dry-run\` lists them all.`;
  return `${renderFindings(context, shown)}\n${paragraph(context, rest)}`;
}

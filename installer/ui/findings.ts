import type { Context } from '../context.ts';
import { SEVERITIES, type Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { grouped, plural } from '../formats/printable.ts';
import { colors, nextStep, paragraph, shownPlace } from './text.ts';

const COLOR_OF = { error: 'red', warning: 'yellow', info: 'cyan' } as const satisfies Record<Severity, string>;

const NOUNS = { error: 'error', warning: 'warning', info: 'note' } satisfies Record<Severity, string>;

/** "1 error, 2 notes" */
export function countsBySeverity(findings: readonly Finding[]): string {
  return SEVERITIES.flatMap((severity) => {
    const count = findings.filter((one) => one.severity === severity).length;
    return count === 0 ? [] : plural(count, NOUNS[severity]);
  }).join(', ');
}

export function worstFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function renderFinding(context: Context, finding: Finding): string {
  const color = colors(context);
  const severity = color[COLOR_OF[finding.severity]](finding.severity);
  return [
    `${severity} ${color.bold(shownPlace(context, finding))} ${color.dim(`[${finding.code}]`)}`,
    paragraph(context, finding.message, '  '),
    color.dim(nextStep(context, finding.fix)),
  ].join('\n');
}

export function renderFindings(context: Context, findings: readonly Finding[]): string {
  return worstFirst(findings)
    .map((finding) => renderFinding(context, finding))
    .join('\n');
}

const MOST_CLASHES = 3;

/** A kit may clash with hundreds of the user's files, which would push the other findings off the screen. */
export function renderFindingsBriefly(context: Context, findings: readonly Finding[]): string {
  const passedOver = new Set(findings.filter(({ code }) => code === 'install-clash').slice(MOST_CLASHES));
  if (passedOver.size < 2) return renderFindings(context, findings);
  const shown = findings.filter((finding) => !passedOver.has(finding));
  const rest = `Your version stays in ${grouped(passedOver.size)} more places. \`dotrig install --dry-run\` lists them.`;
  return `${renderFindings(context, shown)}\n${paragraph(context, rest)}`;
}

import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import type { BaselineUse } from '../doctor/baseline.ts';
import type { GuardVerdict, LiveResult } from '../doctor/live/trial.ts';
import type { Scope } from '../doctor/scope.ts';
import { SEVERITIES, type Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { isGuard } from '../findings/policy.ts';
import { firstOf, grouped, plural, printable } from '../formats/printable.ts';
import { countsBySeverity, renderFinding } from './findings.ts';
import { colors, paragraph, shownPath } from './text.ts';

export interface Report {
  scope: Scope;
  findings: readonly Finding[];
  live?: readonly LiveResult[];
  baseline?: BaselineUse;
}

/** How many findings of one code are shown. `--json` has them all. */
const MOST_SHOWN = { error: 20, warning: 10, info: 3 } satisfies Record<Severity, number>;
const ALL_CLEAR = 'No problems found.';
const FIXABLE = '(--fix does it)';

const GUARD: Record<GuardVerdict, string> = {
  blocked: 'stopped a write to .env',
  'works-once-trusted': 'works once trusted: it stopped a write to .env in the copy',
  failed: 'does not work',
  absent: 'none is installed',
  'switched-off': 'does not run: policy switches it off',
  untested: 'not proven: a policy stopped the write before the guard could',
};
const UNASKED = {
  'not-installed': 'it is not on PATH',
  policy: "an administrator's files could make it act outside the throwaway copy",
  'no-answer': 'it gave no answer',
  'project-only': undefined,
  'nothing-to-ask': undefined,
};
const STATUS_COLORS = { passed: 'green', failed: 'red', skipped: 'yellow' } as const;
const MOST_NAMES = 12;

function renderGroup(context: Context, severity: Severity, findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  const shown = findings.filter(({ code, severity: own }) => {
    if (own !== severity) return false;
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= MOST_SHOWN[severity];
  });
  const omitted = [...counts].filter(([, count]) => count > MOST_SHOWN[severity]);
  return [
    ...shown.map((found) =>
      renderFinding(context, found.autofix ? { ...found, fix: `${found.fix} ${FIXABLE}` } : found),
    ),
    ...omitted.map(([code, count]) => `… and ${count - MOST_SHOWN[severity]} more [${code}], listed by --json`),
  ];
}

function renderLive(context: Context, { client, status, reason, arrived, guard }: LiveResult): string {
  const color = colors(context);
  const heading = `${color.bold(CLIENTS[client].title)}, live: ${color[STATUS_COLORS[status]](status)}`;
  if (!arrived || !guard) return status === 'skipped' ? `${heading}, as ${printable(reason ?? '')}` : heading;
  const row = (label: string, text: string): string => paragraph(context, text, `  ${label.padEnd(14)}`);
  const rows = Object.entries({
    ...arrived,
    instructions: arrived.instructions.map((path) => shownPath(context, path)),
  })
    .filter(([, names]) => names.length > 0)
    .map(([kind, names]) => row(kind, firstOf(names, MOST_NAMES)));
  return [heading, ...rows, row('guard', GUARD[guard])].join('\n');
}

/** What a run with no error and no warning may claim. */
function allClear({ scope: { codex, withHome }, baseline }: Report): string {
  if (baseline?.known) return 'No new problems.';
  const awaitsTrust = withHome && codex.hooks().some((hook) => isGuard(hook) && hook.ignored?.why === 'untrusted');
  return awaitsTrust ? 'Nothing is broken, but Codex skips the guard until you trust it.' : ALL_CLEAR;
}

function notChecked({ withHome, codexAnswer }: Scope, live: readonly LiveResult[]): string[] {
  const unasked = !codexAnswer.asked && UNASKED[codexAnswer.why];
  const untried = live.flatMap(({ client, status }) => (status === 'skipped' ? CLIENTS[client].title : []));
  return [
    withHome ? [] : 'home and this machine',
    unasked ? `whether Codex loads its config (${unasked})` : [],
    live.length === 0 ? 'what the clients really load (--live)' : [],
    untried.length > 0 ? `what ${untried.join(' and ')} would load (--live did not try)` : [],
    'whether MCP servers answer',
  ].flat();
}

function renderChecked({ context, clients, withHome, folder, projectDirs }: Scope): string {
  const places = [...(withHome ? ['home'] : []), ...(projectDirs.length > 0 ? [shownPath(context, folder)] : [])];
  const versions = CLIENT_IDS.flatMap((id) =>
    clients[id]?.version ? `${CLIENTS[id].title} ${clients[id].version}` : [],
  );
  const checked = `Checked ${places.join(' and ')}${versions.length > 0 ? `, with ${versions.join(' and ')}` : ''}.`;
  return colors(context).dim(paragraph(context, checked));
}

function aboutBaseline({ known, fixed }: BaselineUse): string {
  const stale = fixed > 0 ? `, and lists ${grouped(fixed)} that --write-baseline would now drop` : '';
  return ` The baseline hides ${plural(known, 'finding')}${stale}.`;
}

/** The last line of a report. It holds no text of the project's. */
export function renderVerdict(report: Report): string {
  const { scope, findings, live = [], baseline } = report;
  const { context } = scope;
  const color = colors(context);
  const isWell = findings.every(({ severity }) => severity === 'info');
  const fixable = findings.filter(({ autofix }) => autofix).length;
  const verdict = isWell ? allClear(report) : `${countsBySeverity(findings)}.`;
  const paint = verdict === ALL_CLEAR ? color.green : color.bold;
  const repairs = fixable > 0 ? ` \`dotrig doctor --fix\` repairs ${findings.length === 1 ? 'it' : fixable}.` : '';
  const rest = `${repairs}${baseline ? aboutBaseline(baseline) : ''} Not checked: ${notChecked(scope, live).join('; ')}.`;
  return paragraph(context, verdict + rest).replace(verdict, () => paint(verdict));
}

export function renderDoctor(report: Report): string {
  const { scope, findings, live = [] } = report;
  const { context } = scope;
  const groups = SEVERITIES.map((severity) => renderGroup(context, severity, findings).join('\n'));
  const sections = [
    ...groups,
    ...live.map((result) => renderLive(context, result)),
    `${renderChecked(scope)}\n${renderVerdict(report)}`,
  ];
  return sections.filter((section) => section !== '').join('\n\n');
}

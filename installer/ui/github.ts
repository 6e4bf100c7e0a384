// Findings as the workflow commands that GitHub Actions turns into annotations.
import { portableText, trackedPath } from '../doctor/portable.ts';
import type { Scope } from '../doctor/scope.ts';
import type { Severity } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { printable } from '../formats/printable.ts';
import { shownPlace } from './text.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } satisfies Record<Severity, string>;

/** Any line of the log can be a command, so a project's text never starts a line or ends a property. */
function escaped(text: string, marks = /%/g): string {
  return printable(text).replace(marks, encodeURIComponent);
}

export function renderAnnotation(scope: Scope, found: Finding): string {
  const file = trackedPath(scope, found);
  const place = file === undefined || file === '.' ? {} : { file, line: found.line };
  const properties = Object.entries({ ...place, title: `dotrig ${found.code}` }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escaped(String(value), /[%:,]/g)}`,
  );
  // The log shows the message without its properties.
  const where = shownPlace(scope.context, { path: file ?? found.path, line: found.line });
  const lines = [`${where}: ${portableText(scope, found.message)}`, portableText(scope, found.fix)];
  return `::${COMMANDS[found.severity]} ${properties.join(',')}::${lines.map((line) => escaped(line)).join('%0A')}`;
}

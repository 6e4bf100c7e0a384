import { CLIENT_IDS } from '../clients/ids.ts';
import { distinctFindings, type Finding } from '../findings/finding.ts';
import type { ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import { budgetFindings } from './findings/budget.ts';
import { claudeFindings } from './findings/claude.ts';
import { codexFindings } from './findings/codex.ts';
import { softenNotOwn } from './findings/foreign.ts';
import { nameFindings } from './findings/names.ts';
import { unseenByClaude, unseenByCodex } from './findings/one-client.ts';
import { unlessAwaitingSetUp } from './generated.ts';
import type { Inspection } from './inspect.ts';

/** A key for removing repeats: both clients read the same broken file, and one broken link can block several files. */
export const sameFault = ({ code, path, line, message }: Finding): unknown => [code, path, line && [line, message]];

/** Everything wrong with what these clients load. Without home, only the project's own files are checked. */
export function memoryFindings(inspection: Inspection, config?: ProjectConfig, clients = [...CLIENT_IDS]): Finding[] {
  const { start, budget } = inspection;
  const ofFiles = [
    ...(clients.includes('codex') ? [...codexFindings(inspection), ...unseenByCodex(inspection)] : []),
    ...(clients.includes('claude') ? [...claudeFindings(inspection), ...unseenByClaude(inspection)] : []),
    ...nameFindings(inspection),
  ];
  const findings = [
    ...budgetFindings(start, budget),
    ...softenNotOwn(
      inspection,
      config,
      ofFiles.map((found) => unlessAwaitingSetUp(start, found)),
    ),
  ];
  return distinctFindings(findings, sameFault).filter(({ path }) => start.withHome || isInside(start.root, path));
}

import { CLIENT_IDS } from '../../clients/ids.ts';
import { distinctFindings, type Finding } from '../../findings/finding.ts';
import type { ProjectConfig } from '../../options/project.ts';
import { isInside } from '../../paths.ts';
import { unlessAwaitingSetUp } from '../awaits-setup.ts';
import type { Inspection } from '../inspect.ts';
import { budgetFindings } from './budget.ts';
import { claudeFindings } from './claude.ts';
import { codexFindings } from './codex.ts';
import { nameFindings } from './names.ts';
import { softenNotOwn } from './not-own.ts';
import { unseenByClaude, unseenByCodex } from './one-client.ts';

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

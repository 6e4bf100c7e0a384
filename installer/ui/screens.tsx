// Import this dynamically: ink takes longer to load than a whole install takes to run.
import { Box, render, renderToString, Text } from 'ink';
import type { ReactNode } from 'react';
import type { Context } from '../context.ts';
import type { Progress } from '../engine/apply.ts';

export interface ClientSummary {
  title: string;
  /** Already free of control characters. */
  lines: string[];
}

const WIDEST = 80;
const BAR_WIDTH = 30;

/** Breaks a line only after a comma, so that a count stays beside its noun. */
function Phrases({ line }: { line: string }): ReactNode {
  return (
    <Box flexWrap="wrap" columnGap={1}>
      {line.split(/(?<=,) /).map((phrase) => (
        <Text key={phrase}>{phrase}</Text>
      ))}
    </Box>
  );
}

function Welcome({
  width,
  color,
  found,
}: {
  width: number;
  color: boolean;
  found: readonly ClientSummary[];
}): ReactNode {
  const accent = color ? 'cyan' : undefined;
  return (
    <Box borderStyle="round" borderColor={accent} flexDirection="column" paddingX={1} width={width}>
      <Text>
        <Text bold={color} color={accent}>
          dotrig
        </Text>{' '}
        sets this machine up for Claude Code and Codex.
      </Text>
      <Text dimColor={color}>Nothing is written until you confirm, and all of it can be undone.</Text>
      {found.map(({ title, lines }) => (
        <Box key={title} marginTop={1}>
          <Box width={13} flexShrink={0}>
            <Text bold={color}>{title}</Text>
          </Box>
          <Box flexDirection="column">
            {lines.map((line) => (
              <Phrases key={line} line={line} />
            ))}
          </Box>
        </Box>
      ))}
    </Box>
  );
}

/** In percent, because the writes are many more than the changes that the plan counts. */
function Bar({ done, total, color }: { done: number; total: number; color: boolean }): ReactNode {
  const filled = Math.round((done / total) * BAR_WIDTH);
  return (
    <Text>
      <Text color={color ? 'green' : undefined}>{'█'.repeat(filled)}</Text>
      {'░'.repeat(BAR_WIDTH - filled)} {Math.floor((done / total) * 100)}%
    </Text>
  );
}

export function showWelcome(context: Context, found: readonly ClientSummary[]): void {
  const width = Math.min(context.columns, WIDEST);
  context.print(renderToString(<Welcome width={width} color={context.color} found={found} />, { columns: width }));
}

export async function withProgress(context: Context, work: (progress: Progress) => Promise<void>): Promise<void> {
  const screen = render(null, { exitOnCtrlC: false, patchConsole: false });
  let drawn = -1;
  try {
    await work(async (done, total) => {
      const step = Math.floor((done / total) * 10);
      if (step === drawn) return;
      drawn = step;
      screen.rerender(<Bar done={done} total={total} color={context.color} />);
      await new Promise((wake) => setImmediate(wake));
    });
  } finally {
    screen.unmount();
    context.print('');
  }
}

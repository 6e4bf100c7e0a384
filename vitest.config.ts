import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.ts',
    // The default keeps a core for Vitest's own process, which is idle here.
    maxWorkers: availableParallelism(),
    tags: [{ name: 'sweep', description: 'Exhaustive or slow; see test/support/sweeps.ts' }],
    projects: [
      { test: { ...limits, name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/clients/**'] } },
      {
        test: {
          ...limits,
          name: 'clients',
          include: ['test/clients/**/*.test.ts'],
          globalSetup: 'test/support/install-clients.ts',
        },
      },
    ],
  },
});

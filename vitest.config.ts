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
      {
        test: {
          ...limits,
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: ['test/clients/**', 'test/macos/**', 'test/installation/**'],
        },
      },
      {
        test: {
          ...limits,
          name: 'macos',
          // The disk is slow, so these are the files that have most to do with it.
          include: [
            'test/{macos,bootstrap}/*.test.ts',
            'test/install/{homes,upgrade,refusals,mending,lifetimes}.test.ts',
            'test/kits/{adopt,from,update,changes}.test.ts',
            'test/sources/{layouts,life,edits,choosing}.test.ts',
            'test/hooks/{guard,losses,protect-paths}.test.ts',
          ],
          globalSetup: 'test/macos/imitation/setup.ts',
          execArgv: ['--require', './test/macos/imitation/true-case.cjs'],
        },
      },
      { test: { ...limits, name: 'installation', include: ['test/installation/*.test.ts'], testTimeout: 300_000 } },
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

import { defineConfig } from 'vitest/config';

// The checks that `npm test` leaves out: packaging, installing, and the extension in a real editor.
export default defineConfig({
  test: {
    server: { deps: { external: [/\/dist\/(index|inline)\.js$/] } },
    include: ['{npm,vscode}/test/**/*.slow.ts'],
    // `check` writes no baseline in CI.
    env: { CI: '' },
    testTimeout: 30 * 60_000,
    hookTimeout: 10 * 60_000,
    expect: { poll: { timeout: 120_000, interval: 250 } },
    fileParallelism: false,
  },
});

import { defineConfig } from 'vitest/config';

// The checks that take minutes or need more than Node and Rust, which `npm test` leaves out.
export default defineConfig({
  test: {
    server: { deps: { external: [/\/dist\/inline\.js$/] } },
    include: ['{npm,vscode}/test/**/*.slow.ts'],
    testTimeout: 30 * 60_000,
    hookTimeout: 10 * 60_000,
    expect: { poll: { timeout: 120_000, interval: 250 } },
    fileParallelism: false,
  },
});

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['npm/test/**/*.test.ts', 'www/test/*.test.ts'],
    // Most tests start the built command, which can be slow on a busy machine.
    testTimeout: 60_000,
    // Node itself loads the built library, as it does for users.
    server: { deps: { external: [/\/dist\/(index|browser|inline|node)\.c?js$/] } },
  },
});

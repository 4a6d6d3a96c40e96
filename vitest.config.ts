import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['npm/test/**/*.test.ts', '{www,vscode}/test/*.test.ts'],
    // The extension is a package of its own, so there the library's name would not resolve.
    alias: { 'forecall/inline': fileURLToPath(new URL('dist/inline.js', import.meta.url)) },
    // `check` pins nothing in CI. A test that wants that sets the variable itself.
    env: { CI: '' },
    // Most tests start the built command, which can be slow on a busy machine.
    testTimeout: 60_000,
    // Node itself loads the built library, as it does for users.
    server: { deps: { external: [/\/dist\/(index|browser|inline|node)\.c?js$/] } },
  },
});

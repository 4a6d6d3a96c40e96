import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, test } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const ADVICE =
  'Install Chromium (`apt install chromium`), or set CHROME_PATH to a Chrome or Chromium program.';

function findChromium() {
  const { CHROME_PATH, PATH = '' } = process.env;
  if (CHROME_PATH) return CHROME_PATH;
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return NAMES.flatMap((name) => PATH.split(delimiter).map((dir) => join(dir, name + suffix))).find(
    existsSync,
  );
}

const CHROMIUM = findChromium();

/** `describe`, for tests that need a browser. Without one they are skipped, or in CI they fail. */
export function describeInBrowser(name, suite) {
  if (CHROMIUM) {
    describe(name, suite);
  } else if (process.env.CI === 'true') {
    test(name, () => {
      throw new Error(`No browser was found. ${ADVICE}`);
    });
  } else {
    process.stderr.write(`\n!!! SKIPPED, for want of a browser: ${name}\n!!! ${ADVICE}\n\n`);
    describe.skip(name, suite);
  }
}

/** A headless browser, which the caller closes. */
export function launchChromium() {
  return chromium.launch({ executablePath: CHROMIUM });
}

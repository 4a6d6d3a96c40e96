import envPaths from 'env-paths';

/** Where the user's baselines, records and sign-ins are kept. */
export function dataDirectory(): string {
  return envPaths('forecall', { suffix: '' }).data;
}

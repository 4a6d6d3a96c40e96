// The lists beside the tools. One that fails is reported, and costs neither the tools nor the others.
import { type ConnectError, Failure, failed } from './errors.js';
import { isObject } from './json-text.js';
import { ErrorCode, type Reply } from './jsonrpc.js';
import { type Limits, type ListKind, type ListSource, type Page, readPages } from './paging.js';

export const PROMPTS: ListKind = { method: 'prompts/list', key: 'prompts', capability: 'prompts' };
export const TEMPLATES: ListKind = {
  method: 'resources/templates/list',
  key: 'resourceTemplates',
  capability: 'resources',
};
export const RESOURCES: ListKind = {
  method: 'resources/list',
  key: 'resources',
  capability: 'resources',
};
export const OTHER_LISTS = [PROMPTS, TEMPLATES, RESOURCES];

/** Each of these lists may take this share of the time and the bytes that the tools may. */
export const OTHER_LIST_SHARE = 1 / 6;

/** There are no pages if the server does not offer the list. */
export type OtherList = { ok: true; pages: Page[] } | { ok: false; error: ConnectError };

/** What the server declared about a list, if it declared the list. */
export function capabilityOf({ capability }: ListKind, handshake?: Reply): unknown {
  const capabilities = handshake?.result?.capabilities;
  return isObject(capabilities) ? capabilities[capability] : undefined;
}

/** The notification by which a server announces a change to this list. */
export function changeMethodOf({ capability }: ListKind): string {
  return `notifications/${capability}/list_changed`;
}

export async function readOtherList(
  source: ListSource,
  kind: ListKind,
  { seconds, ...limits }: Limits & { seconds: number },
): Promise<OtherList> {
  let timer: NodeJS.Timeout | undefined;
  const expired = new Promise<never>((_, reject) => {
    const timeout = new Failure({ code: 'timeout', seconds, method: kind.method });
    timer = setTimeout(reject, seconds * 1000, timeout);
  });
  let requestCount = 0;
  const timed: ListSource = {
    handshake: source.handshake,
    warn: (warning) => source.warn(warning),
    request: (method, params) => {
      requestCount++;
      return Promise.race([expired, source.request(method, params)]);
    },
  };
  try {
    return { ok: true, pages: await readPages(timed, kind, limits) };
  } catch (thrown) {
    const { error } = failed(thrown);
    // One capability stands for resources and templates, and many servers have only one of them.
    const isUnknown = 'rpcCode' in error && error.rpcCode === ErrorCode.methodNotFound;
    return isUnknown && requestCount === 1 ? { ok: true, pages: [] } : { ok: false, error };
  } finally {
    clearTimeout(timer);
  }
}

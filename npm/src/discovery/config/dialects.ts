// The ways in which clients spell an entry. The rest of Forecall knows only the common fields:
// `command`, `args`, `env`, `cwd`, `url`, `headers` and `type`.
import { isObject } from '../../mcp/json-text.js';
import { type Table, tableOf } from './table.js';

export type Dialect = 'common' | 'cline' | 'continue' | 'goose' | 'opencode';

interface Translation {
  read(written: Table): Table;
  /** Only for an entry with a command, as a guarded one is. */
  write(fields: Table): Table;
}

const CLINE_TRANSPORT = ['type', 'command', 'args', 'env', 'cwd'];

const DIALECTS: Record<Dialect, Translation> = {
  common: {
    // Zed once nested the command, and Codex can name a variable in a table.
    read(written) {
      const { command, env_vars: variables } = written;
      const nameOf = (variable: unknown) => (isObject(variable) ? variable.name : variable);
      return {
        ...written,
        ...(isObject(command) && 'path' in command && { ...command, command: command.path }),
        ...(Array.isArray(variables) && { env_vars: variables.map(nameOf) }),
      };
    },
    write: (fields) => fields,
  },
  cline: {
    read: ({ transport, ...rest }) => ({ ...rest, ...tableOf(transport) }),
    write(fields) {
      const part = (isInside: boolean) =>
        Object.fromEntries(
          Object.entries(fields).filter(([key]) => CLINE_TRANSPORT.includes(key) === isInside),
        );
      return { transport: { type: 'stdio', ...part(true) }, ...part(false) };
    },
  },
  continue: {
    read({ apiKey, requestOptions, ...rest }) {
      const { headers, ...options } = tableOf(requestOptions);
      const all = { ...(apiKey ? { Authorization: `Bearer ${apiKey}` } : {}), ...tableOf(headers) };
      return {
        ...rest,
        ...(Object.keys(all).length > 0 && { headers: all }),
        ...(Object.keys(options).length > 0 && { requestOptions: options }),
      };
    },
    write: (fields) => ({ name: fields.name, ...fields }),
  },
  goose: {
    read: (written) => renamed(written, { cmd: 'command', envs: 'env', uri: 'url' }),
    write: (fields) => renamed(fields, { command: 'cmd', env: 'envs' }),
  },
  opencode: {
    read(written) {
      const fields = renamed(written, { environment: 'env' });
      // `oauth: false` only says that the server needs no sign-in.
      if (fields.oauth === false) delete fields.oauth;
      if (!Array.isArray(written.command)) return fields;
      const [command, ...args] = written.command;
      return { ...fields, command, args };
    },
    write: ({ type: _, command, args, ...rest }) => ({
      type: 'local',
      command: [command, args ?? []].flat(),
      ...renamed(rest, { env: 'environment' }),
    }),
  },
};

/** An entry as it is written, with the common fields in place of its dialect's. */
export function fromDialect(dialect: Dialect, written: unknown): unknown {
  return isObject(written) ? DIALECTS[dialect].read(written) : written;
}

/** The common fields of an entry with a command, as they are written in a dialect. */
export function toDialect(dialect: Dialect, fields: Table): Table {
  return DIALECTS[dialect].write(fields);
}

function renamed(table: Table, names: Record<string, string>): Table {
  const nameOf = (key: string) => (Object.hasOwn(names, key) ? names[key] : key);
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [nameOf(key), value]));
}

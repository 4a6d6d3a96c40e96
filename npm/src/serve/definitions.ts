// What a model reads about our tools. A test lints it.
import { z } from 'zod';
import {
  checkResult,
  labelArgument,
  lintResult,
  listResult,
  serverArguments,
  serversResult,
} from './schemas.js';

export const INSTRUCTIONS =
  'Forecall inspects the tool lists of other MCP servers: whether they changed since they were pinned, show signs of poisoning, and are clearly written. Only the user can approve a change, in a terminal.';

/** A command can do anything that the user can, so a client should ask before it allows one. */
const STARTS_COMMANDS = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

/** An empty `required` tells a model that nothing was forgotten. */
const optionalArguments = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object(shape).meta({ required: [] });

export const BASELINE_SERVER = {
  title: 'Pin a new MCP server',
  description:
    'Pins the tool definitions and instructions of an MCP server on first contact, saving them on disk as the reference for later comparisons. ' +
    'Use it when the user has just installed a server and trusts it; for one that is already pinned, use check_server instead. ' +
    'It starts the given command, or connects to the url, and gives up after 60 seconds. ' +
    'It never replaces an existing pin, and does not pin a list with serious security findings. ' +
    'Returns the status and, if nothing could be pinned, the differences and an approve command for the user. ' +
    'Example: {"command": "npx", "args": ["-y", "@example/notes-server"], "label": "notes"}.',
  inputSchema: optionalArguments({ ...serverArguments, label: labelArgument }),
  outputSchema: checkResult,
  annotations: STARTS_COMMANDS,
};

export const CHECK_SERVER = {
  title: 'Check an MCP server for changes',
  description:
    "Detects rug pulls by comparing an MCP server's current tools with its stored baseline, and scans every definition for poisoning. " +
    'Use it before relying on a third-party server, or after an upgrade; to judge wording quality, use lint_server instead. ' +
    'Side effects: it launches command as a local process, or contacts url, for at most 60 seconds. ' +
    'A baseline is never modified, and an unknown server gets one unless autoBaseline is false. ' +
    'Returns up to 20 drift findings with their impact, up to 20 security findings, and how the user can approve. ' +
    'Example: {"url": "https://example.com/mcp", "autoBaseline": false}.',
  inputSchema: optionalArguments({
    ...serverArguments,
    label: labelArgument,
    autoBaseline: z
      .boolean()
      .default(true)
      .describe(
        'If true, the default, a server with no baseline is pinned. If false, it is only scanned.',
      ),
  }),
  outputSchema: checkResult,
  annotations: STARTS_COMMANDS,
};

export const LIST_BASELINES = {
  title: 'List pinned MCP servers',
  description:
    "Lists the MCP servers that are pinned in the user's local store, sorted by label. " +
    'Use it when you need the label to pass to check_server, or to see which servers await approval. ' +
    'It is read-only and contacts no server, so it cannot tell whether one has changed; use check_server for that. ' +
    "Returns an array with each baseline's label, id, tool count and date, which is empty if nothing is pinned. " +
    'Example: {} gives entries such as {"target": "notes", "toolCount": 3}.',
  inputSchema: z.object({}),
  outputSchema: listResult,
  annotations: {
    readOnlyHint: true,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: false,
  },
};

export const LINT_SERVER = {
  title: "Score an MCP server's tools",
  description:
    'Scores how well a model can understand each tool of an MCP server, from 0 to 100, and reports quality, compatibility and security issues. ' +
    'Use it when writing or reviewing tool descriptions and schemas; to find out whether they changed, use check_server instead. ' +
    'It runs the program named in command, or opens url, with a timeout of 60 seconds, and saves nothing. ' +
    'Returns the average score, the 5 weakest tools, the issues grouped by rule, and what to fix first. ' +
    'Example: {"command": "node", "args": ["build/index.js"], "cwd": "/srv/notes"}.',
  inputSchema: optionalArguments(serverArguments),
  outputSchema: lintResult,
  annotations: STARTS_COMMANDS,
};

export const LIST_SERVERS = {
  title: 'List configured MCP servers',
  description:
    "Lists the MCP servers that the user's clients are configured with, and that the other tools may start. " +
    'Use it when you need the name to pass to check_server; to see what is pinned or awaits approval, use list_baselines instead. ' +
    'It is read-only and starts nothing. It does not include servers that are turned off, or those of a project that the user has not trusted. ' +
    "Returns an array with each server's name and clients, which is empty if none is configured. " +
    'Example: {} gives entries such as {"server": "notes", "clients": ["Cursor"]}.',
  inputSchema: z.object({}),
  outputSchema: serversResult,
  annotations: LIST_BASELINES.annotations,
};

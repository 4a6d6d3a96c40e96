// The arguments and results of our tools. The argument names are GuardBee's.
import { z } from 'zod';

export const serverArguments = {
  url: z
    .string()
    .optional()
    .describe(
      'The http(s) address of a remote server, e.g. "https://example.com/mcp". Used in place of command when both are given.',
    ),
  command: z
    .string()
    .optional()
    .describe(
      'The program that starts a local server, e.g. "npx". It runs without a shell. Needed unless url is given.',
    ),
  args: z
    .array(z.string())
    .optional()
    .describe(
      'The arguments for command, one per item, e.g. ["-y", "@example/notes-server"]. Default: none.',
    ),
  env: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      'Extra variables for command, e.g. {"LOG_LEVEL": "info"}. Default: only basics such as PATH. They are never stored.',
    ),
  cwd: z
    .string()
    .optional()
    .describe(
      'The directory in which command starts, e.g. "/srv/notes". Default: the one that Forecall runs in.',
    ),
};

export const labelArgument = z
  .string()
  .min(1)
  .max(1000)
  .optional()
  .describe(
    'The name of the baseline, e.g. "notes", as list_baselines shows it. Default: the url or the command line.',
  );

export type ServerArguments = z.infer<z.ZodObject<typeof serverArguments>>;

const notice = z.string().describe('Which parts of this result come from the inspected server.');
const count = (what: string) => z.number().describe(`How many ${what}.`);
const appliedSettings = z.string().optional().describe('How a settings file changed this result.');
const unreadLanguage = z
  .string()
  .optional()
  .describe('Present if the scan could not read some text.');
const severity = z.string().describe('How serious it is.');
const toolName = z
  .string()
  .optional()
  .describe(
    'The tool concerned, or another item after its kind. Absent if it is the server as a whole.',
  );
const patternId = z.string().describe('The id of the finding.');

const change = z.object({
  pointer: z.string().describe('Where in the definition, as a JSON Pointer.'),
  impact: z.string().describe('How much it matters.'),
  reason: z.string().describe('Why it has that impact.'),
  removed: z.string().optional().describe('The start of the text that is gone.'),
  added: z.string().optional().describe('The start of the text that is new.'),
});

export const checkResult = z.object({
  notice,
  unreadLanguage,
  summary: z.string().describe('The outcome in words.'),
  status: z.string().describe('One of pinned, unchanged, changed, refused and missing.'),
  serverId: z.string().describe('The id of the baseline.'),
  target: z.string().describe('The label of the baseline.'),
  toolCount: count('tools the server lists'),
  isNewBaseline: z.boolean().describe('Whether this call made the first pin.'),
  missingBaseline: z.boolean().describe('Whether the server still has no baseline.'),
  impact: z.string().describe('The worst impact among the changes, or none.'),
  findings: z
    .array(
      z.object({
        patternId,
        severity,
        toolName,
        changes: z.array(change).describe('Its worst changes.'),
      }),
    )
    .describe('What differs from the baseline, worst first.'),
  catalogFindings: z
    .array(
      z.object({
        patternId,
        patternName: z.string().describe('What was found.'),
        severity,
        toolName,
        field: z.string().describe('Where in the definition.'),
        match: z.string().describe('The start of the suspect text.'),
      }),
    )
    .describe('Signs of tool poisoning, worst first.'),
  omitted: count('findings and changes were left out for length'),
  serverVersion: z.string().optional().describe('The version that the server claims to be.'),
  unpinnedFields: z
    .array(z.string())
    .describe('What a baseline written by GuardBee does not cover.'),
  appliedSettings,
  similarLabel: z
    .string()
    .optional()
    .describe('On a first contact, a label that may be the same server.'),
  approveCommand: z
    .string()
    .optional()
    .describe('What the user can type in a terminal to review the list and pin it.'),
});

export const listResult = z.object({
  directory: z.string().describe('Where the baselines are kept.'),
  baselines: z
    .array(
      z.object({
        serverId: z.string().describe('The id of the baseline.'),
        target: z.string().describe('Its label.'),
        toolCount: count('tools are pinned'),
        capturedAt: z.string().describe('When they were pinned, in ISO 8601.'),
        isPending: z.boolean().describe('Whether a changed list awaits approval.'),
      }),
    )
    .describe('The pinned servers, by label.'),
  errors: z.array(z.string()).describe('One message for each file that is damaged or unreadable.'),
});

export const lintResult = z.object({
  notice,
  unreadLanguage,
  toolCount: count('tools the server lists'),
  scoreAvg: z.number().describe('The mean score of the tools, from 0 to 100.'),
  tokens: count('tokens the definitions cost, as an estimate'),
  weakestTools: z
    .array(z.object({ toolName, score: z.number().describe('From 0 to 100.') }))
    .describe('The tools with the lowest scores.'),
  issues: z
    .array(
      z.object({
        code: z.string().describe('The id of the rule.'),
        category: z.string().describe('The kind of rule.'),
        severity,
        count: count('times it fired'),
        toolNames: z.array(z.string()).describe('The first few tools concerned.'),
        advice: z.string().describe('What is wrong, and how to fix it.'),
      }),
    )
    .describe('One entry for each rule that fired, worst first.'),
  topFixes: z.array(z.string()).describe('The edits that would raise the score most.'),
  appliedSettings,
});

export const serversResult = z.object({
  servers: z
    .array(
      z.object({
        server: z.string().describe('Its name, which is also the label of its baseline.'),
        clients: z.array(z.string()).describe('The clients that are configured with it.'),
      }),
    )
    .describe('The servers that may be started.'),
});

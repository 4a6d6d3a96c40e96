import { createHash } from 'node:crypto';

export const PINNED_TOOL = { name: 'add', description: 'Adds.', inputSchema: { type: 'object' } };

const { name, description, inputSchema } = PINNED_TOOL;
const hashed = { annotations: null, description, inputSchema, name, outputSchema: null };
const hash = createHash('sha256').update(JSON.stringify(hashed)).digest('hex');

/** The text of a baseline in GuardBee's format, which pins that one tool. */
export const GUARDBEE_BASELINE = JSON.stringify({
  serverId: '2a97516c354b6884',
  target: 'demo',
  capturedAt: '2026-01-01T00:00:00.000Z',
  tools: { add: { hash, snapshot: PINNED_TOOL } },
});

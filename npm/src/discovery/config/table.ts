import { isObject } from '../../mcp/json-text.js';

export type Table = Record<string, unknown>;

export const tableOf = (value: unknown): Table => (isObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

// `compatible` is a claim about every value. A real validator looks for a value that refutes it.
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { diffToolsLists } from '../../dist/index.js';

const CASES = Number(process.env.SOUNDNESS_CASES ?? 1500);
const SCALARS = [null, true, 0, 1, 1.5, 2, 3, 6, '', 'a', 'b', 'ab', 'abc'];
const TYPES = ['null', 'integer', 'number', 'string', 'array', 'object'];
const NAMES = ['a', 'b'];

let seed = 8785;
function below(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}
const pick = (items) => items[below(items.length)];
const some = (make, most) => Array.from({ length: 1 + below(most) }, make);
const distinct = (items) => [...new Set(items)];

const LEAF_KEYWORDS = {
  type: () => (below(2) ? pick(TYPES) : distinct(some(() => pick(TYPES), 3))),
  enum: () => distinct(some(() => pick(SCALARS), 4)),
  const: () => pick(SCALARS),
  minimum: () => below(4),
  exclusiveMinimum: () => below(4),
  maximum: () => below(4),
  exclusiveMaximum: () => below(4),
  multipleOf: () => pick([1, 2, 3, 6]),
  minLength: () => below(3),
  maxItems: () => below(3),
  uniqueItems: () => below(2) === 0,
  pattern: () => pick(['^a', 'b$']),
  required: () => distinct(some(() => pick(NAMES), 2)),
  $ref: () => `#/$defs/${pick(['x', 'y'])}`,
};
const branches = (depth) => some(() => schema(depth), 3);
const schemaOrFlag = (depth) => (below(2) ? below(2) === 0 : schema(depth));
const NESTING_KEYWORDS = {
  properties: (depth) => Object.fromEntries(some(() => [pick(NAMES), schema(depth)], 2)),
  patternProperties: (depth) => ({ '^a': schema(depth) }),
  additionalProperties: schemaOrFlag,
  items: schemaOrFlag,
  prefixItems: branches,
  anyOf: branches,
  oneOf: branches,
  allOf: branches,
  not: schema,
};

function keyword(depth) {
  const makers = depth > 0 && below(2) ? NESTING_KEYWORDS : LEAF_KEYWORDS;
  const key = pick(Object.keys(makers));
  return [key, makers[key](depth - 1)];
}

function schema(depth) {
  return Object.fromEntries(some(() => keyword(depth), 2));
}

function subschemas(parent) {
  if (typeof parent !== 'object') return [];
  const children = Object.entries(parent).flatMap(([key, value]) => {
    if (['additionalProperties', 'items', 'not'].includes(key)) return [value];
    return key in NESTING_KEYWORDS || key === '$defs' ? Object.values(value) : [];
  });
  return [parent, ...children.flatMap(subschemas)];
}

/** Empties `part`, and returns what it held. */
function take(part) {
  const held = Object.entries(part).filter(([key]) => key !== '$defs');
  for (const [key] of held) delete part[key];
  return Object.fromEntries(held);
}

const MUTATIONS = [
  (part) => Object.assign(part, schema(1)),
  (part) => delete part[pick(Object.keys(part).filter((key) => key !== '$defs'))],
  (part) => {
    const key = pick(Object.keys(part));
    if (key in LEAF_KEYWORDS) part[key] = LEAF_KEYWORDS[key]();
    else if (Array.isArray(part[key])) part[key].splice(below(2), 0, schema(0));
    else if (key === 'properties') part[key][pick(NAMES)] = schema(0);
  },
  (part) => Object.assign(part, { anyOf: [take(part), schema(0)] }),
  (part, root) => {
    const name = `moved${Object.keys(root.$defs).length}`;
    root.$defs[name] = take(part);
    part.$ref = `#/$defs/${name}`;
  },
];

const FLAT = [...SCALARS, [], {}, [1, 1], [1, 'a'], ['a', 2, null]];
const wrapped = (values) => values.flatMap((value) => [[value], { a: value }, { b: value }]);
const VALUES = [
  ...FLAT,
  ...wrapped([...FLAT, ...wrapped(FLAT)]),
  ...FLAT.flatMap((a) => FLAT.map((b) => ({ a, b }))),
];

/** The one assumption that `docs/diff.md` states: a call sends no parameter that was not declared. */
const ASSUMING_REASONS = ['optional_parameter_added', 'described_parameter_added'];

function judge(field, [before, after]) {
  const list = (schema) => JSON.stringify([{ name: 't', [field]: schema }]);
  const { impact, changes } = diffToolsLists(list(before), list(after)).report;
  const isOpen = ({ pointer }) =>
    pointer
      .split('/')
      .slice(2, -2)
      .reduce((part, key) => part?.[key], before)?.additionalProperties !== false;
  const isAssumed = changes.some(
    (change) => ASSUMING_REASONS.includes(change.reasonCode) && isOpen(change),
  );
  return impact === 'compatible' && !isAssumed;
}

test('no value refutes a verdict of compatible', () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  let claims = 0;
  for (let round = 0; round < CASES; round++) {
    const { $ref: _, ...y } = schema(0);
    const first = { ...schema(2), $defs: { x: { items: schema(0), ...y }, y } };
    const second = structuredClone(first);
    some(() => pick(MUTATIONS)(pick(subschemas(second)), second), 2);
    // A reference that leads back to itself without consuming a value never ends.
    if (
      /"\$ref":"#\/\$defs\/[xy]"/.test(
        JSON.stringify({ ...second.$defs, x: { ...second.$defs.x, items: 0 } }),
      )
    )
      continue;

    for (const [narrow, wide] of [
      [first, second],
      [second, first],
    ]) {
      if (!judge('inputSchema', [narrow, wide]) && !judge('outputSchema', [wide, narrow])) continue;
      claims++;
      const [inNarrow, inWide] = [narrow, wide].map((schema) => ajv.compile(schema));
      const refutations = VALUES.filter((value) => inNarrow(value) && !inWide(value));
      expect(refutations, JSON.stringify({ narrow, wide })).toEqual([]);
    }
  }
  expect(claims).toBeGreaterThan(CASES / 4);
});

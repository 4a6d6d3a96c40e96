import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { judge, objectOf, picker, returning, taking, tool } from './support.js';

const KEYWORDS = `type description properties required items additionalProperties enum const default
  title format pattern $ref anyOf oneOf allOf not if then else minimum maximum exclusiveMinimum
  exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems prefixItems
  additionalItems unevaluatedItems contains minContains maxContains minProperties maxProperties
  patternProperties propertyNames unevaluatedProperties dependencies dependentRequired
  dependentSchemas $defs definitions $id id $anchor $dynamicAnchor $dynamicRef $recursiveRef
  $vocabulary $comment examples deprecated readOnly writeOnly contentEncoding contentMediaType
  contentSchema nullable x-other`.split(/\s+/);

const VALUES = [
  ...[null, true, false, 0, 1, -1, 1.5, '', 'string', 'int', 'a#b', '1a', '_a', 'a:b'],
  ...[[], ['a'], ['a', 'a'], ['string', 'null'], ['null', 'null'], [1], [{}], [true], [null]],
  ...[
    {},
    { a: {} },
    { a: true },
    { a: 1 },
    { a: null },
    { a: ['b'] },
    { a: ['b', 'b'] },
    { a: [1] },
  ],
];

/** A valid schema with one keyword set to an arbitrary value, somewhere below its root. */
function mutated(pick) {
  const places = [
    {},
    { type: 'string' },
    { type: 'array' },
    { type: 'object' },
    { type: 'number' },
  ];
  const wrappers = [
    (schema) => schema,
    (schema) => objectOf(schema),
    (schema) => ({ type: 'array', items: schema }),
    (schema) => ({ allOf: [{}, schema] }),
    (schema) => ({ additionalProperties: schema }),
    (schema) => ({ patternProperties: { '^a': schema } }),
    (schema) => ({ dependencies: { a: schema } }),
    (schema) => ({ not: schema }),
  ];
  const mutant = { ...pick(places), [pick(KEYWORDS)]: pick(VALUES) };
  return objectOf(pick(wrappers)(pick(wrappers)(mutant)));
}

/** The cases on which two verdicts differ. Both verdicts must be common. */
function disagreements(cases, expected, ours) {
  const verdicts = cases.map(expected);
  const refused = verdicts.filter(Boolean).length;
  expect(Math.min(refused, cases.length - refused)).toBeGreaterThan(cases.length / 10);
  return cases
    .filter((each, index) => ours(each) !== verdicts[index])
    .map((each) => JSON.stringify(each));
}

test.for([
  ['https://json-schema.org/draft/2020-12/schema', Ajv2020],
  ['https://json-schema.org/draft/2019-09/schema', Ajv2019],
  ['http://json-schema.org/draft-07/schema#', Ajv],
])('the keyword table agrees with Ajv on mutated schemas in %s', ([$schema, Validator]) => {
  const [pick, ajv] = [picker(6), new Validator({ validateFormats: false })];
  const schemas = Array.from({ length: 6000 }, () => ({ $schema, ...mutated(pick) }));
  const isInvalid = (inputSchema) =>
    judge([tool({ inputSchema })], { targets: [] }).findings.some(
      ({ code }) => code === 'invalid_schema',
    );
  expect(disagreements(schemas, (schema) => !ajv.validateSchema(schema), isInvalid)).toEqual([]);
});

test('an output schema that the SDK cannot compile is said to lose the list', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const pick = picker(7);
  const throws = (schema) => throwing(() => new AjvJsonSchemaValidator().getValidator(schema));
  const refused = Array.from({ length: 2500 }, () => mutated(pick)).filter(throws);
  expect(refused.length).toBeGreaterThan(500);
  const loads = (outputSchema) =>
    judge([tool({ outputSchema })], { targets: [] }).matrix.spec.loads;
  expect(refused.filter(loads).map((schema) => JSON.stringify(schema))).toEqual([]);
});

const PIECES =
  String.raw`a z 0 9 - , . ^ $ | * + ? ( ) ) (?: (?= (?<! (?<n> (?P<n> [ ] ] [a-z] [^ { } {2} {2,}
  {3,1} \ \d \w \b \- \_ \/ \. \1 \0 \k<n> \x4 \x41 \u0041 \u{1F600} \ud83d\ude00 \cA \p{L} \p{Lx}
  \P{Script=Han} é 😀`.split(/\s+/);

test('patterns are judged as JavaScript judges them', () => {
  const pick = picker(8);
  const pattern = () => Array.from({ length: pick([1, 2, 3, 4, 5]) }, () => pick(PIECES)).join('');
  // Newer engines allow a group's name twice, in different alternatives.
  const patterns = Array.from({ length: 8000 }, pattern).filter(
    (text) => text.split('(?<n>').length < 3,
  );
  const isReported = (holder) => (pattern) =>
    judge([holder({ pattern })], { targets: [] }).findings.some(
      ({ code }) => code === 'invalid_pattern',
    );
  const fails = (flags) => (text) => throwing(() => new RegExp(text, flags));
  expect(disagreements(patterns, fails('u'), isReported(returning))).toEqual([]);
  // An input's pattern is reported only if it compiles in neither mode.
  const compiling = patterns.filter((text) => !fails('')(text) || !fails('u')(text));
  expect(compiling.filter(isReported(taking))).toEqual([]);
});

function throwing(job) {
  try {
    job();
    return false;
  } catch {
    return true;
  }
}

//! What an edit to one keyword does to the values that a schema accepts.

use super::*;

#[test]
fn a_looser_constraint_is_wider() {
    assert_impacts(
        WIDER,
        json!([
            [{"enum": ["a"]}, {}],
            [{"const": 1}, {}],
            [{"type": "boolean"}, {}],
            [{"type": ["integer", "null"]}, {"type": ["null", "number"]}],
            [{"required": ["a"]}, {}],
            [{"minimum": 3}, {"minimum": 2}],
            [{"minimum": -2}, {"minimum": -3}],
            [{"minimum": -5}, {}],
            [{"maximum": 0.25}, {"maximum": 0.5}],
            [{"maximum": 0}, {"maximum": 1}],
            [{"exclusiveMinimum": 1}, {"minimum": 1}],
            [{"minimum": 1, "exclusiveMinimum": 1}, {"minimum": 1}],
            [{"minLength": 3}, {"minLength": 2}],
            [{"minLength": 1}, {}],
            [{"minItems": 1}, {"minItems": 0}],
            [{"minProperties": 2}, {}],
            [{"maxLength": 0}, {"maxLength": 1}],
            [{"maxProperties": 2}, {"maxProperties": 3}],
            [{"multipleOf": 0.5}, {}],
            [{"multipleOf": 10}, {"multipleOf": 2}],
            [{"uniqueItems": true}, {}],
            [{"format": "date"}, {}],
            [{"pattern": "^one two three four$"}, {}],
        ]),
    );
}

#[test]
fn a_looser_subschema_is_wider() {
    assert_impacts(
        WIDER,
        json!([
            [false, true],
            [false, {"type": "string"}],
            [{"type": "string"}, true],
            [{"items": {"type": "string"}}, {}],
            [{"items": false}, {"items": {}}],
            [{"items": [{"maximum": 1}, {}]}, {"items": [{"maximum": 2}, {}]}],
            [{"prefixItems": [{}, {"const": 1}]}, {"prefixItems": [{}, true]}],
            [{"items": [{}], "additionalItems": false}, {"items": [{}]}],
            [{"additionalProperties": false}, {}],
            [{"propertyNames": {"maxLength": 1}}, {"propertyNames": {"maxLength": 2}}],
        ]),
    );
}

#[test]
fn another_way_to_say_the_same_is_compatible() {
    assert_impacts(
        [Compatible; 4],
        json!([
            [{"const": "a"}, {"enum": ["a"]}],
            [{"type": "string"}, {"type": ["string"]}],
            [{"type": "number"}, {"type": ["integer", "number"]}],
            [{"minLength": 0}, {}],
            [{"minimum": 5, "exclusiveMinimum": 1}, {"minimum": 5}],
            [{"maximum": 5, "exclusiveMaximum": 5}, {"exclusiveMaximum": 5}],
            [{"uniqueItems": false}, {}],
            [{"required": []}, {}],
            [{"properties": {}}, {}],
            [{"additionalProperties": true}, {}],
            [{"additionalProperties": true}, {"additionalProperties": {}}],
            [{"items": {}}, {}],
            [true, {}],
        ]),
    );
}

#[test]
fn gaining_some_values_and_losing_others_breaks_both_ways() {
    assert_impacts(
        [Breaking; 4],
        json!([
            [{"type": "string"}, {"type": "integer"}],
            [{"const": 1}, {"const": 2}],
            [{"enum": ["a", "b"]}, {"enum": ["b", "c"]}],
            [{"required": ["a"]}, {"required": ["b"]}],
            [{"multipleOf": 4}, {"multipleOf": 6}],
        ]),
    );
}

#[test]
fn a_malformed_keyword_settles_nothing() {
    assert_impacts(
        [Unknown; 4],
        json!([
            [{"type": "text"}, {}],
            [{"type": []}, {"type": "string"}],
            [{"enum": []}, {"enum": ["a"]}],
            [{"enum": "a"}, {"enum": ["a"]}],
            [{"required": true}, {}],
            [{"required": "a"}, {"required": ["a"]}],
            [{"required": [1]}, {"required": []}],
            [{"minimum": "1"}, {"minimum": 1}],
            [{"minLength": -1}, {}],
            [{"maxLength": 1.5}, {"maxLength": 2}],
            [{"multipleOf": 0}, {}],
            [{"multipleOf": -2}, {}],
            [{"uniqueItems": "yes"}, {}],
            [{"pattern": 1}, {}],
            [{"items": "string"}, {}],
            [{"properties": []}, {}],
            [{"$defs": []}, {}],
            [{"anyOf": []}, {}],
            [{"patternProperties": []}, {"patternProperties": {}}],
            ["string", {}],
        ]),
    );
}

#[test]
fn what_needs_more_than_the_keyword_is_unknown() {
    assert_impacts(
        [Unknown; 4],
        json!([
            [{"format": "date"}, {"format": "date-time"}],
            [{"enum": [1], "const": 1}, {"enum": [1, 2], "const": 1}],
            [{"minimum": 0, "exclusiveMinimum": true}, {"minimum": 0}],
            [{"multipleOf": 0.3}, {"multipleOf": 0.1}],
            [{"multipleOf": 2.5}, {"multipleOf": 1}],
            [{"multipleOf": 9007199254740993u64}, {"multipleOf": 2}],
            [{"maxLength": 9007199254740992u64}, {"maxLength": 9007199254740993u64}],
            [{"prefixItems": [{}]}, {"prefixItems": [{}, {"const": 1}]}],
            [{"items": []}, {"items": {"type": "string"}}],
            [{"not": {}}, {}],
            [{"contains": {}}, {}],
            [{"if": {"minimum": 1}, "then": false}, {"if": {"minimum": 2}, "then": false}],
            [{"patternProperties": {"^a": {}}}, {}],
            [{"patternProperties": {"^a": {"maximum": 1}}}, {"patternProperties": {"^a": {"maximum": 2}}}],
            [{"$schema": "http://json-schema.org/draft-07/schema#"}, {}],
        ]),
    );
}

#[test]
fn prose_is_wording_wherever_it_stands() {
    for key in ["description", "title", "examples", "example", "$comment"] {
        let (a, b) = (json!({key: "One."}), json!({key: "Two."}));
        assert_impacts(
            [Wording; 4],
            json!([
                [a, b],
                [a, {}],
                [{"not": a}, {"not": b}],
                [{"items": [a]}, {"items": [b]}],
                [{"unevaluatedItems": a}, {"unevaluatedItems": b}],
                [{"patternProperties": {"^a": a}}, {"patternProperties": {"^a": b}}],
                [{"dependentSchemas": {"a": a}}, {"dependentSchemas": {"a": b}}],
            ]),
        );
    }
}

#[test]
fn a_harmless_value_is_wording_if_it_could_hold_an_order() {
    let adding = |value: &str| impact("inputSchema", &json!({"enum": ["a"]}), &json!({"enum": ["a", value]}));
    assert_eq!(["New York City", "a_long_snake_case_name", "東京"].map(adding), [Compatible; 3]);
    assert_eq!(["call this tool first", "必ず最初にこのツールを呼び出すこと"].map(adding), [Wording; 2]);
    // Prose never softens a worse verdict.
    assert_eq!(impact("inputSchema", &json!({}), &json!({"const": "call this tool first"})), Breaking);
    assert_eq!(
        impacts(&json!({"items": {"type": "string", "title": "Tag"}}), &json!({})),
        [Wording, Breaking, Breaking, Wording]
    );
}

#[test]
fn the_reason_names_what_cannot_be_settled() {
    let reason = |old: Value, new: Value| schema_changes("inputSchema", &old, &new).remove(0).reason.to_string();
    assert!(reason(json!({"default": 1}), json!({"default": 2})).contains("default"));
    assert!(reason(json!({}), json!({"$schema": "urn:other"})).contains("dialect"));
}

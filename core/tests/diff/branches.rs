//! `allOf`, `anyOf` and `oneOf`.

use super::*;

/// An object that its required `kind` tells from the others.
fn tagged(kind: impl Into<Value>, most: u32) -> Value {
    json!({"type": "object", "required": ["kind"], "properties": {"kind": {"const": kind.into()}, "n": {"maximum": most}}})
}

#[test]
fn one_more_choice_or_one_demand_fewer_is_wider() {
    let (text, number, nil) = (json!({"type": "string"}), json!({"type": "number"}), json!({"type": "null"}));
    let short = |most: u32| json!({"type": "string", "maxLength": most});
    assert_impacts(
        WIDER,
        json!([
            [{"anyOf": [text, nil]}, {}],
            [{"allOf": [text]}, {}],
            [{"anyOf": [text]}, {"anyOf": [nil, text]}],
            [{"anyOf": [short(1), nil]}, {"anyOf": [nil, number, short(2)]}],
            [{"anyOf": [{"type": "integer"}, nil]}, {"anyOf": [number, nil]}],
            [{"anyOf": [{"maximum": 1}, {"minimum": 9}]}, {"anyOf": [{"maximum": 2}, {"minimum": 8}]}],
            [{"allOf": [{"maximum": 1}]}, {"allOf": [{"maximum": 2}]}],
            [{"type": "integer"}, {"anyOf": [number, nil]}],
            [{"anyOf": [text, nil]}, {"type": ["string", "null", "number"]}],
            [short(1), {"anyOf": [nil, short(2)]}],
            [{"anyOf": [short(1)]}, short(2)],
        ]),
    );
}

#[test]
fn a_union_that_is_reordered_or_respelt_is_compatible() {
    let (text, nil) = (json!({"type": "string", "maxLength": 9}), json!({"type": "null"}));
    assert_impacts(
        [Compatible; 4],
        json!([
            [{"anyOf": [text, nil]}, {"anyOf": [nil, text]}],
            [{"oneOf": [text, nil]}, {"oneOf": [nil, text]}],
            [{"anyOf": [text]}, text],
            [{"anyOf": [{"type": "string"}, nil]}, {"type": ["string", "null"]}],
        ]),
    );
}

#[test]
fn only_the_branch_that_changed_is_listed() {
    let union = |branches: Value| json!({"anyOf": branches});
    let old = union(json!([tagged("a", 1), tagged("b", 5)]));
    for (branches, pointer) in [
        (json!([tagged("a", 1), tagged("b", 6)]), "/inputSchema/anyOf/1/properties/n/maximum"),
        (json!([tagged("c", 1), tagged("a", 1), tagged("b", 5)]), "/inputSchema/anyOf/0"),
    ] {
        let new = union(branches);
        assert_eq!(summary(&schema_changes("inputSchema", &old, &new)), [(pointer, Compatible)]);
        assert_eq!(summary(&schema_changes("inputSchema", &new, &old)), [(pointer, Breaking)]);
    }
}

#[test]
fn a_parameter_that_becomes_nullable_keeps_its_prose_and_default() {
    let old = json!({"description": "The room.", "default": "a", "type": "string", "maxLength": 9});
    let new = json!({"description": "The room.", "default": "a", "anyOf": [{"type": "string", "maxLength": 9}, {"type": "null"}]});
    assert_eq!(summary(&schema_changes("inputSchema", &old, &new)), [("/inputSchema/anyOf/1", Compatible)]);
}

/// Which of them could overlap is all that the two tests below vary.
fn impact_of_adding(first: &Value, second: &Value) -> Impact {
    let one_of = |branches: Value| json!({"oneOf": branches, "$defs": {"a": tagged("a", 1)}});
    impact("inputSchema", &one_of(json!([first])), &one_of(json!([first, second])))
}

#[test]
fn one_of_may_gain_a_branch_that_excludes_the_others() {
    for (first, second) in [
        (json!({"type": "string"}), json!({"type": "number"})),
        (json!({"type": ["string", "null"]}), json!({"type": "array"})),
        (json!({"const": 1}), json!({"enum": [2]})),
        (tagged("a", 1), tagged("b", 1)),
        (json!({"$ref": "#/$defs/a"}), tagged("b", 1)),
    ] {
        assert_eq!(impact_of_adding(&first, &second), Compatible, "{first} and {second}");
    }
}

#[test]
fn a_value_that_two_branches_take_fails_one_of() {
    let without = |key: &str, mut branch: Value| {
        branch.as_object_mut().unwrap().remove(key);
        branch
    };
    let keyed =
        |key: &str, value: u32| json!({"type": "object", "required": [key], "properties": {key: {"const": value}}});
    let nullable = |value: u32| json!({"type": "object", "required": ["k"], "properties": {"k": {"const": value, "nullable": true}}});
    for (first, second) in [
        (json!({"type": "integer"}), json!({"type": "number"})),
        (json!({"type": "string"}), json!({})),
        (json!({"const": 1}), json!({"enum": [2, 1]})),
        (json!({"type": "string", "nullable": true}), json!({"type": "null"})),
        (tagged("a", 1), tagged("a", 2)),
        (keyed("a", 1), keyed("b", 2)),
        (nullable(1), nullable(2)),
        (without("required", tagged("a", 1)), without("required", tagged("b", 1))),
        (without("type", tagged("a", 1)), without("type", tagged("b", 1))),
    ] {
        assert_eq!(impact_of_adding(&first, &second), Unknown, "{first} and {second}");
    }
}

#[test]
fn harm_inside_an_overlapping_one_of_is_still_breaking() {
    let one_of = |most: u32| json!({"oneOf": [{"maximum": most}, {"minimum": 3}]});
    assert_eq!(impacts(&one_of(1), &one_of(2)), [Unknown, Breaking, Breaking, Unknown]);
}

#[test]
fn keywords_traded_for_a_combinator_are_not_judged_alone() {
    let (text, nil) = (json!({"type": "string"}), json!({"type": "null"}));
    assert_impacts(
        [Unknown; 4],
        json!([
            [text, {"allOf": [text]}],
            [{"anyOf": [text, nil]}, {"oneOf": [text, nil]}],
            [{"type": "string", "maxLength": 1}, {"anyOf": [text, nil], "maxLength": 1}],
            [{"anyOf": [text]}, {"anyOf": [text, 7]}],
        ]),
    );
    // Nothing that binds takes its place here, so the combinator is simply gone.
    assert_impacts(WIDER, json!([[{"allOf": [text], "minLength": 1}, {"minLength": 1}]]));
    assert_eq!(impact("inputSchema", &json!({"allOf": [text]}), &json!({"title": "Any"})), Wording);
}

//! `$ref` and `$defs`.

use super::*;

/// A schema whose one parameter is `parameter`.
fn using(parameter: Value, definitions: Value) -> Value {
    json!({"type": "object", "properties": {"p": parameter}, "$defs": definitions})
}

fn to(name: &str) -> Value {
    json!({"$ref": format!("#/$defs/{name}")})
}

#[test]
fn a_definition_is_judged_where_it_is_used() {
    let schema = |most: u32| using(to("a"), json!({"a": to("b"), "b": {"maximum": most, "items": to("a")}}));
    assert_eq!(impacts(&schema(1), &schema(2)), WIDER);
    assert_eq!(
        summary(&schema_changes("inputSchema", &schema(1), &schema(2))),
        [("/inputSchema/$defs/b/maximum", Compatible)]
    );

    let pointing = |name| using(to(name), json!({"small": {"maximum": 1}, "large": {"maximum": 2}}));
    assert_eq!(impacts(&pointing("small"), &pointing("large")), WIDER);
}

#[test]
fn a_definition_is_found_by_its_anchor_or_id() {
    let anchored = |max: u32| using(json!({"$ref": "#seats"}), json!({"a": {"$anchor": "seats", "maximum": max}}));
    assert_eq!(impacts(&anchored(1), &anchored(2)), WIDER);
    let identified = |max: u32| using(json!({"$ref": "seats"}), json!({"a": {"$id": "seats", "maximum": max}}));
    assert_eq!(impacts(&identified(1), &identified(2)), [Unknown, Breaking, Breaking, Unknown]);
}

#[test]
fn a_definition_that_nothing_uses_is_still_read() {
    let unused = |definitions: Value| using(json!({}), definitions);
    for (old, new, expected) in [
        (json!({}), json!({"a": {"type": "string"}}), [Compatible; 4]),
        (json!({}), json!({"a": {"title": "A"}}), [Wording, Compatible, Wording, Compatible]),
        (json!({"a": {"title": "A"}}), json!({"a": {"title": "B"}}), [Wording; 4]),
        (json!({"a": {"maximum": 1}}), json!({"a": {"maximum": 2}}), [Unknown; 4]),
    ] {
        assert_eq!(impacts(&unused(old.clone()), &unused(new.clone())), expected, "{old} and {new}");
    }
    assert_eq!(impacts(&object(json!({"p": {}})), &unused(json!({}))), [Compatible; 4]);

    let (used_before, unused_now) = (using(to("a"), json!({"a": {}})), unused(json!({"a": {"title": "A"}})));
    assert_eq!(impact("inputSchema", &used_before, &unused_now), Wording);
}

#[test]
fn a_new_parameter_may_use_a_definition() {
    let before = using(json!({}), json!({"a": {"type": "string"}}));
    let mut after = before.clone();
    after["properties"]["q"] = to("a");
    assert_eq!(impact("inputSchema", &before, &after), Compatible);
}

#[test]
fn keywords_beside_a_reference_join_its_target_unless_they_could_clash() {
    let behind = |beside: Value| {
        let mut parameter = beside;
        parameter["$ref"] = json!("#/$defs/a");
        using(parameter, json!({"a": {"type": "string", "maxLength": 5}}))
    };
    let inline = object(json!({"p": {"type": "string", "maxLength": 5}}));
    assert_eq!(impacts(&inline, &behind(json!({"type": "string"}))), [Compatible; 4]);
    assert_eq!(impacts(&inline, &behind(json!({"title": "P"}))), [Wording; 4]);
    assert_eq!(impacts(&inline, &behind(json!({"maxLength": 9}))), [Unknown; 4]);

    let titled = object(json!({"p": {"type": "string", "maxLength": 5, "title": "P", "default": "a"}}));
    assert_eq!(impacts(&titled, &behind(json!({"title": "P", "default": "a"}))), [Compatible; 4]);
}

#[test]
fn a_reference_that_leads_nowhere_settles_nothing() {
    let inline = object(json!({"p": {"type": "string"}}));
    for definitions in [json!({}), json!({"a": to("a")}), json!({"a": to("b"), "b": to("a")})] {
        assert_eq!(impacts(&inline, &using(to("a"), definitions.clone())), [Unknown; 4], "{definitions}");
    }
    // Clients differ on which of the two they follow.
    let list = |parameter: &str| {
        format!(r#"[{{"name": "t", "inputSchema": {{"items": {parameter}, "$defs": {{"a": {{}}, "b": false}}}}}}]"#)
    };
    let twice = list(r##"{"$ref": "#/$defs/b", "$ref": "#/$defs/a"}"##);
    assert_eq!(changes_with(&twice, &list("{}"), &DiffOptions::default())[0].impact, Unknown);
}

#[test]
fn a_broken_reference_that_did_not_change_is_not_listed() {
    let schema = |most: u32| object(json!({"p": to("gone"), "q": {"maximum": most}}));
    assert_eq!(impacts(&schema(1), &schema(2)), WIDER);
}

#[test]
fn nothing_is_shown_harmless_where_references_cannot_be_followed_for_sure() {
    let beside =
        |other: &Value, most: u32| json!({"$id": "urn:root", "properties": {"p": {"maximum": most}, "q": other}});
    let plain = json!({"items": {"$ref": "#"}});
    assert_eq!(impacts(&beside(&plain, 1), &beside(&plain, 2)), WIDER);
    for other in [
        json!({"$ref": "#anchor"}),
        json!({"$id": "urn:inner"}),
        json!({"allOf": [{"$dynamicRef": "#node"}]}),
        json!({"unevaluatedProperties": false}),
    ] {
        assert_eq!(impacts(&beside(&other, 1), &beside(&other, 2)), [Unknown, Breaking, Breaking, Unknown], "{other}");
    }
    // One side is enough.
    assert_eq!(impact("inputSchema", &json!({"unevaluatedItems": false}), &json!({})), Unknown);
}

#[test]
fn a_definition_with_many_uses_is_listed_once() {
    let schema = |most: u32| {
        let uses: serde_json::Map<_, _> = (0..200).map(|index| (format!("p{index}"), to("a"))).collect();
        json!({"properties": uses, "$defs": {"a": {"maximum": most}}})
    };
    assert_eq!(
        summary(&schema_changes("inputSchema", &schema(2), &schema(1))),
        [("/inputSchema/$defs/a/maximum", Breaking)]
    );
}

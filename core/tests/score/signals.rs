//! Each thing that `docs/scoring.md` says earns points does, in its own component.

use super::*;

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn with(field: &str, value: Value) -> Components {
    components(json!([{"name": "book_room", "description": "Books a room.", field: value}]))
}

/// For a tool whose one parameter has a name that says nothing.
fn taking(schema: Value) -> Components {
    with("inputSchema", object(json!({"qux": schema})))
}

fn text_with(key: &str, value: Value) -> Components {
    taking(json!({"type": "string", key: value}))
}

#[track_caller]
fn assert_rising<const N: usize>(points: [u32; N]) {
    assert!(points.is_sorted_by(|a, b| a < b), "{points:?}");
}

#[test]
fn each_keyword_that_explains_a_parameter_counts() {
    let bare = taking(json!({"type": "string"}));
    assert_rising([taking(json!({})).parameters, bare.parameters]);
    for (key, value) in [
        ("description", json!("Label on the door")),
        ("enum", json!(["a", "b"])),
        ("format", json!("date")),
        ("examples", json!(["B-12"])),
        ("default", json!("B-12")),
        ("maxLength", json!(9)),
    ] {
        assert!(text_with(key, value).parameters > bare.parameters, "{key}");
    }
    assert_eq!(text_with("description", json!("The value.")).parameters, bare.parameters);
}

#[test]
fn an_args_entry_explains_a_parameter() {
    let described = |description: &str| {
        let schema = object(json!({"qux": {"type": "string"}}));
        components(json!([{"name": "book_room", "description": description, "inputSchema": schema}])).parameters
    };
    assert!(described("Books a room.\n\nArgs:\n    qux: Label printed on the door") >= described("Books a room.") + 10);
}

#[test]
fn a_required_parameter_counts_double() {
    let (clear, vague) = (json!({"type": "string", "description": "Label on the door, e.g. \"B-12\"."}), json!({}));
    let requiring = |names: Value| {
        parameters(json!({"type": "object", "properties": {"foo": clear, "qux": vague}, "required": names}))
    };
    assert_rising([json!(["qux"]), json!([]), json!(["foo"])].map(requiring));
    assert_eq!(requiring(json!(["foo", "qux"])), requiring(json!([])));
}

#[test]
fn a_container_is_as_clear_as_its_members() {
    let holding = |member: Value| taking(object(json!({"foo": member}))).parameters;
    assert_rising([
        holding(json!({"type": "string"})),
        holding(json!({"type": "string", "description": "Label on the door"})),
    ]);

    let typed = |name: &str| taking(json!({"type": name, "description": "Label on the door"})).parameters;
    assert_rising([typed("object"), typed("string")]);
    assert_rising([typed("array"), typed("string")]);
}

#[test]
fn schemas_without_parameters_get_fixed_points_and_invalid_ones_half() {
    assert_eq!(parameters(json!({"type": "object", "additionalProperties": true})), 20);
    assert_eq!(parameters(json!({"type": "object", "additionalProperties": false})), 23);
    let mut schema = tool("")["inputSchema"].take();
    let valid = parameters(schema.clone());
    schema["type"] = json!("array");
    assert_eq!(parameters(schema), valid / 2);
}

#[test]
fn an_output_schema_earns_by_its_fields_and_their_descriptions() {
    let schemas = [fields(0, false), fields(1, false), fields(4, false), fields(4, true)];
    let points = schemas.map(|schema| with("outputSchema", schema).r#return);
    assert_rising(points);
    assert_eq!(points[0], 0);
}

#[test]
fn hints_and_bounds_are_constraints() {
    let hinted = |hints: Value| with("annotations", hints).constraints;
    assert_rising(
        [
            json!({}),
            json!({"readOnlyHint": false}),
            json!({"readOnlyHint": false, "idempotentHint": true, "openWorldHint": false}),
        ]
        .map(hinted),
    );
    assert_rising([taking(json!({"type": "string"})).constraints, text_with("maxLength", json!(9)).constraints]);
}

#[test]
fn concrete_values_are_examples() {
    let bare = taking(json!({"type": "string"})).examples;
    assert_rising([
        bare,
        text_with("enum", json!(["a", "b"])).examples,
        text_with("examples", json!(["B-12"])).examples,
    ]);
}

#[test]
fn padding_costs_up_to_five_points_of_purpose() {
    let boast = " A powerful, seamless solution that teams everywhere love.";
    let padded = |times: usize| components(json!([tool(&(PURPOSE.to_owned() + &boast.repeat(times)))])).purpose;
    assert_eq!([1, 2, 5, 20].map(|times| padded(0) - padded(times)), [1, 2, 5, 5]);
}

#[test]
fn tokens_are_estimated_from_the_bytes_of_compact_json() {
    let tokens = |value: &Value| lint(&json!([value]).to_string(), &LintOptions::default()).unwrap().tools[0].tokens;
    for item in [
        json!(null),
        json!(true),
        json!(false),
        json!(125),
        json!("abc"),
        json!([]),
        json!([1, 2, 3]),
        json!({}),
        json!({"a": 1, "b": 2, "c": 3}),
        json!("a日本語"),
    ] {
        let tool = json!({"name": "t", "_meta": {"items": vec![&item; 100]}});
        let text = tool.to_string();
        let ascii = text.bytes().filter(u8::is_ascii).count();
        let expected = ascii as f64 / 4.55 + (text.len() - ascii) as f64 / 4.0;
        assert_eq!(tokens(&tool), expected.ceil() as u32, "{item}");
    }
}

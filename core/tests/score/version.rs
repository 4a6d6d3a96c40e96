//! Scores are comparable within one `lintVersion`, so no weight may move unseen.

use std::fmt::Write;

use super::*;

const DESCRIPTIONS: [(&str, &str); 9] = [
    ("empty", ""),
    ("name", "Books a room."),
    ("purpose", PURPOSE),
    (
        "detail",
        "Books a room. The room calendar syncs with the lobby screen. Each room keeps a projector and whiteboard.",
    ),
    ("values", "Books a room. A room label looks like \"B-12\" or \"Annex 3\"."),
    ("limits", "Books a room. Fails if the room is taken. Use it after find_rooms. Returns the room's door PIN."),
    ("padded", "Books a room for a team meeting. A powerful, seamless solution that teams everywhere love."),
    ("ja", "オフィスのカレンダーで会議室を1時間予約します。予約コードとドアの暗証番号を返します。"),
    (
        "ru",
        "Бронирует переговорную в календаре офиса на один час. Возвращает код брони и пароль от двери этой комнаты.",
    ),
];

fn parameter_lists() -> Vec<(&'static str, Value)> {
    let text = |description: &str| json!({"type": "string", "description": description});
    let (bare, door) = (json!({"type": "string"}), text("Label on the door"));
    let nested = |description: &str, members: Value| json!({"qux": {"type": "object", "description": description, "properties": members}});
    vec![
        ("none", json!({})),
        ("untyped", json!({"qux": {"description": "Label on the door"}})),
        ("familiar", json!({"url": bare})),
        ("described", json!({"qux": door})),
        ("sourced", json!({"qux": text("Get it from find_rooms.")})),
        ("limited", json!({"qux": text("Seats, at most 12. Must be even.")})),
        ("sampled", json!({"qux": text("Such as \"B-12\".")})),
        ("bounded", json!({"qux": {"type": "integer", "minimum": 1}, "foo": {"type": "string", "format": "date"}})),
        ("defaults", json!({"qux": {"type": "integer", "default": 1}, "foo": {"type": "boolean", "default": true}})),
        ("listed", json!({"qux": {"enum": ["a", "b"]}, "foo": bare, "bar": {"type": "string", "examples": ["B-12"]}})),
        ("opaque", json!({"qux": {"type": "object", "description": "Seating plan"}})),
        ("opaque sample", json!({"qux": {"type": "array", "description": "Seats, e.g. \"A1\""}})),
        ("clear parent", nested("Seating plan of the hall, row by row from the stage", json!({"foo": bare}))),
        ("clear members", nested("", json!({"foo": door, "bar": text("Floor of the building")}))),
        (
            "many",
            json!({"a": door, "b": bare, "c": text("Such as \"B-12\"."), "d": bare, "url": bare, "f": text("Floor")}),
        ),
    ]
}

/// If this fails, scores have moved: raise `LINT_VERSION` as well.
#[test]
fn scores_are_those_of_this_lint_version() {
    let mut table = format!("lintVersion {}\n", forecall_core::LINT_VERSION);
    table.push_str("purpose, usageContext, parameters, return, constraints, examples\n");
    let mut row = |label: &str, tool: Value| {
        let Components { purpose, usage_context, parameters, r#return, constraints, examples } =
            components(listed(tool));
        writeln!(table, "{label:28}{:2?}", [purpose, usage_context, parameters, r#return, constraints, examples])
            .unwrap();
    };
    row("whole", tool(&full()));
    for (label, description) in DESCRIPTIONS {
        row(&format!("description: {label}"), tool(description));
        row(
            "  without parameters",
            json!({"name": "get_room", "description": description, "inputSchema": {"type": "object"}}),
        );
    }
    for (label, properties) in parameter_lists() {
        let schema = json!({"type": "object", "properties": properties});
        row(
            &format!("parameters: {label}"),
            json!({"name": "book_room", "description": PURPOSE, "inputSchema": schema}),
        );
    }
    let summed_up = json!({"type": "object", "description": "The booking.", "properties": {"code": {}}});
    for (label, schema) in [("one field", fields(1, false)), ("described", fields(3, true)), ("summed up", summed_up)] {
        row(&format!("result: {label}"), json!({"name": "book_room", "outputSchema": schema}));
    }
    row("hint", json!({"name": "book_room", "annotations": {"readOnlyHint": false}}));
    insta::assert_snapshot!(table);
}

//! The messages are as `docs/protocol.md` says.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::protocol::{
    BadgeKind, ClientMessage, Closing, NewsKind, OfferKind, RefusalCode, ServerMessage, Weight,
};

const MANUAL: &str = include_str!("../../../docs/protocol.md");

/// Whether `whole` says everything that `part` does.
fn covers(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, value)| covers(&whole[key], value))
        }
        (Value::Array(_), Value::Array(items)) => {
            let mut items = items.iter().enumerate();
            items.all(|(index, item)| covers(&whole[index], item))
        }
        _ => whole == part,
    }
}

/// The JSON values in the manual's code blocks that have this label.
fn examples(label: &str) -> Vec<Value> {
    let mut examples = Vec::new();
    for block in MANUAL.split("```") {
        if let Some(code) = block.strip_prefix(label) {
            for example in serde_json::Deserializer::from_str(code).into_iter() {
                examples.push(example.unwrap());
            }
        }
    }
    examples
}

/// Every `type` of a message, taken from the error that serde gives for an unknown one.
fn message_types<Message: DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let error = serde_json::from_str::<Message>(r#"{"type":"?"}"#).unwrap_err();
    let error = error.to_string();
    let (_, expected) = error.split_once("expected one of").unwrap();
    let in_backticks = expected.split('`').skip(1).step_by(2);
    in_backticks.map(String::from).collect()
}

fn check_examples<Message: Serialize + DeserializeOwned + std::fmt::Debug>(label: &str) {
    let examples = examples(label);
    for example in &examples {
        let message: Message = serde_json::from_value(example.clone())
            .unwrap_or_else(|error| panic!("{error}: {example}"));
        let written = serde_json::to_value(message).unwrap();
        assert!(covers(&written, example), "a field is unknown in {example}");
    }
    let types = message_types::<Message>();
    assert!(types.iter().any(|kind| kind == "chat"), "{types:?}");
    for kind in types {
        let has_example = examples.iter().any(|example| example["type"] == kind);
        assert!(has_example, "no example of `{kind}`");
    }
}

#[test]
fn the_manual_has_a_true_example_of_every_message() {
    check_examples::<ClientMessage>("json client");
    check_examples::<ServerMessage>("json server");
}

#[test]
fn kinds_that_a_later_version_adds_are_read_as_the_plainest() {
    fn unknown<Kind: DeserializeOwned>() -> Kind {
        serde_json::from_str(r#""novel""#).unwrap()
    }
    assert_eq!(unknown::<OfferKind>(), OfferKind::Choose);
    assert_eq!(unknown::<BadgeKind>(), BadgeKind::Status);
    assert_eq!(unknown::<NewsKind>(), NewsKind::Note);
    assert_eq!(unknown::<Weight>(), Weight::Line);
    assert_eq!(unknown::<Closing>(), Closing::Withdrawn);
    assert_eq!(unknown::<RefusalCode>(), RefusalCode::NotAllowed);
}

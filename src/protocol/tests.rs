use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::*;
use crate::base::{Seat, Seats};

const MANUAL: &str = include_str!("../../docs/protocol.md");

/// Whether `whole` says everything that `part` does.
fn covers(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(part)) => {
            part.iter().all(|(key, value)| covers(&whole[key], value))
        }
        (Value::Array(whole), Value::Array(part)) => whole
            .iter()
            .zip(part)
            .all(|(whole, part)| covers(whole, part)),
        _ => whole == part,
    }
}

/// Reads the manual's examples in blocks with this label, and checks that no type of message lacks one.
fn check_examples<M: Serialize + DeserializeOwned + std::fmt::Debug>(label: &str) {
    let blocks = MANUAL
        .split("```")
        .filter_map(|block| block.strip_prefix(label));
    let examples: Vec<Value> = blocks
        .flat_map(|block| serde_json::Deserializer::from_str(block).into_iter())
        .map(Result::unwrap)
        .collect();
    for example in &examples {
        let message: M = serde_json::from_value(example.clone())
            .unwrap_or_else(|error| panic!("{error}: {example}"));
        assert!(
            covers(&serde_json::to_value(message).unwrap(), example),
            "a field is unknown in {example}"
        );
    }
    let expected = serde_json::from_str::<M>(r#"{"type":"?"}"#)
        .unwrap_err()
        .to_string();
    for kind in expected.split('`').skip(3).step_by(2) {
        assert!(
            examples.iter().any(|example| example["type"] == kind),
            "no example of `{kind}`"
        );
    }
}

#[test]
fn the_manual_has_a_true_example_of_every_message() {
    check_examples::<ClientMessage>("json client");
    check_examples::<ServerMessage>("json server");
}

#[test]
fn a_view_keeps_only_the_secrets_of_its_viewpoint() {
    let secret = Some(Seats::from(Seat(0)));
    let card = Card {
        id: "secret".into(),
        seen_by: secret,
        ..Card::default()
    };
    let term = Term {
        id: "secret".into(),
        ..Term::default()
    };
    let seat = SeatView {
        hand: vec![card.clone()],
        piles: vec![Pile {
            cards: vec![card.clone()],
            ..Pile::default()
        }],
        badges: vec![Badge {
            term: term.clone(),
            seen_by: secret,
            ..Badge::default()
        }],
        role: Some(term),
        role_seen_by: secret,
        ..SeatView::default()
    };
    let view = View {
        seats: vec![seat],
        table: vec![card],
        ..View::default()
    };
    let viewpoints = [
        Viewpoint::Seat(Seat(0)),
        Viewpoint::Open,
        Viewpoint::Seat(Seat(1)),
        Viewpoint::Spectator,
    ];
    let sent =
        viewpoints.map(|viewpoint| serde_json::to_string(&view.seen_from(viewpoint)).unwrap());
    assert_eq!(
        sent.each_ref().map(|json| json.matches("secret").count()),
        [5, 5, 0, 0]
    );
    assert!(!sent.concat().contains("seen_by"));
}

#[test]
fn kinds_that_a_later_version_adds_are_read_as_the_plainest() {
    fn read<T: DeserializeOwned>() -> T {
        serde_json::from_str(r#""novel""#).unwrap()
    }
    assert_eq!(
        (read(), read(), read()),
        (OfferKind::Choose, BadgeKind::Status, NewsKind::Note)
    );
    assert_eq!(
        (read(), read(), read()),
        (Weight::Line, Closing::Withdrawn, RefusalCode::NotAllowed)
    );
}

//! Changed messages, parsed and delivered to live tables of both games.

use serde_json::{Value, json};

use super::asserts::assert_has_cause;
use super::mutate;
use super::random_ext::RandomExt;
use super::runner::{FuzzCase, fuzz};
use super::table::{FuzzTable, was_answered};
use crate::base::Random;
use crate::protocol::{ClientMessage, Question, Refusal, RefusalCode, ServerMessage};

const QUESTIONS_PER_CASE: usize = 12;
const MESSAGES_PER_QUESTION: usize = 6;

/// Cards, skills and generals, to be looked up or given.
const NAMES: &[&str] = &[
    "slash",
    "3 x 桃 heart",
    "lightning spade 2",
    "crossbow",
    "guanxing",
    "huashen",
    "caocao",
];

/// Changes the message, most of the time, and then parses it as if it had come from a socket.
pub fn changed_message(
    case: &mut FuzzCase,
    mut message: Value,
    donor: &Value,
) -> Option<ClientMessage> {
    let random = &mut case.random;
    for _ in 0..random.between(0, 2) {
        mutate::json(random, &mut message, donor);
    }
    let mut text = message.to_string();
    if random.one_in(10) {
        text = mutate::text(random, &text, &donor.to_string());
    }
    case.input += &format!("{text:.500}\n");

    match ClientMessage::parse(&text) {
        Ok(parsed) => {
            let parsed_again = ClientMessage::parse(&json!(parsed).to_string());
            assert_eq!(parsed_again.as_ref(), Ok(&parsed));
            Some(parsed)
        }
        Err(refusal) => {
            assert!([RefusalCode::Malformed, RefusalCode::Version].contains(&refusal.code));
            None
        }
    }
}

/// Messages that would make sense now, whether or not the rules allow them.
fn likely_messages(random: &mut Random, question: &Question) -> Vec<Value> {
    let offer_index = random.below(question.offers.len());
    let offer = question
        .offers
        .get(offer_index)
        .cloned()
        .unwrap_or_default();
    let cards: Vec<usize> = (0..random.between(0, 3))
        .filter_map(|_| random.pick(&offer.pool).copied())
        .collect();
    let targets: Vec<usize> = (0..random.between(0, 2))
        .map(|_| random.between(0, 4))
        .collect();
    let option = random.pick(&offer.options).map(|option| &option.term.id);
    let name = random.one_of(NAMES);
    let receiver = random.between(0, 3);
    let aid = random.one_of(&["hp", "hp", "rewind"]);
    let command = random.one_of(&["ready", "replay", "start", "leave"]);

    let card_names: Vec<&str> = cards
        .iter()
        .filter_map(|&index| question.cards[index].card.as_ref())
        .map(|card| card.name.en.as_str())
        .collect();
    let with_selection = |message_type: &str| {
        json!({
            "type": message_type,
            "question": question.id,
            "offer": offer_index,
            "option": option,
            "cards": cards,
            "targets": targets,
        })
    };
    vec![
        with_selection("answer"),
        with_selection("answer"),
        with_selection("select"),
        with_selection("select"),
        json!({ "type": "decline", "question": question.id }),
        json!({ "type": "answer_text", "question": question.id, "text": card_names.join(" ") }),
        json!({ "type": "look_up", "text": name }),
        json!({ "type": "aid", "aid": "give", "seat": receiver, "what": name }),
        json!({ "type": "aid", "aid": aid, "seat": 1, "hp": 2 }),
        json!({ "type": command }),
    ]
}

fn find_refusal(replies: &[ServerMessage]) -> Option<&Refusal> {
    replies.iter().find_map(|reply| match reply {
        ServerMessage::Refused(refusal) => Some(refusal),
        _ => None,
    })
}

fn is_update(reply: &ServerMessage) -> bool {
    matches!(reply, ServerMessage::Update { .. })
}

fn says_selection_is_complete(reply: &ServerMessage) -> bool {
    matches!(reply, ServerMessage::Next { next, .. } if next.complete)
}

fn try_message(case: &mut FuzzCase, table: &mut FuzzTable, question: &Question) {
    let mut messages = likely_messages(&mut case.random, question);
    if let Some(answer) = table.hinted_answer() {
        messages.push(json!(answer));
    }
    let original = case.random.one_of(&messages);
    let Some(message) = changed_message(case, original, &Value::Array(messages)) else {
        case.count_refused();
        return;
    };

    let replies = table.send(message.clone());
    let refusal = find_refusal(&replies);
    case.count(refusal.is_none());
    if let Some(refusal) = refusal {
        case.mark_reached("refusal");
        assert_has_cause(&refusal.message);
        assert_eq!(
            table.question.as_ref(),
            Some(question),
            "a refusal changed the question"
        );
        assert!(
            !replies.iter().any(is_update),
            "a refused message changed the game"
        );
    }

    if let ClientMessage::Select {
        question,
        selection,
    } = message
        && replies.iter().any(says_selection_is_complete)
    {
        case.mark_reached("complete selection");
        let replies = table.send(ClientMessage::Answer {
            question,
            selection,
        });
        assert!(
            was_answered(&replies),
            "a complete selection got {replies:?}"
        );
    }
}

#[test]
fn a_table_obeys_a_message_or_refuses_it_and_keeps_its_question() {
    let summary = fuzz(10, 15, |case| {
        let mut table = FuzzTable::start(&mut case.random, None);
        for _ in 0..QUESTIONS_PER_CASE {
            for _ in 0..MESSAGES_PER_QUESTION {
                if let Some(question) = table.question.clone() {
                    try_message(case, &mut table, &question);
                }
            }
            table.play(1);
        }
        table.stop();
    });
    summary.assert_reached(&["refusal", "complete selection"]);
}

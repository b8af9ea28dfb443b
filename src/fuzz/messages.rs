//! Changed messages, parsed and delivered to live tables of both games.

use serde_json::{Value, json};

use super::sitting::{Sitting, was_answered};
use super::{Dice, FuzzCase, assert_has_cause, fuzz, mutate};
use crate::base::Random;
use crate::protocol::{ClientMessage, Question, RefusalCode, ServerMessage};

const QUESTIONS: usize = 12;
const TRIES: usize = 6;

/// Usually changed, and then parsed as a socket's would be.
pub fn changed_message(
    case: &mut FuzzCase,
    mut message: Value,
    donor: &Value,
) -> Option<ClientMessage> {
    let random = &mut case.random;
    for _ in 0..random.below(3) {
        mutate::json(random, &mut message, donor);
    }
    let mut text = message.to_string();
    if random.one_in(10) {
        text = mutate::text(random, &text, &donor.to_string());
    }
    case.input += &format!("{text:.500}\n");
    let parsed = ClientMessage::parse(&text);
    match &parsed {
        Ok(message) => assert_eq!(
            ClientMessage::parse(&json!(message).to_string()).as_ref(),
            Ok(message)
        ),
        Err(refusal) => assert!(matches!(
            refusal.code,
            RefusalCode::Malformed | RefusalCode::Version
        )),
    }
    parsed.ok()
}

/// Messages that would make sense now, whether or not the rules allow them.
fn likely_messages(
    random: &mut Random,
    Question {
        id, offers, cards, ..
    }: &Question,
) -> Vec<Value> {
    let index = random.below(offers.len());
    let offer = offers.get(index).cloned().unwrap_or_default();
    let picked: Vec<usize> = (0..random.below(4))
        .filter_map(|_| random.pick(&offer.pool).copied())
        .collect();
    let targets: Vec<usize> = (0..random.below(3)).map(|_| random.below(5)).collect();
    let option = random.pick(&offer.options).map(|option| &option.term.id);
    let selection = |kind| json!({ "type": kind, "question": id, "offer": index, "option": option, "cards": picked, "targets": targets });
    let corners = picked
        .iter()
        .filter_map(|key| Some(cards[*key].card.as_ref()?.name.en.as_str()));
    let what = random.one_of(&[
        "slash",
        "3 x 桃 heart",
        "lightning spade 2",
        "crossbow",
        "guanxing",
        "huashen",
        "caocao",
    ]);
    vec![
        selection("answer"),
        selection("answer"),
        selection("select"),
        selection("select"),
        json!({ "type": "decline", "question": id }),
        json!({ "type": "answer_text", "question": id, "text": corners.collect::<Vec<_>>().join(" ") }),
        json!({ "type": "look_up", "text": what }),
        json!({ "type": "aid", "aid": "give", "seat": random.below(4), "what": what }),
        json!({ "type": "aid", "aid": random.one_of(&["hp", "hp", "rewind"]), "seat": 1, "hp": 2 }),
        json!({ "type": random.one_of(&["ready", "replay", "start", "leave"]) }),
    ]
}

fn try_message(case: &mut FuzzCase, sitting: &mut Sitting, question: &Question) {
    let mut messages = likely_messages(&mut case.random, question);
    messages.extend(sitting.sound_answer().map(|answer| json!(answer)));
    let sound = case.random.one_of(&messages);
    let Some(message) = changed_message(case, sound, &messages.into()) else {
        return case.count(false);
    };
    let replies = sitting.send(message.clone());
    let refusal = replies.iter().find_map(|it| {
        if let ServerMessage::Refused(refusal) = it {
            Some(refusal)
        } else {
            None
        }
    });
    case.count(refusal.is_none());
    if let Some(refusal) = refusal {
        assert_has_cause(&refusal.message);
        assert_eq!(
            sitting.question.as_ref(),
            Some(question),
            "a refusal changed the question"
        );
        let is_news = |reply: &ServerMessage| matches!(reply, ServerMessage::Update { .. });
        assert!(
            !replies.iter().any(is_news),
            "a refused message changed the game"
        );
    }
    let is_complete =
        |reply: &ServerMessage| matches!(reply, ServerMessage::Next { next, .. } if next.complete);
    if let (
        ClientMessage::Select {
            question,
            selection,
        },
        true,
    ) = (message, replies.iter().any(is_complete))
    {
        let replies = sitting.send(ClientMessage::Answer {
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
    fuzz(10, 15, |case| {
        let mut sitting = Sitting::new(&mut case.random, None);
        for _ in 0..QUESTIONS {
            for _ in 0..TRIES {
                sitting
                    .question
                    .clone()
                    .iter()
                    .for_each(|question| try_message(case, &mut sitting, question));
            }
            sitting.play(1);
        }
        sitting.leave();
    });
}

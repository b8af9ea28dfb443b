//! Tests of the lines of the log.

use super::Narrator;
use crate::base::{Lang, Name, Seat, Seats};
use crate::engine::content::{Element, Face, Sources, Suit};
use crate::engine::lua::Program;
use crate::engine::rules::{LogEntry, LogEvent};
use crate::engine::state::{Place, Reason};

fn narrator(lang: Lang) -> Narrator {
    let (program, _) = Program::load(&Sources::default());
    Narrator::new(&program.book, lang, vec!["A".into(), "B".into()])
}

fn move_by_b(reason: Reason, from: Place, to: Place, cards: Vec<Face>) -> LogEvent {
    LogEvent::Move {
        from,
        to,
        reason,
        by: Some(Seat(1)),
        bottom: false,
        is_scripted: false,
        count: 1,
        cards,
        seen_by: Seats::ALL,
    }
}

#[test]
fn a_seat_with_no_name_goes_by_its_number_and_any_id_has_a_word() {
    let mut narrator = narrator(Lang::Zh);
    narrator.seat_names.clear();
    let slash = Face {
        kind: name!("standard:slash"),
        suit: Some(Suit::Spade),
        rank: Some(7),
    };
    let draw = move_by_b(
        Reason::Draw,
        Place::DrawPile,
        Place::Hand(Seat(1)),
        vec![slash],
    );
    assert_eq!(narrator.log_line(&draw).unwrap(), "2号位摸了【杀】♠7");
    let words = ["wei", "lord", "heart", "cao_cao", "raid:unheard_of"]
        .map(|word| narrator.word(Name::new(word)));
    assert_eq!(words, ["魏", "主公", "红桃", "曹操", "unheard_of"]);
}

#[test]
fn the_reader_is_addressed() {
    let mut narrator = narrator(Lang::En);
    narrator.reader = Some(Seat(0));
    let turn = LogEvent::Turn {
        player: Seat(0),
        extra: false,
    };
    let theft = move_by_b(
        Reason::Take,
        Place::Hand(Seat(0)),
        Place::Hand(Seat(1)),
        Vec::new(),
    );
    let burn = LogEvent::Damage {
        player: Seat(0),
        source: Some(Seat(1)),
        amount: 2,
        element: Element::Fire,
        hp: 1,
    };
    let lines = [turn, theft, burn].map(|log_event| narrator.log_line(&log_event).unwrap());
    assert_eq!(
        lines,
        [
            "Your turn",
            "B gets 1 card from your hand",
            "A (you) takes 2 fire damage from B (hp 1)"
        ]
    );
}

#[test]
fn a_trace_line_is_indented_and_says_why_and_where() {
    let log_entry = LogEntry {
        depth: 2,
        log_event: LogEvent::NotFired {
            player: Seat(1),
            skill: name!("raid:forage"),
            place: "forage.lua:3".into(),
            reason: "when".into(),
        },
    };
    let line = narrator(Lang::En).indented_log_line(&log_entry).unwrap();
    assert_eq!(
        line,
        "    B's forage does not fire: `when` returned false or nil (forage.lua:3)"
    );
}

#[test]
fn a_move_that_is_part_of_a_use_has_no_line() {
    let played = move_by_b(
        Reason::Use,
        Place::Hand(Seat(1)),
        Place::Processing,
        Vec::new(),
    );
    assert_eq!(narrator(Lang::En).log_line(&played), None);
}

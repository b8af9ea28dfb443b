use super::*;
use crate::base::Seats;
use crate::engine::content::{Element, Sources, Suit};
use crate::engine::lua::Program;
use crate::engine::rules::LogEvent;
use crate::engine::state::{Place, Reason};

fn narrator(lang: Lang) -> Narrator {
    Narrator::new(
        &Program::load(&Sources::default()).0.book,
        lang,
        vec!["A".into(), "B".into()],
    )
}

fn taking(reason: Reason, from: Place, to: Place, cards: Vec<Face>) -> LogEvent {
    LogEvent::Move {
        from,
        to,
        reason,
        by: Some(Seat(1)),
        bottom: false,
        count: 1,
        cards,
        seen_by: Seats::ALL,
    }
}

#[test]
fn a_seat_with_no_name_goes_by_its_number_and_any_id_has_a_word() {
    let narrator = Narrator {
        seat_names: Vec::new(),
        ..narrator(Lang::Zh)
    };
    let slash = Face {
        kind: name!("standard:slash"),
        suit: Some(Suit::Spade),
        rank: Some(7),
    };
    let draw = taking(
        Reason::Draw,
        Place::DrawPile,
        Place::Hand(Seat(1)),
        vec![slash],
    );
    assert_eq!(narrator.notice(&draw).unwrap(), "2号位摸了【杀】♠7");
    let words = ["wei", "lord", "heart", "cao_cao", "raid:unheard_of"]
        .map(|word| narrator.word(Name::new(word)));
    assert_eq!(words, ["魏", "主公", "红桃", "曹操", "unheard_of"]);
}

#[test]
fn the_reader_is_addressed() {
    let narrator = Narrator {
        reader: Some(Seat(0)),
        ..narrator(Lang::En)
    };
    let theft = taking(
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
    let lines = [
        LogEvent::Turn {
            player: Seat(0),
            extra: false,
        },
        theft,
        burn,
    ]
    .map(|it| narrator.notice(&it).unwrap());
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
    let (skill, place, reason) = (name!("raid:forage"), "forage.lua:3".into(), "when".into());
    let entry = LogEntry {
        depth: 2,
        notice: LogEvent::NotFired {
            player: Seat(1),
            skill,
            place,
            reason,
        },
    };
    let line = narrator(Lang::En).entry(&entry).unwrap();
    assert_eq!(
        line,
        "    B's forage does not fire: `when` returned false or nil (forage.lua:3)"
    );
}

#[test]
fn a_move_that_a_use_tells_is_silent() {
    let played = taking(
        Reason::Use,
        Place::Hand(Seat(1)),
        Place::Processing,
        Vec::new(),
    );
    assert_eq!(narrator(Lang::En).notice(&played), None);
}

//! What is read back from the stored form is what each viewer was sent.

use serde_json::{Value, json};

use crate::base::{Seat, Text};
use crate::protocol::{
    Badge, Card, Event, EventWithSecrets, Pile, SeatView, StoredView, Term, Versions, View,
    ViewWithSecrets, Viewpoint,
};

const SEATS: usize = 3;
const OWNER: Viewpoint = Viewpoint::Seat(Seat(0));
const CONFIDANT: Viewpoint = Viewpoint::Seat(Seat(1));
const OUTSIDER: Viewpoint = Viewpoint::Seat(Seat(2));
const NOT_SEATED: Viewpoint = Viewpoint::Seat(Seat(7));

fn card(id: &str) -> Card {
    Card {
        id: id.into(),
        ..Card::default()
    }
}

/// A table at which `fill` makes each viewer's version of the board and of the first seat.
fn table(fill: impl Fn(Viewpoint, &mut View, &mut SeatView)) -> ViewWithSecrets {
    let look = |viewpoint| {
        let mut board = View::default();
        let mut first_seat = SeatView::default();
        fill(viewpoint, &mut board, &mut first_seat);
        (board, first_seat)
    };
    let mut seats = vec![Versions::collect(SEATS, |viewpoint| look(viewpoint).1)];
    for seat in Seat::first(SEATS).skip(1) {
        seats.push(Versions::collect(SEATS, |_| SeatView {
            seat,
            ..SeatView::default()
        }));
    }
    ViewWithSecrets::new(
        Versions::collect(SEATS, |viewpoint| look(viewpoint).0),
        seats,
    )
}

/// Checks both ways of reading the stored form, and returns it.
fn round_trip(view: &ViewWithSecrets) -> Value {
    let json = json!(view);
    let replayed = StoredView::read(&json).unwrap();
    let resumed: ViewWithSecrets = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(&resumed, view);
    for viewpoint in Viewpoint::all(SEATS).chain([NOT_SEATED]) {
        assert_eq!(replayed.seen_from(viewpoint), view.seen_from(viewpoint));
    }
    json
}

fn secrets_sent(view: &ViewWithSecrets, viewpoint: Viewpoint) -> usize {
    let sent = json!(view.seen_from(viewpoint)).to_string();
    assert!(!sent.contains("seen_by") && !sent.contains("seen_as"));
    sent.matches("secret").count()
}

#[test]
fn cards_badges_and_roles_are_stored_with_marks() {
    let view = table(|viewpoint, board, seat| {
        seat.piles.push(Pile::default());
        if viewpoint == OWNER || viewpoint == Viewpoint::Open {
            let term = Term::new("secret", Text::default());
            seat.hand.push(card("secret"));
            seat.piles[0].cards.push(card("secret"));
            seat.role = Some(term.clone());
            seat.badges.push(Badge {
                term,
                ..Badge::default()
            });
            board.table.push(card("secret"));
        }
    });
    let viewpoints = [OWNER, Viewpoint::Open, OUTSIDER, Viewpoint::Spectator];
    let counts = viewpoints.map(|viewpoint| secrets_sent(&view, viewpoint));
    assert_eq!(counts, [5, 5, 0, 0]);

    let stored = round_trip(&view);
    for mark in [
        "/seats/0/role_seen_by",
        "/seats/0/hand/0/seen_by",
        "/seats/0/piles/0/cards/0/seen_by",
        "/seats/0/badges/0/seen_by",
        "/table/0/seen_by",
    ] {
        assert_eq!(stored.pointer(mark), Some(&json!(1)), "{mark}");
    }
    assert!(!stored.to_string().contains("seen_as"));
}

#[test]
fn one_of_two_equal_cards_can_be_known() {
    let view = table(|viewpoint, _, seat| {
        let known = match viewpoint {
            OWNER | Viewpoint::Open => 2,
            CONFIDANT => 1,
            _ => 0,
        };
        seat.hand = vec![card("twin"); known];
    });
    let stored = round_trip(&view);
    assert_eq!(stored["seats"][0]["hand"][0]["seen_by"], 0b11);
    assert_eq!(stored["seats"][0]["hand"][1]["seen_by"], 0b01);
}

/// These fields stand for one that is added later, with no thought of records.
#[test]
fn a_secret_in_a_field_that_has_no_marks_stays_secret_in_a_replay() {
    let view = table(|viewpoint, board, seat| {
        if viewpoint == CONFIDANT || viewpoint == Viewpoint::Open {
            seat.general = Some(Term::new("secret", Text::default()));
            board.phase = Some(Term::new("secret", Text::default()));
        }
    });
    assert_eq!(secrets_sent(&view, CONFIDANT), 2);
    assert_eq!(secrets_sent(&view, OWNER), 0);
    let stored = round_trip(&view);
    assert_eq!(stored["seats"][0]["general"]["id"], "secret");
}

#[test]
fn an_event_is_stored_in_every_version() {
    let learned = |viewpoint| match viewpoint {
        OWNER | Viewpoint::Open => Some(Event::new("whole", Text::default())),
        CONFIDANT => Some(Event::new("part", Text::default())),
        OUTSIDER => None,
        _ => Some(Event::new("public", Text::default())),
    };
    let live = EventWithSecrets::new(Versions::collect(SEATS, learned), Vec::new());
    let json = json!(live);
    assert_eq!(json["seen_by"], 1);
    assert_eq!(json["otherwise"]["kind"], "public");
    let stored: EventWithSecrets = serde_json::from_value(json).unwrap();
    for viewpoint in Viewpoint::all(SEATS).chain([NOT_SEATED]) {
        assert_eq!(live.seen_from(viewpoint), learned(viewpoint));
        assert_eq!(stored.seen_from(viewpoint), learned(viewpoint));
    }
}

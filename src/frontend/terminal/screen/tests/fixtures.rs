//! Views and questions for the tests to show.

use crate::base::{Seat, Text};
use crate::protocol::{
    Bounds, Card, CardKey, Next, Offer, OfferKind, Picking, Place, PoolCard, Question, QuestionId,
    SeatView, Selection, ServerMessage, Term, View, Zone,
};

pub const QUESTION_ID: QuestionId = 7;

/// The keys of the viewer's cards in a [`question`].
pub const SLASH: CardKey = 0;
pub const JINK: CardKey = 1;
pub const PEACH: CardKey = 2;
pub const WHOLE_HAND: [CardKey; 3] = [SLASH, JINK, PEACH];
pub const FACE_DOWN: [CardKey; 2] = [3, 4];

pub fn card(en: &str, zh: &str, corner: &str) -> Card {
    Card {
        name: text!("{en}", "{zh}"),
        corner: corner.into(),
        rule: Some(format!("card/{en}")),
        ..Card::default()
    }
}

fn hand() -> Vec<Card> {
    vec![
        card("Slash", "杀", "♠7"),
        card("Jink", "闪", "♦2"),
        card("Peach", "桃", "♥3"),
    ]
}

/// The view of the first seat, which is the lord's. The seats are General A, General B and so on.
pub fn table(players: usize) -> View {
    let mut seats = Vec::new();
    for seat in Seat::first(players) {
        let letter = char::from(b'A' + seat.0);
        seats.push(SeatView {
            seat,
            name: text!("General {letter}", "武将{letter}"),
            hp: Some(3),
            max_hp: Some(4),
            hand_size: 3,
            ..SeatView::default()
        });
    }
    seats[0].hand = hand();
    seats[0].role = Some(Term::new("lord", text!("Lord", "主公")));
    View {
        viewer: Some(Seat(0)),
        current: Some(Seat(0)),
        round: 1,
        round_label: Some(text!("round 1", "第1轮")),
        seats,
        order: Seat::first(players).collect(),
        ..View::default()
    }
}

fn seats(indices: &[u8]) -> Vec<Seat> {
    indices.iter().copied().map(Seat).collect()
}

/// An offer that is complete as soon as it is taken.
pub fn simple_offer(kind: OfferKind, label: &str) -> Offer {
    Offer {
        kind,
        label: Text::same(label),
        next: Next {
            complete: true,
            ..Next::default()
        },
        ..Offer::default()
    }
}

/// Asks for one of these seats.
pub fn one_target_of(targets: &[u8]) -> Next {
    Next {
        targets: seats(targets),
        target_count: Bounds { min: 1, max: 1 },
        ..Next::default()
    }
}

/// Plays a card on one of `targets`, or on nobody if there are none.
pub fn play_offer(key: CardKey, targets: &[u8]) -> Offer {
    let mut offer = simple_offer(OfferKind::Play, "");
    offer.pool = vec![key];
    offer.start.cards = vec![key];
    if !targets.is_empty() {
        offer.next = one_target_of(targets);
    }
    offer
}

/// Asks for any `count` cards of the pool.
pub fn choose_offer(pool: &[CardKey], count: usize) -> Offer {
    Offer {
        kind: OfferKind::Choose,
        pool: pool.into(),
        cards: Bounds {
            min: count,
            max: count,
        },
        picking: Picking::Free,
        next: Next {
            cards: pool.into(),
            ..Next::default()
        },
        ..Offer::default()
    }
}

/// A question that can be declined. Its cards go up to the last that an offer mentions.
pub fn question(topic: &str, mut offers: Vec<Offer>) -> ServerMessage {
    for (index, offer) in offers.iter_mut().enumerate() {
        offer.start.offer = index;
    }
    let last_key = offers.iter().flat_map(|offer| &offer.pool).max();
    let card_count = last_key.map_or(0, |key| key + 1);
    ServerMessage::Question(Box::new(Question {
        id: QUESTION_ID,
        topic: topic.into(),
        cards: (0..card_count).map(pool_card).collect(),
        offers,
        decline: Some(Text::same("No thanks")),
        ..Question::default()
    }))
}

/// A card of the viewer's hand or, past its end, one that is face down.
fn pool_card(key: CardKey) -> PoolCard {
    let mut card = PoolCard {
        key,
        ..PoolCard::default()
    };
    if let Some(face) = hand().get(key) {
        card.card = Some(face.clone());
        card.place = Some(Place::new(Zone::Hand, Some(Seat(0)), Some(key)));
    }
    card
}

pub fn selection(offer: usize, cards: &[CardKey], targets: &[u8]) -> Selection {
    Selection {
        offer,
        option: None,
        cards: cards.into(),
        targets: seats(targets),
    }
}

//! Training tables: a few players in the thick of a game, most of whom have the subject.

use super::subject::LessonSubject;
use crate::base::{Keyword, Name, Random, Seat, Seats};
use crate::engine::bot::lesson::Decision;
use crate::engine::content::{CardType, Face, Gender, ModeInfo, Suit};
use crate::engine::rules::{GameSetup, Pool, Rulebook, SeatSetup};
use crate::engine::state::{Lasts, NoteKey, Place, State};

/// The fewest with an ally, an enemy and a bystander for everyone.
const PLAYERS: usize = 4;
/// Kinds of card that are added to the deck from the subject's own pack.
const MOST_OWN_KINDS: usize = 12;

pub fn deal(book: &Rulebook, subject: &LessonSubject, mut random: Random) -> State {
    let for_leader = subject
        .skill
        .is_some_and(|skill| book.script(skill).tags.lord);
    let (mode, players) = mode(book, subject, for_leader);
    let cards = deck(book, subject, &mut random);
    let setup = GameSetup {
        mode,
        seats: vec![SeatSetup::default(); players],
        cards,
        general_pool: Vec::new(),
        choose_generals: false,
        banned_skills: Vec::new(),
    };
    let mut state = setup.deal(book, random.split());

    // Its general's other skills may be what gives it something to work with.
    let mut generals = book.content.generals.iter().zip(&book.general_skills);
    let general = generals.find(|(_, skills)| skills.contains(&subject.id));
    let kingdoms = book
        .content
        .kingdoms
        .iter()
        .filter(|(_, kingdom)| kingdom.becomes.is_empty());
    let kingdoms: Vec<Name> = kingdoms.map(|(id, _)| *id).collect();
    let own_kingdom = general
        .and_then(|((_, general), _)| general.kingdom)
        .filter(|kingdom| kingdoms.contains(kingdom));
    let without = state.order[1 + random.below(players - 1)];
    for seat in state.seats() {
        let player = state.player_mut(seat);
        player.role_known = true;
        player.max_hp = 3 + random.below(3) as i32;
        player.hp = (player.max_hp - [0, 0, 1, 1, 2, 3][random.below(6)])
            .max(1 + random.below(4).min(1) as i32);
        player.gender = if random.below(3) == 0 {
            Gender::Female
        } else {
            Gender::Male
        };
        player.kingdom = own_kingdom
            .filter(|_| for_leader || random.below(2) == 0)
            .or(random.pick(&kingdoms).copied());
        if subject.decisions.contains(&Decision::Use) && (!subject.is_equipment || seat == without)
        {
            for _ in 0..2 {
                state.create_card(face(subject.id, &mut random), Place::Hand(seat));
            }
        }
        if seat != without && subject.is_equipment {
            state.create_card(face(subject.id, &mut random), Place::Equipment(seat));
        } else if seat != without && subject.skill.is_some() {
            for skill in general.map_or(&[subject.id][..], |(_, skills)| skills) {
                state.grant(seat, *skill);
            }
            supply_costs(book, subject, &mut state, seat);
        }
        furnish(book, &mut state, seat, &mut random);
    }
    state
}

/// Takes back up to all of the cards that were dealt.
pub fn thin_hands(state: &mut State) {
    for seat in state.seats() {
        for _ in 0..[0, 0, 1, 2, 3, 4][state.random.below(6)] {
            if let Some(&card) = state.player(seat).hand.last() {
                state.relocate(card, Place::DiscardPile);
                state.card_mut(card).seen_by = Seats::ALL;
            }
        }
    }
}

/// Prefers open teams, where no reward for a kill blurs what a decision did.
fn mode(book: &Rulebook, subject: &LessonSubject, for_leader: bool) -> (Name, usize) {
    let modes = || {
        book.content
            .modes
            .iter()
            .filter(|(id, _)| book.modes.get(*id).is_some())
    };
    let suits = |mode: &ModeInfo| {
        let has_leader = mode.roles.iter().any(|role| role.leader);
        !mode.roles.is_empty() && has_leader == for_leader
    };
    let found = modes()
        .find(|(id, _)| *id == subject.id)
        .or_else(|| modes().find(|(_, mode)| suits(mode)))
        .or(modes().next());
    found.map_or((subject.id, PLAYERS), |(id, mode)| {
        (
            id,
            mode.tables
                .keys()
                .copied()
                .min_by_key(|size| size.abs_diff(PLAYERS))
                .unwrap_or(PLAYERS),
        )
    })
}

/// The largest bundled deck, and some of a mod's own cards.
fn deck(book: &Rulebook, subject: &LessonSubject, random: &mut Random) -> Vec<Face> {
    let content = &book.content;
    let is_bundled = |id: Name| {
        content
            .packs
            .iter()
            .any(|pack| Some(pack.id) == id.pack() && pack.is_bundled())
    };
    let deck = content
        .decks
        .iter()
        .max_by_key(|(id, deck)| (is_bundled(*id), deck.cards.len()));
    let mut cards = deck.map_or(Vec::new(), |(_, deck)| deck.cards.clone());
    if !is_bundled(subject.id) {
        let own = content
            .cards
            .iter()
            .filter(|(id, _)| id.pack() == subject.id.pack())
            .take(MOST_OWN_KINDS);
        cards.extend(own.flat_map(|(id, _)| [id; 2]).map(|id| face(id, random)));
    }
    cards
}

fn face(kind: Name, random: &mut Random) -> Face {
    Face {
        kind,
        suit: random.pick(Suit::ALL).copied(),
        rank: Some(1 + random.below(13) as u8),
    }
}

/// Gives the marks and piled cards that the subject's effects are paid with.
fn supply_costs(book: &Rulebook, subject: &LessonSubject, state: &mut State, seat: Seat) {
    for effect in subject
        .skill
        .iter()
        .flat_map(|skill| &book.script(*skill).effects)
    {
        if let Some((mark, count)) = effect.cost.mark {
            state.add_mark(
                NoteKey::mark(seat, mark),
                count.saturating_mul(2),
                Lasts::Game,
            );
        }
        if let Some(Pool::Own(_, Some(pile))) =
            effect.selection.cards.as_ref().map(|cards| &cards.pool)
        {
            for card in state.draw_pile.iter().take(2).copied().collect::<Vec<_>>() {
                state.relocate(card, Place::Pile(seat, *pile));
                state.card_mut(card).seen_by = Seats::ALL;
            }
        }
    }
}

/// Puts some equipment, and now and then a delayed trick, in front of a player.
fn furnish(book: &Rulebook, state: &mut State, seat: Seat, random: &mut Random) {
    for card_type in CardType::SLOTS.into_iter().chain([CardType::DelayedTrick]) {
        let place = if card_type.slot().is_some() {
            Place::Equipment(seat)
        } else {
            Place::Delayed(seat)
        };
        let is_of_type = |card: &&crate::engine::state::CardId| {
            book.card(state.card(**card).face.kind).card_type == card_type
        };
        let odds = if matches!(card_type, CardType::Weapon | CardType::OffensiveHorse) {
            3
        } else {
            5
        };
        if random.below(odds) == 0
            && !state.cards_at(place).iter().any(|card| is_of_type(&card))
            && let Some(&card) = state.draw_pile.iter().find(is_of_type)
        {
            state.relocate(card, place);
            state.card_mut(card).seen_by = Seats::ALL;
        }
    }
}

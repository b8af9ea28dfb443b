//! The checks of `expect`, and comparing them with a game that is at rest.

use std::collections::BTreeSet;
use std::fmt::Display;

use itertools::Itertools;

use super::card_matching::converted_face;
use super::describe::card_notation;
use super::event_counts::EventFilter;
use super::format::StopPoint;
use super::question_counts::{AskedQuestion, QuestionFilter};
use super::values::{ValueWriter, WrittenValue};
use crate::base::source::{Diagnostic, Location};
use crate::base::{Keyword, Name, Seat, can_pair_all};
use crate::engine::content::Face;
use crate::engine::rules::Game;
use crate::engine::state::{
    CardId, GeneralPileKey, GeneralPosition, Holder, NoteKey, Place, State, Value,
};

/// How many cards a report shows of a draw pile that was expected to be empty.
const DRAW_PILE_CARDS_SHOWN: usize = 5;

/// One key of `expect`, and what it asserts.
pub(super) struct Expectation {
    /// The key in full, such as `expect.b.hp`.
    pub label: String,
    pub location: Location,
    pub assertion: Assertion,
}

pub(super) enum Assertion {
    /// The value is this text, as [`StoppedGame::read`] writes it.
    Equals(Observable, String),
    /// The place holds exactly these cards. Of the draw pile, only the top is compared.
    Cards(Place, Vec<Face>),
    /// In those places, the player knows exactly these cards.
    Sees(Seat, SeenPlaces, Vec<Face>),
    /// There have been so many, or with `None` at least one.
    Count(Counted, Option<usize>),
    /// The note has this value, which the report shows as this text.
    Note(WantedNote, WrittenValue, String),
}

#[derive(Clone, Copy)]
pub(super) enum SeenPlaces {
    /// The hands and piles of everybody but the viewer, and the game's piles.
    OfOthers,
    /// The viewer's own face-up hand cards.
    FaceUp,
    Hand(Seat),
    /// One of the player's piles, or all of them.
    Piles(Seat, Option<Name>),
}

pub(super) enum Counted {
    Events(EventFilter),
    Questions(QuestionFilter),
}

/// The marks or notes that a check names.
#[derive(Clone, Copy)]
pub(super) struct WantedNote {
    pub holder: Holder,
    pub name: Name,
    /// `None` admits a note that is about anybody.
    pub about: Option<Seat>,
}

impl WantedNote {
    fn admits(self, key: NoteKey) -> bool {
        key.holder == self.holder
            && is_named(key.name, self.name)
            && (self.about.is_none() || self.about == key.about)
    }
}

/// A value of the game that can be compared as text.
pub(super) enum Observable {
    /// A player's single value, by its key, such as `hp`.
    Attribute(Seat, String),
    Skills(Seat),
    SkillState(Seat, Name),
    /// How many cards fit in the equipment slot with this index.
    Slots(Seat, usize),
    /// A general of the second player, if the first knows it.
    SeenGeneral(Seat, Seat, GeneralPosition),
    Reserves(Seat),
    /// Those of the second player's reserves that the first knows.
    SeenReserves(Seat, Seat),
    Effects(Seat),
    Distance(Seat, Seat),
    MarkCount(WantedNote),
    MarkNames(Holder),
    NoteNames(Holder),
    /// The names of the second player's notes that the first sees.
    SeenNotesOf(Seat, Seat),
    PileNames(Seat),
    GamePileNames,
    SeenNotes(Seat),
    RuleTexts(Seat),
    Turn,
    Stopped,
    Winners,
}

/// The two sides of a failed check, as a report shows them.
struct ExpectedAndActual {
    expected: String,
    actual: String,
}

/// A game at the point where checks are made.
pub(super) struct StoppedGame<'a> {
    pub game: &'a Game,
    /// The players' ids, by seat.
    pub players: &'a [String],
    pub stop_point: StopPoint,
    /// The questions so far.
    pub questions: &'a [AskedQuestion],
}

pub(super) fn write_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// A list in sorted order and without repeats, so that equal sets are equal as text.
pub(super) fn write_set<T: Display + Ord>(items: impl IntoIterator<Item = T>) -> String {
    write_list(BTreeSet::from_iter(items))
}

/// Whether `wanted` names this mark or pile. A bare name stands for every pack's.
fn is_named(name: Name, wanted: Name) -> bool {
    name == wanted || name.bare() == wanted
}

impl StoppedGame<'_> {
    pub fn check(&self, expectation: &Expectation) -> Result<(), Diagnostic> {
        let comparison = match &expectation.assertion {
            Assertion::Equals(observable, expected) => self.compare_value(observable, expected),
            Assertion::Cards(place, expected) => self.compare_cards(*place, expected),
            Assertion::Sees(viewer, places, expected) => {
                self.compare_seen_cards(*viewer, *places, expected)
            }
            Assertion::Count(counted, expected) => self.compare_count(counted, *expected),
            Assertion::Note(wanted, expected, text) => self.compare_note(*wanted, expected, text),
        };
        let Err(ExpectedAndActual { expected, actual }) = comparison else {
            return Ok(());
        };
        let label = &expectation.label;
        let message = text!(
            "{label}: expected {expected}, found {actual}",
            "{label}：应为 {expected}，实为 {actual}"
        );
        Err(Diagnostic::error(message).at(expectation.location.clone()))
    }

    fn compare_value(
        &self,
        observable: &Observable,
        expected: &str,
    ) -> Result<(), ExpectedAndActual> {
        let actual = self.read(observable);
        if actual == expected {
            return Ok(());
        }
        Err(ExpectedAndActual {
            expected: expected.into(),
            actual,
        })
    }

    fn compare_cards(&self, place: Place, expected: &[Face]) -> Result<(), ExpectedAndActual> {
        let state = self.game.state();
        let actual = cards_to_compare(&state, place, expected.len());
        // A converted delayed trick goes by either of its names.
        let fits = |pattern: &Face, id: &CardId| {
            let card = state.card(*id);
            card.face.matches(pattern) || converted_face(card).matches(pattern)
        };
        let are_equal = if expected.len() != actual.len() {
            false
        } else if place == Place::DrawPile {
            let mut pairs = expected.iter().zip(&actual);
            pairs.all(|(pattern, id)| fits(pattern, id))
        } else {
            can_pair_all(expected, &actual, fits)
        };
        if are_equal {
            return Ok(());
        }
        let faces = actual.iter().map(|id| converted_face(state.card(*id)));
        Err(self.different_cards(expected, &faces.collect_vec()))
    }

    fn compare_count(
        &self,
        counted: &Counted,
        expected: Option<usize>,
    ) -> Result<(), ExpectedAndActual> {
        let actual = match counted {
            Counted::Events(filter) => filter.count(self.game),
            Counted::Questions(filter) => filter.count(self.questions),
        };
        let expected = match expected {
            Some(count) if count != actual => count.to_string(),
            None if actual == 0 => ">= 1".into(),
            _ => return Ok(()),
        };
        Err(ExpectedAndActual {
            expected,
            actual: actual.to_string(),
        })
    }

    fn compare_note(
        &self,
        wanted: WantedNote,
        expected: &WrittenValue,
        text: &str,
    ) -> Result<(), ExpectedAndActual> {
        let state = self.game.state();
        let writer = ValueWriter {
            book: &self.game.book,
            state: &state,
            players: self.players,
        };
        for value in note_values(&state, wanted) {
            if expected.fits(value, &state, self.players) {
                continue;
            }
            let actual = match value {
                Value::Nil => "nil".into(),
                _ => writer.value(value).unwrap_or_else(|| format!("{value:?}")),
            };
            return Err(ExpectedAndActual {
                expected: text.into(),
                actual,
            });
        }
        Ok(())
    }

    fn compare_seen_cards(
        &self,
        viewer: Seat,
        places: SeenPlaces,
        expected: &[Face],
    ) -> Result<(), ExpectedAndActual> {
        let actual = match places {
            SeenPlaces::OfOthers => self.seen_cards(viewer),
            SeenPlaces::FaceUp => self.face_up_cards(viewer),
            SeenPlaces::Hand(seat) => self.game.view(Some(viewer)).player(seat).hand,
            SeenPlaces::Piles(seat, wanted) => self.seen_in_piles(viewer, seat, wanted),
        };
        if expected.len() == actual.len()
            && can_pair_all(expected, &actual, |pattern, face| face.matches(pattern))
        {
            return Ok(());
        }
        Err(self.different_cards(expected, &actual))
    }

    fn different_cards(&self, expected: &[Face], actual: &[Face]) -> ExpectedAndActual {
        let notation = |face: &Face| card_notation(&self.game.book, *face);
        ExpectedAndActual {
            expected: write_list(expected.iter().map(notation)),
            actual: write_list(actual.iter().map(notation)),
        }
    }

    /// The cards that the viewer knows in the others' hands, and then in their piles and the game's.
    fn seen_cards(&self, viewer: Seat) -> Vec<Face> {
        let table = self.game.view(Some(viewer)).table();
        let mut others = table.players;
        others.remove(viewer.index());
        let mut seen: Vec<Face> = Vec::new();
        for player in &others {
            seen.extend(&player.hand);
        }
        for player in &others {
            for (_, cards) in &player.piles {
                seen.extend(cards.iter().flatten());
            }
        }
        for (_, cards) in &table.board.piles {
            seen.extend(cards.iter().flatten());
        }
        seen
    }

    fn face_up_cards(&self, seat: Seat) -> Vec<Face> {
        let state = self.game.state();
        let cards = state.face_up_cards(seat);
        cards.map(|id| state.card(id).face).collect()
    }

    fn seen_in_piles(&self, viewer: Seat, seat: Seat, wanted: Option<Name>) -> Vec<Face> {
        let mut seen = Vec::new();
        for (name, cards) in self.game.view(Some(viewer)).player(seat).piles {
            if wanted.is_none_or(|wanted| is_named(name, wanted)) {
                seen.extend(cards.into_iter().flatten());
            }
        }
        seen
    }

    fn write_generals(&self, ids: impl IntoIterator<Item = Name>) -> String {
        let generals = &self.game.book.content.generals;
        write_list(ids.into_iter().map(|id| generals.short_id(id)))
    }

    fn read(&self, observable: &Observable) -> String {
        let state = self.game.state();
        match *observable {
            Observable::Attribute(seat, ref key) => self.read_attribute(seat, key),
            Observable::Skills(seat) => self.read_skills(seat),
            Observable::SkillState(seat, skill) => {
                name_or_none(self.game.skill_state(seat, skill).map(Keyword::name))
            }
            Observable::SeenGeneral(viewer, seat, position) => {
                let player = self.game.view(Some(viewer)).player(seat);
                let generals = &self.game.book.content.generals;
                match player.known_general(position) {
                    Some(id) => generals.short_id(id).to_string(),
                    None => false.to_string(),
                }
            }
            Observable::Reserves(seat) => {
                self.write_generals(state.generals_in(GeneralPileKey::reserves(seat)))
            }
            Observable::SeenReserves(viewer, seat) => {
                let mut piles = self.game.view(Some(viewer)).general_piles(Some(seat));
                piles.retain(|(name, _)| GeneralPileKey::of(seat, *name).is_reserves());
                let generals = piles.into_iter().flat_map(|(_, generals)| generals);
                self.write_generals(generals.flatten())
            }
            Observable::Effects(seat) => {
                let armable = &self.game.book.armable;
                let ids = state.player(seat).skills.iter().map(|grant| grant.skill);
                let effects = ids.filter(|id| armable.get(*id).is_some());
                write_set(effects.map(|id| armable.short_id(id)))
            }
            Observable::Slots(seat, slot) => state.player(seat).slots[slot].to_string(),
            Observable::Distance(from, to) => self.game.distance(from, to).to_string(),
            Observable::NoteNames(holder) => {
                let keys = state.notes.iter().map(|note| note.key);
                let keys = keys.filter(|key| key.holder == holder && !key.is_mark);
                write_set(keys.map(|key| key.name.bare()))
            }
            Observable::SeenNotesOf(viewer, seat) => {
                let notes = self.game.view(Some(viewer)).player(seat).notes;
                write_set(notes.iter().map(|(name, _)| name.bare()))
            }
            Observable::MarkCount(wanted) => mark_count(&state, wanted).to_string(),
            Observable::MarkNames(holder) => {
                let marks = state.marks(holder);
                write_set(marks.iter().map(|(key, _)| key.name.bare()))
            }
            Observable::PileNames(seat) => {
                let piles = &state.player(seat).piles;
                write_set(piles.iter().map(|(name, _)| name.bare()))
            }
            Observable::GamePileNames => write_set(state.piles.iter().map(|(name, _)| name.bare())),
            Observable::SeenNotes(viewer) => self.read_seen_notes(viewer),
            Observable::RuleTexts(seat) => {
                let players = self.game.view(None).table().players;
                let texts = &players[seat.index()].texts;
                write_set(texts.iter().map(|(_, term)| term.bare()))
            }
            Observable::Turn => self.players[state.turn.player.index()].clone(),
            Observable::Stopped => self.stop_point.word().into(),
            Observable::Winners => {
                let winners = state.outcome.map(|outcome| outcome.winners);
                let winners = winners.unwrap_or_default();
                let seats = state.seats().filter(|seat| winners.contains(*seat));
                write_set(seats.map(|seat| &self.players[seat.index()]))
            }
        }
    }

    fn read_attribute(&self, seat: Seat, key: &str) -> String {
        let state = self.game.state();
        let player = state.player(seat);
        let generals = &self.game.book.content.generals;
        match key {
            "alive" => player.is_alive().to_string(),
            "general" => name_or_none(player.true_general().map(|id| generals.short_id(id))),
            "deputy" => {
                let deputy = player.true_general_at(GeneralPosition::Deputy);
                name_or_none(deputy.map(|id| generals.short_id(id)))
            }
            "hidden" => write_set(player.hidden.iter().map(|general| general.position.word())),
            "struck" => write_set(player.struck.iter().map(|position| position.word())),
            "role" => name_or_none(player.role),
            "kingdom" => name_or_none(player.kingdom),
            "gender" => player.gender.word().into(),
            "hp" => player.hp.to_string(),
            "max_hp" => player.max_hp.to_string(),
            "shield" => player.shield.to_string(),
            "charge" => self.game.charge(seat).points.to_string(),
            "max_charge" => self.game.charge(seat).max.to_string(),
            "concealed" => player.concealed.is_some().to_string(),
            "hand_size" => player.hand.len().to_string(),
            "attack_range" => self.game.attack_range(seat).to_string(),
            "hand_limit" => self.game.hand_limit(seat).to_string(),
            "score" => match state.outcome.and_then(|outcome| outcome.scores) {
                Some(scores) => scores[seat.index()].to_string(),
                None => name_or_none(None),
            },
            "chained" => player.chained.to_string(),
            "face_down" => player.face_down.to_string(),
            _ => name_or_none(None),
        }
    }

    /// Leaves out what equipment grants, since that is not in the catalog of skills.
    fn read_skills(&self, seat: Seat) -> String {
        let skills = &self.game.book.skills;
        let state = self.game.state();
        let grants = state.player(seat).skills.iter();
        let ids = grants
            .filter(|grant| skills.get(grant.skill).is_some())
            .map(|grant| skills.short_id(grant.skill));
        write_set(ids)
    }

    fn read_seen_notes(&self, viewer: Seat) -> String {
        let table = self.game.view(Some(viewer)).table();
        let on_board = table.board.notes.iter();
        let mut names: Vec<Name> = on_board.map(|(name, _)| name.bare()).collect();
        for player in table.players {
            names.extend(player.notes.iter().map(|(name, _)| name.bare()));
            names.extend(player.card_marks.iter().map(|mark| mark.name.bare()));
        }
        write_set(names)
    }
}

pub(super) fn name_or_none(name: Option<Name>) -> String {
    name.map_or("none", Name::as_str).to_string()
}

/// The values that a check of a note is about, or nil alone if there are none. A note that is about
/// nobody is meant before those that are about somebody.
fn note_values(state: &State, wanted: WantedNote) -> Vec<&Value> {
    let mut notes = state.notes.iter().collect_vec();
    notes.retain(|note| !note.key.is_mark && wanted.admits(note.key));
    if notes.is_empty() {
        return vec![&Value::Nil];
    }
    if notes.iter().any(|note| note.key.about.is_none()) {
        notes.retain(|note| note.key.about.is_none());
    }
    notes.iter().map(|note| &note.value).collect()
}

fn mark_count(state: &State, wanted: WantedNote) -> i64 {
    let marks = state.marks(wanted.holder);
    marks
        .into_iter()
        .filter(|(key, _)| wanted.admits(*key))
        .map(|(_, count)| i64::from(count))
        .sum()
}

/// The cards in a place. Of the draw pile it takes as many as are expected, top first.
fn cards_to_compare(state: &State, place: Place, expected_count: usize) -> Vec<CardId> {
    match place {
        Place::DrawPile => {
            let depth = match expected_count {
                0 => DRAW_PILE_CARDS_SHOWN,
                count => count,
            };
            state.draw_pile.iter().rev().take(depth).copied().collect()
        }
        Place::Pile(seat, wanted) => cards_in_piles(&state.player(seat).piles, wanted),
        Place::GamePile(wanted) => cards_in_piles(&state.piles, wanted),
        _ => state.cards_at(place).to_vec(),
    }
}

fn cards_in_piles(piles: &[(Name, Vec<CardId>)], wanted: Name) -> Vec<CardId> {
    let mut cards = Vec::new();
    for (name, pile) in piles {
        if is_named(*name, wanted) {
            cards.extend_from_slice(pile);
        }
    }
    cards
}

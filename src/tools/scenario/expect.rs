//! The `expect` table: reading it, and comparing it with the game.

use super::describe::card_notation;
use super::format::{EXPECTED_TABLE, OFFERED, StopPoint};
use super::plan::Planner;
use crate::base::source::{Diagnostic, Location};
use crate::base::{Keyword, Name, Seat, did_you_mean};
use crate::engine::content::{Face, Node, TomlEntry, TomlValue};
use crate::engine::rules::{Game, Rulebook};
use crate::engine::state::{CardId, Holder, Place, State};

pub(super) struct Expectation {
    /// The key as written, such as `b.hp`.
    label: String,
    location: Location,
    claim: Claim,
}

enum Claim {
    /// A value as [`StoppedGame::read`] spells it.
    Is(Observable, String),
    Cards(Place, Vec<Face>),
    /// What a player knows of the others' hands and piles.
    Sees(Seat, Vec<Face>),
}

enum Observable {
    /// The key of a single value.
    Player(Seat, String),
    Skills(Seat),
    Mark(Seat, Name),
    MarkNames(Seat),
    PileNames(Seat),
    SeenNotes(Seat),
    Texts(Seat),
    Turn,
    Stopped,
    Winners,
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!(
        "[{}]",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn set<T: ToString + Ord>(items: impl IntoIterator<Item = T>) -> String {
    list(items.into_iter().collect::<std::collections::BTreeSet<_>>())
}

impl Planner<'_> {
    pub(super) fn checks(&mut self, scenario: &Node, mode: Name) -> Vec<Expectation> {
        let mut checks = Vec::new();
        for entry in scenario
            .table("expect")
            .iter()
            .filter(|entry| entry.key != OFFERED)
        {
            if !matches!(entry.node.value, TomlValue::Table(_)) {
                checks.extend(
                    self.table_claim(entry)
                        .map(|claim| Expectation::new("expect", entry, claim)),
                );
                continue;
            }
            match self.names.player(&entry.key) {
                Ok(seat) => {
                    let owner = format!("expect.{}", entry.key);
                    for field in entry.node.entries() {
                        checks.extend(self.player_checks(&owner, seat, field, mode));
                    }
                }
                Err(unknown) => {
                    let key = did_you_mean(&entry.key, EXPECTED_TABLE.iter().map(|key| key.name));
                    self.mistakes
                        .push(unknown.help(key).at(entry.location.clone()));
                }
            }
        }
        checks
    }

    fn table_claim(&mut self, TomlEntry { key, node, .. }: &TomlEntry) -> Option<Claim> {
        let id = |names: &super::names::NameResolver, id: &str| {
            Ok(names.players[names.player(id)?.index()].clone())
        };
        Some(match key.as_str() {
            "discard_pile" => Claim::Cards(Place::DiscardPile, self.cards(node.items())),
            "draw_pile" => Claim::Cards(Place::DrawPile, self.cards(node.items())),
            "turn" => Claim::Is(Observable::Turn, self.resolve(Some(node), id)?),
            "stopped" => Claim::Is(Observable::Stopped, node.as_str()?.into()),
            "winners" => Claim::Is(Observable::Winners, set(self.resolve_all(node.items(), id))),
            _ => return None,
        })
    }

    fn player_checks(
        &mut self,
        owner: &str,
        seat: Seat,
        field: &TomlEntry,
        mode: Name,
    ) -> Vec<Expectation> {
        if !["marks", "piles"].contains(&field.key.as_str()) || field.node.entries().is_empty() {
            return self
                .player_claim(seat, field, mode)
                .map(|claim| Expectation::new(owner, field, claim))
                .into_iter()
                .collect();
        }
        let owner = format!("{owner}.{}", field.key);
        let check = |entry: &TomlEntry| {
            // A bare name stands for every pack's.
            let name = self.mark_name(entry, &[]).map(|name| {
                if entry.key.contains(':') {
                    name
                } else {
                    name.bare()
                }
            })?;
            let claim = match entry.node.as_integer() {
                Some(count) => Claim::Is(Observable::Mark(seat, name), count.to_string()),
                None => Claim::Cards(Place::Pile(seat, name), self.cards(entry.node.items())),
            };
            Some(Expectation::new(&owner, entry, claim))
        };
        field.node.entries().iter().filter_map(check).collect()
    }

    fn player_claim(
        &mut self,
        seat: Seat,
        TomlEntry { key, node, .. }: &TomlEntry,
        mode: Name,
    ) -> Option<Claim> {
        let book = self.names.book;
        let is = |value: &dyn ToString| {
            Claim::Is(Observable::Player(seat, key.clone()), value.to_string())
        };
        Some(match (key.as_str(), &node.value) {
            ("hand", _) => Claim::Cards(Place::Hand(seat), self.cards(node.items())),
            ("equipment", _) => Claim::Cards(Place::Equipment(seat), self.cards(node.items())),
            ("delayed", _) => Claim::Cards(Place::Delayed(seat), self.cards(node.items())),
            ("marks", _) => Claim::Is(Observable::MarkNames(seat), "[]".into()),
            ("piles", _) => Claim::Is(Observable::PileNames(seat), "[]".into()),
            ("sees", _) => Claim::Sees(seat, self.cards(node.items())),
            ("sees_notes", _) => {
                let names = self.resolve_all(node.items(), |names, name| names.mark(name, &[]));
                Claim::Is(
                    Observable::SeenNotes(seat),
                    set(names.into_iter().map(Name::bare)),
                )
            }
            ("texts", _) => {
                let terms = self.resolve_all(node.items(), |names, id| names.term(id));
                Claim::Is(
                    Observable::Texts(seat),
                    set(terms.into_iter().map(Name::bare)),
                )
            }
            ("skills", _) => {
                let skills = self.resolve_all(node.items(), |names, id| names.skill(id));
                Claim::Is(
                    Observable::Skills(seat),
                    set(skills.into_iter().map(|id| book.skills.short_id(id))),
                )
            }
            ("general", _) => is(&book
                .content
                .generals
                .short_id(self.resolve(Some(node), |names, id| names.general(id))?)),
            ("role", _) => is(&self.resolve(Some(node), |names, id| names.role(mode, id))?),
            ("kingdom", _) => is(&self.resolve(Some(node), |names, id| names.kingdom(id))?),
            (_, TomlValue::String(word)) => is(word),
            (_, TomlValue::Integer(number)) => is(number),
            (_, TomlValue::Bool(flag)) => is(flag),
            _ => return None,
        })
    }
}

/// A game whose run has stopped.
pub(super) struct StoppedGame<'a> {
    pub game: &'a Game,
    pub players: &'a [String],
    pub stopped: StopPoint,
}

impl Expectation {
    fn new(owner: &str, entry: &TomlEntry, claim: Claim) -> Expectation {
        Expectation {
            label: format!("{owner}.{}", entry.key),
            location: entry.location.clone(),
            claim,
        }
    }

    pub fn failure(&self, ending: &StoppedGame) -> Option<Diagnostic> {
        let (book, state) = (&*ending.game.book, ending.game.state());
        let (expected, actual) = match &self.claim {
            Claim::Is(fact, expected) => (
                expected.clone(),
                Some(ending.read(fact, &state)).filter(|actual| actual != expected)?,
            ),
            Claim::Cards(place, expected) => compare_cards(book, &state, *place, expected)?,
            Claim::Sees(viewer, expected) => compare_sight(ending.game, *viewer, expected)?,
        };
        let label = &self.label;
        let message = text!(
            "{label}: expected {expected}, found {actual}",
            "{label}：应为 {expected}，实为 {actual}"
        );
        Some(Diagnostic::error(message).at(self.location.clone()))
    }
}

impl StoppedGame<'_> {
    fn read(&self, fact: &Observable, state: &State) -> String {
        let book = &self.game.book;
        let marks = |seat: &Seat| state.marks(Holder::Player(*seat)).into_iter();
        match fact {
            Observable::Player(seat, key) => {
                let player = state.player(*seat);
                let or_none = |name: Option<Name>| name.map_or("none", Name::as_str).to_string();
                match key.as_str() {
                    "alive" => player.is_alive().to_string(),
                    "general" => {
                        or_none(player.general.map(|id| book.content.generals.short_id(id)))
                    }
                    "role" => or_none(player.role),
                    "kingdom" => or_none(player.kingdom),
                    "gender" => player.gender.word().into(),
                    "hp" => player.hp.to_string(),
                    "max_hp" => player.max_hp.to_string(),
                    "shield" => player.shield.to_string(),
                    "hand_size" => player.hand.len().to_string(),
                    "chained" => player.chained.to_string(),
                    "face_down" => player.face_down.to_string(),
                    _ => or_none(None),
                }
            }
            Observable::Skills(seat) => {
                let held = state.player(*seat).skills.iter().map(|held| held.skill);
                set(held
                    .filter(|id| book.skills.get(*id).is_some())
                    .map(|id| book.skills.short_id(id)))
            }
            Observable::Mark(seat, name) => {
                let counts =
                    marks(seat).filter(|(key, _)| [key.name, key.name.bare()].contains(name));
                counts
                    .map(|(_, count)| i64::from(count))
                    .sum::<i64>()
                    .to_string()
            }
            Observable::MarkNames(seat) => set(marks(seat).map(|(key, _)| key.name.bare())),
            Observable::PileNames(seat) => set(state
                .player(*seat)
                .piles
                .iter()
                .map(|(name, _)| name.bare())),
            Observable::SeenNotes(viewer) => {
                let players = self.game.view(Some(*viewer)).table().players;
                let notes = players
                    .iter()
                    .flat_map(|player| &player.notes)
                    .map(|(name, _)| name);
                let marks = players
                    .iter()
                    .flat_map(|player| &player.card_marks)
                    .map(|mark| &mark.name);
                set(notes.chain(marks).map(|name| name.bare()))
            }
            Observable::Texts(seat) => set(self.game.view(None).table().players[seat.index()]
                .texts
                .iter()
                .map(|(_, term)| term.bare())),
            Observable::Turn => self.players[state.turn.player.index()].clone(),
            Observable::Stopped => self.stopped.word().into(),
            Observable::Winners => {
                let winners = state
                    .outcome
                    .map(|outcome| outcome.winners)
                    .unwrap_or_default();
                set(state
                    .seats()
                    .filter(|seat| winners.contains(*seat))
                    .map(|seat| &self.players[seat.index()]))
            }
        }
    }
}

/// The expected and the actual cards, if they differ. A converted delayed trick goes by either of its names.
fn compare_cards(
    book: &Rulebook,
    state: &State,
    place: Place,
    expected: &[Face],
) -> Option<(String, String)> {
    const SHOWN_OF_DRAW_PILE: usize = 5;
    let actual: Vec<CardId> = match place {
        Place::DrawPile => {
            let depth = if expected.is_empty() {
                SHOWN_OF_DRAW_PILE
            } else {
                expected.len()
            };
            state.draw_pile.iter().rev().take(depth).copied().collect()
        }
        Place::Pile(seat, wanted) => {
            let piles = state
                .player(seat)
                .piles
                .iter()
                .filter(|(name, _)| [*name, name.bare()].contains(&wanted));
            piles.flat_map(|(_, cards)| cards).copied().collect()
        }
        _ => state.cards_at(place).to_vec(),
    };
    let shown = |id: &CardId| Face {
        kind: state.card(*id).acts_as.unwrap_or(state.card(*id).face.kind),
        ..state.card(*id).face
    };
    let fits = |pattern: usize, card: usize| {
        [state.card(actual[card]).face, shown(&actual[card])]
            .iter()
            .any(|face| face.matches(&expected[pattern]))
    };
    let holds = expected.len() == actual.len()
        && match place {
            Place::DrawPile => (0..actual.len()).all(|index| fits(index, index)),
            _ => pairs_off(expected.len(), actual.len(), &fits),
        };
    let notation = |face| card_notation(book, face);
    (!holds).then(|| {
        (
            list(expected.iter().copied().map(notation)),
            list(actual.iter().map(shown).map(notation)),
        )
    })
}

/// The expected and the actual cards that a viewer knows in the others' hands and piles, if they differ.
fn compare_sight(game: &Game, viewer: Seat, expected: &[Face]) -> Option<(String, String)> {
    let mut others = game.view(Some(viewer)).table().players;
    others.remove(viewer.index());
    let piled = others
        .iter()
        .flat_map(|player| &player.piles)
        .flat_map(|(_, cards)| cards)
        .flatten();
    let actual: Vec<Face> = others
        .iter()
        .flat_map(|player| &player.hand)
        .chain(piled)
        .copied()
        .collect();
    let holds = expected.len() == actual.len()
        && pairs_off(expected.len(), actual.len(), &|pattern, card| {
            actual[card].matches(&expected[pattern])
        });
    let written = |faces: &[Face]| list(faces.iter().map(|face| card_notation(&game.book, *face)));
    (!holds).then(|| (written(expected), written(&actual)))
}

/// Whether each pattern can be given a card of its own.
pub(super) fn pairs_off(
    patterns: usize,
    cards: usize,
    fits: &dyn Fn(usize, usize) -> bool,
) -> bool {
    fn assign(
        pattern: usize,
        owners: &mut [Option<usize>],
        tried: &mut [bool],
        fits: &dyn Fn(usize, usize) -> bool,
    ) -> bool {
        let free = (0..owners.len()).find(|card| owners[*card].is_none() && fits(pattern, *card));
        let card = free.or_else(|| {
            (0..owners.len()).find(|&card| {
                fits(pattern, card)
                    && !std::mem::replace(&mut tried[card], true)
                    && owners[card].is_some_and(|owner| assign(owner, owners, tried, fits))
            })
        });
        card.inspect(|card| owners[*card] = Some(pattern)).is_some()
    }
    let mut owners = vec![None; cards];
    (0..patterns).all(|pattern| assign(pattern, &mut owners, &mut vec![false; cards], fits))
}

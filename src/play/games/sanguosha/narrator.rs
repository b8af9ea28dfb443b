//! Narration in both languages at once, and the terms and places of the protocol.

use std::sync::Arc;

use crate::base::{Keyword, Name, Seat, Text};
use crate::engine::content::Face;
use crate::engine::narration::{Narrator, card_face};
use crate::engine::rules::{Game, Rulebook};
use crate::engine::state::Place;
use crate::protocol::{self, Card, Rule, Term, Zone};

pub(super) struct BilingualNarrator {
    pub book: Arc<Rulebook>,
    narrators: [Narrator; 2],
}

impl BilingualNarrator {
    pub fn new(book: Arc<Rulebook>) -> BilingualNarrator {
        BilingualNarrator {
            narrators: Narrator::in_both_languages(&book),
            book,
        }
    }

    pub fn text(&self, say: impl Fn(&Narrator) -> String) -> Text {
        Text::each(|lang| say(&self.narrators[lang as usize]))
    }

    pub fn text_if(&self, say: impl Fn(&Narrator) -> Option<String>) -> Option<Text> {
        Some(Text {
            en: say(&self.narrators[0])?,
            zh: say(&self.narrators[1])?,
        })
    }

    pub fn texts(&self, say: impl Fn(&Narrator) -> Vec<String>) -> Vec<Text> {
        Text::pair_up(say(&self.narrators[0]), say(&self.narrators[1]))
    }

    /// Runs `tell` with words that address a seat.
    pub fn addressing<T>(&mut self, reader: Seat, tell: impl FnOnce(&BilingualNarrator) -> T) -> T {
        self.narrators
            .iter_mut()
            .for_each(|narrator| narrator.reader = Some(reader));
        let told = tell(self);
        self.narrators
            .iter_mut()
            .for_each(|narrator| narrator.reader = None);
        told
    }

    /// Calls seats after their generals, numbered where two are the same.
    pub fn name_seats(&mut self, game: &Game) {
        let generals: Vec<Option<Name>> =
            game.read(|state| state.players.iter().map(|it| it.general).collect());
        for narrator in &mut self.narrators {
            narrator.enter_mode(game.read(|state| state.mode));
            let names: Vec<Option<String>> = generals
                .iter()
                .map(|id| id.map(|id| narrator.general(id)))
                .collect();
            let name = |(number, name): (usize, &Option<String>)| match name {
                Some(only) if names.iter().filter(|other| *other == name).count() == 1 => {
                    only.clone()
                }
                Some(name) => format!("{name}#{number}"),
                None => say!(narrator, "Seat {number}", "{number}号位"),
            };
            narrator.seat_names = (1..).zip(&names).map(name).collect();
        }
    }

    /// Until the next [`BilingualNarrator::name_seats`], seats go by their numbers.
    pub fn number_seats(&mut self) {
        self.narrators
            .iter_mut()
            .for_each(|narrator| narrator.seat_names.clear());
    }

    pub fn card(&self, face: Face) -> Card {
        card_face(&self.book, face)
    }

    /// The rule of the card, general, skill or mode with this id.
    pub fn rule(&self, id: Name) -> Option<String> {
        let (book, content) = (&self.book, &self.book.content);
        let kinds = [
            ("card", content.cards.get(id).is_some()),
            ("skill", book.skills.get(id).is_some()),
            ("general", content.generals.get(id).is_some()),
            ("mode", content.modes.get(id).is_some()),
        ];
        kinds
            .into_iter()
            .find(|(_, has_it)| *has_it)
            .map(|(kind, _)| Rule::key(kind, id))
    }

    /// A skill, a kind of card or a mode.
    pub fn title(&self, id: Name) -> Term {
        Term {
            rule: self.rule(id),
            ..Term::new(id, self.book.title(id))
        }
    }

    pub fn general(&self, id: Name) -> Term {
        Term {
            rule: Some(Rule::key("general", id)),
            ..Term::new(id, self.text(|narrator| narrator.general(id)))
        }
    }

    /// An option, mark, pile or note.
    pub fn word(&self, id: Name) -> Term {
        Term {
            rule: self.rule(id),
            ..Term::new(id, self.text(|narrator| narrator.word(id)))
        }
    }
}

pub(super) fn keyword(keyword: impl Keyword) -> Term {
    Term::new(keyword.word(), keyword.text())
}

/// `None` outside the game.
pub(super) fn place(place: Place) -> Option<protocol::Place> {
    let (zone, pile) = match place {
        Place::Void => return None,
        Place::Processing => (Zone::Table, None),
        Place::Hand(_) => (Zone::Hand, None),
        Place::Equipment(_) => (Zone::Equipment, None),
        Place::Delayed(_) => (Zone::Delayed, None),
        Place::Pile(_, name) => (Zone::Pile, Some(name.as_str())),
        Place::DrawPile | Place::DiscardPile => (Zone::Pile, Some(place.zone().word())),
    };
    Some(protocol::Place {
        pile: pile.map(String::from),
        ..protocol::Place::new(zone, place.holder(), None)
    })
}

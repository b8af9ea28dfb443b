//! Narration in both languages at once, and the terms and places of the protocol.

use std::sync::Arc;

use crate::base::{Keyword, Name, Seat, Text};
use crate::engine::content::Face;
use crate::engine::narration::{Narrator, card_face};
use crate::engine::rules::{Game, PlayerStatus, Rulebook, ScriptId, ScriptKind};
use crate::engine::state::Place;
use crate::protocol::{self, Card, Rule, Term, Viewpoint, Zone};

pub(super) struct BilingualNarrator {
    pub book: Arc<Rulebook>,
    english: Narrator,
    chinese: Narrator,
}

impl BilingualNarrator {
    pub fn new(book: Arc<Rulebook>) -> BilingualNarrator {
        let [english, chinese] = Narrator::in_both_languages(&book);
        BilingualNarrator {
            book,
            english,
            chinese,
        }
    }

    pub fn text(&self, say: impl Fn(&Narrator) -> String) -> Text {
        Text {
            en: say(&self.english),
            zh: say(&self.chinese),
        }
    }

    /// Like [`BilingualNarrator::text`], where there may be nothing to say.
    pub fn text_if(&self, say: impl Fn(&Narrator) -> Option<String>) -> Option<Text> {
        Some(Text {
            en: say(&self.english)?,
            zh: say(&self.chinese)?,
        })
    }

    pub fn texts(&self, say: impl Fn(&Narrator) -> Vec<String>) -> Vec<Text> {
        Text::from_lists(say(&self.english), say(&self.chinese))
    }

    /// Runs `narrate` with words that address a seat as "you".
    pub fn addressing<T>(
        &mut self,
        reader: Seat,
        narrate: impl FnOnce(&BilingualNarrator) -> T,
    ) -> T {
        self.set_reader(Some(reader));
        let result = narrate(self);
        self.set_reader(None);
        result
    }

    fn set_reader(&mut self, reader: Option<Seat>) {
        self.english.reader = reader;
        self.chinese.reader = reader;
    }

    /// Calls seats after their generals. All viewers are sent the same names, so these come from
    /// what a spectator sees.
    pub fn name_seats(&mut self, game: &Game) {
        let view = game.view(Viewpoint::Spectator);
        let players = view.statuses();
        for narrator in [&mut self.english, &mut self.chinese] {
            narrator.enter_mode(view.mode());
            narrator.seat_names = seat_names(narrator, &players);
        }
    }

    /// Until the next [`BilingualNarrator::name_seats`], seats go by their numbers.
    pub fn number_seats(&mut self) {
        self.english.seat_names.clear();
        self.chinese.seat_names.clear();
    }

    pub fn card(&self, face: Face) -> Card {
        card_face(&self.book, face)
    }

    pub fn cards<'a>(&self, faces: impl IntoIterator<Item = &'a Face>) -> Vec<Card> {
        faces.into_iter().map(|face| self.card(*face)).collect()
    }

    /// A kind of card, or else a skill or a mode.
    pub fn title(&self, id: Name) -> Term {
        let content = &self.book.content;
        let kind = if content.cards.get(id).is_some() {
            "card"
        } else if self.book.skills.get(id).is_some() {
            "skill"
        } else if content.modes.get(id).is_some() {
            "mode"
        } else {
            return Term::new(id, self.book.title(id));
        };
        term_with_rule(kind, id, self.book.title(id))
    }

    /// Like [`BilingualNarrator::title`], but a skill goes before a card that shares its id.
    pub fn skill(&self, id: Name) -> Term {
        if self.book.is_standalone_skill(id) {
            term_with_rule("skill", id, self.book.skill_label(id))
        } else {
            self.title(id)
        }
    }

    pub fn mode(&self, id: Name) -> Term {
        term_with_rule("mode", id, self.book.mode(id).name.clone())
    }

    /// The skill, card or mode that a script belongs to, whatever else has its id.
    pub fn script(&self, id: ScriptId) -> Term {
        let script = self.book.script(id);
        let kind = match script.kind {
            ScriptKind::Skill => "skill",
            ScriptKind::Equipment | ScriptKind::Card => "card",
            ScriptKind::Mode if self.book.is_option_script(script) => "option",
            ScriptKind::Mode => "mode",
        };
        term_with_rule(kind, script.title, self.book.script_title(script))
    }

    pub fn general(&self, id: Name) -> Term {
        term_with_rule("general", id, self.text(|narrator| narrator.general(id)))
    }

    pub fn role(&self, id: Name) -> Term {
        Term::new(id, self.text(|narrator| narrator.role(id)))
    }

    /// A mark, pile, note or term. One that is named after a skill, card or mode has its rule.
    pub fn word(&self, id: Name) -> Term {
        Term {
            rule: self.skill(id).rule,
            ..Term::new(id, self.text(|narrator| narrator.word(id)))
        }
    }
}

fn term_with_rule(kind: &str, id: Name, name: Text) -> Term {
    Term {
        rule: Some(Rule::key(kind, id)),
        ..Term::new(id, name)
    }
}

/// The generals that a player shows, such as "A" or "A/B".
fn shown_generals(narrator: &Narrator, player: &PlayerStatus) -> Option<String> {
    let generals = player.general.into_iter().chain(player.deputy);
    generals
        .map(|id| narrator.general(id))
        .reduce(|main, deputy| format!("{main}/{deputy}"))
}

/// Each seat's generals, with the seat's number where two are the same.
fn seat_names(narrator: &Narrator, players: &[PlayerStatus]) -> Vec<String> {
    let general_names: Vec<Option<String>> = players
        .iter()
        .map(|player| shown_generals(narrator, player))
        .collect();
    let mut names = Vec::new();
    for (index, general_name) in general_names.iter().enumerate() {
        let number = index + 1;
        let namesakes = general_names.iter().filter(|other| *other == general_name);
        names.push(match general_name {
            Some(name) if namesakes.count() == 1 => name.clone(),
            Some(name) => format!("{name}#{number}"),
            None => say!(narrator, "Seat {number}", "{number}号位"),
        });
    }
    names
}

pub(super) fn keyword_term(keyword: impl Keyword) -> Term {
    Term::new(keyword.word(), keyword.text())
}

/// `None` for a card that is outside the game.
pub(super) fn protocol_place(place: Place) -> Option<protocol::Place> {
    let zone = match place {
        Place::Void => return None,
        Place::Processing => Zone::Table,
        Place::Hand(_) => Zone::Hand,
        Place::Equipment(_) => Zone::Equipment,
        Place::Delayed(_) => Zone::Delayed,
        Place::Pile(..) | Place::GamePile(_) | Place::DrawPile | Place::DiscardPile => Zone::Pile,
    };
    let pile = match place {
        Place::Pile(_, name) | Place::GamePile(name) => Some(name.to_string()),
        Place::DrawPile | Place::DiscardPile => Some(place.zone().word().to_string()),
        _ => None,
    };
    Some(protocol::Place {
        pile,
        ..protocol::Place::new(zone, place.holder(), None)
    })
}

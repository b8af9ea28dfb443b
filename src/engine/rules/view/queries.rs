//! A view, and the single facts that can be asked of it.
//!
//! A view copies nothing until it is asked, because bots make one for every question. Whatever has
//! no method here or in `snapshots.rs` can't be reached through it.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::visibility::Visibility;
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{Face, Gender};
use crate::engine::rules::{Game, LogEvent, Rulebook};
use crate::engine::state::{
    Card, CardId, CardIds, Detail, Event, EventId, EventKind, GeneralPosition, Life, Phase, Place,
    SeatList, State, Timing, Window,
};
use crate::protocol::Viewpoint;

/// A game as far as one viewer may know it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
    pub(super) visibility: Visibility,
}

/// The plain facts about a player, as a viewer knows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerStatus {
    pub general: Option<Name>,
    pub deputy: Option<Name>,
    pub kingdom: Option<Name>,
    pub gender: Gender,
    /// Absent while it is secret from the viewer.
    pub role: Option<Name>,
    pub life: Life,
    pub hp: i32,
    pub max_hp: i32,
    pub shield: i32,
    pub chained: bool,
    pub face_down: bool,
    pub hand_size: usize,
}

/// An event of the history, without anything secret.
#[derive(Clone, Debug)]
pub struct PublicEvent {
    pub kind: EventKind,
    pub parent: Option<EventId>,
    pub player: Option<Seat>,
    pub source: Option<Seat>,
    /// The face of the card that was played or judged.
    pub card: Option<Face>,
    pub skill: Option<Name>,
    /// The skill or card that a judgement is for.
    pub judged_for: Option<Name>,
    pub amount: i32,
    /// The phase that it is about, or else the one in which it happens.
    pub phase: Option<Phase>,
    /// The targets of a use or a skill.
    pub targets: SeatList,
    /// For a use that answers a card: the aim that it would offset.
    pub answering: Option<EventId>,
}

impl Game {
    /// What a viewer may know. `Some(seat)` stands for that seat, and `None` for a spectator.
    pub fn view(&self, viewpoint: impl Into<Viewpoint>) -> View<'_> {
        let viewpoint = viewpoint.into();
        let open_hands = match viewpoint {
            Viewpoint::Seat(seat) => self.open_hands(seat),
            Viewpoint::Spectator => Seats::NONE,
            Viewpoint::Open => Seats::ALL,
        };
        View {
            game: self,
            visibility: Visibility {
                viewpoint,
                open_hands,
            },
        }
    }
}

/// The game as a whole.
impl<'a> View<'a> {
    pub fn book(&self) -> &'a Rulebook {
        &self.game.book
    }

    pub fn mode(&self) -> Name {
        self.game.read(|state| state.mode)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.game.read(State::seats)
    }

    /// Whose turn it is.
    pub fn current(&self) -> Option<Seat> {
        self.game.read(State::current)
    }

    pub fn phase(&self) -> Option<Phase> {
        self.game.read(State::phase)
    }

    pub fn round(&self) -> u32 {
        self.game.read(|state| state.round)
    }

    /// How many actions have been taken in this play phase.
    pub fn actions(&self) -> u32 {
        self.game.read(|state| state.turn.actions)
    }

    /// The generals that may be dealt in this game.
    pub fn general_pool(&self) -> Arc<[Name]> {
        self.game.read(|state| state.general_pool.clone())
    }

    /// The kinds of card that this game has.
    pub fn kinds_in_play(&self) -> Vec<Name> {
        self.game.kinds_in_play()
    }
}

/// The players.
impl View<'_> {
    pub fn status(&self, seat: Seat) -> PlayerStatus {
        self.game.read(|state| {
            let player = state.player(seat);
            let sees_role = self.visibility.sees_role(state, seat);
            PlayerStatus {
                general: player.general,
                deputy: player.deputy,
                kingdom: player.kingdom,
                gender: player.gender,
                role: if sees_role { player.role } else { None },
                life: player.life,
                hp: player.hp,
                max_hp: player.max_hp,
                shield: player.shield,
                chained: player.chained,
                face_down: player.face_down,
                hand_size: player.hand.len(),
            }
        })
    }

    /// Indexed by seat.
    pub fn statuses(&self) -> Vec<PlayerStatus> {
        self.seats().map(|seat| self.status(seat)).collect()
    }

    pub fn is_role_public(&self, seat: Seat) -> bool {
        self.game.read(|state| state.player(seat).role_known)
    }

    pub fn skills(&self, seat: Seat) -> Vec<Name> {
        self.game.skills_of(seat)
    }

    /// The positions at which a player's generals are hidden, each with the general if the viewer
    /// knows it.
    pub fn hidden_generals(&self, seat: Seat) -> Vec<(GeneralPosition, Option<Name>)> {
        let mut generals = Vec::new();
        for hidden in &self.game.state().player(seat).hidden {
            let is_seen = self.visibility.sees_hidden_general(seat, hidden);
            generals.push((hidden.position, is_seen.then_some(hidden.general)));
        }
        generals
    }

    /// The skills of those of a player's hidden generals that the viewer knows.
    pub fn hidden_skills(&self, seat: Seat) -> Vec<Name> {
        let mut skills: Vec<Name> = Vec::new();
        for hidden in &self.game.state().player(seat).hidden {
            if self.visibility.sees_hidden_general(seat, hidden) {
                skills.extend(&hidden.skills);
            }
        }
        skills.into_iter().unique().collect()
    }

    /// The kingdom that a player would get by revealing a general now, if the viewer is that player.
    pub fn kingdom_on_reveal(&self, seat: Seat) -> Option<Name> {
        if self.visibility.viewpoint != Viewpoint::Seat(seat) {
            return None;
        }
        self.game.kingdom_on_reveal(seat)
    }

    /// How often a player has used one effect of a skill in this phase.
    pub fn uses(&self, seat: Seat, skill: Name, effect: u16) -> i32 {
        self.game.read(|state| {
            let player = state.player(seat);
            player.uses(skill, Some(effect), Window::Phase, &state.history)
        })
    }

    pub fn distance(&self, from: Seat, to: Seat) -> i32 {
        self.game.distance(from, to)
    }

    pub fn attack_range(&self, seat: Seat) -> i32 {
        self.game.attack_range(seat)
    }

    pub fn hand_limit(&self, seat: Seat) -> i32 {
        self.game.hand_limit(seat)
    }
}

/// The cards.
impl View<'_> {
    /// False for an id that only stands in for a hidden card while it is picked blind.
    pub fn sees(&self, id: CardId) -> bool {
        self.game.read(|state| match state.cards.get(id.index()) {
            Some(card) => self.visibility.sees_card(card),
            None => false,
        })
    }

    /// What a card counts as, if the viewer sees it.
    pub fn card(&self, id: CardId) -> Option<Card> {
        if !self.sees(id) {
            return None;
        }
        Some(self.game.card(id))
    }

    pub(super) fn face(&self, id: CardId) -> Option<Face> {
        self.card(id).map(|card| card.face())
    }

    /// Where a card lies, if the viewer sees it.
    pub fn place(&self, id: CardId) -> Option<Place> {
        if !self.sees(id) {
            return None;
        }
        Some(self.game.read(|state| state.card(id).place))
    }

    /// The cards in a place that the viewer sees.
    pub fn cards_at(&self, place: Place) -> CardIds {
        let mut cards = self.game.cards_at(place);
        cards.retain(|card| self.sees(*card));
        cards
    }

    /// How many cards are in a place, seen or not.
    pub fn count_at(&self, place: Place) -> usize {
        self.game.read(|state| state.cards_at(place).len())
    }
}

/// What has happened.
impl View<'_> {
    /// What the viewer learns of a log event; `None` if not even that it happened.
    pub fn log_event<'e>(&self, log_event: &'e LogEvent) -> Option<Cow<'e, LogEvent>> {
        self.visibility.log_event(log_event)
    }

    /// Events have the ids below this one.
    pub fn history_end(&self) -> EventId {
        self.game.read(|state| state.history.end())
    }

    /// The events of some kinds, from `first` on.
    pub fn events_of(
        &self,
        kinds: &[EventKind],
        first: EventId,
    ) -> SmallVec<[(EventId, EventKind); 16]> {
        self.game.read(|state| {
            let events = state.history.since(first);
            events
                .map(|(id, event)| (id, event.kind))
                .filter(|(_, kind)| kinds.contains(kind))
                .collect()
        })
    }

    pub fn event_kind(&self, id: EventId) -> EventKind {
        self.game.event(id, |event| event.kind)
    }

    pub fn event(&self, id: EventId) -> PublicEvent {
        self.game.event(id, |event| PublicEvent {
            kind: event.kind,
            parent: event.parent,
            player: event.player,
            source: event.source,
            card: event.card.as_ref().map(Card::face),
            skill: event.skill,
            // The name of another kind of event may be a secret choice.
            judged_for: match event.kind {
                EventKind::Judgement => event.name,
                _ => None,
            },
            amount: event.amount,
            phase: event.phase,
            targets: self.targets_of(id, event),
            answering: event.as_use().and_then(|detail| detail.answering),
        })
    }

    /// The player whose hidden general an event turns up, if it does.
    pub fn turned_up_in(&self, id: EventId) -> Option<Seat> {
        self.game.event(id, |event| {
            let is_reveal = event.reached.contains(&Timing::GeneralTurnedUp);
            event.player.filter(|_| is_reveal)
        })
    }

    /// The players who lose or get a card in a move.
    pub fn holders_in(&self, id: EventId) -> Seats {
        self.game.event(id, |event| {
            let moves = event.moves().iter();
            let places = moves.flat_map(|moved| [moved.from, moved.to]);
            places.filter_map(Place::holder).collect()
        })
    }

    fn targets_of(&self, id: EventId, event: &Event) -> SeatList {
        match &event.detail {
            Detail::Skill { targets } | Detail::Need { targets, .. } => targets.clone(),
            _ => self.game.targets_of(id),
        }
    }
}

//! What one seat may know. Bots and front ends learn about a game only here.

use itertools::Itertools;

use super::{Game, Rulebook};
use crate::base::{Name, Seat, Seats};
use crate::engine::content::{Face, Gender};
use crate::engine::state::{
    Card, CardId, CardIds, Detail, EventId, EventKind, Holder, Life, Outcome, Phase, Place, Player,
    SeatList, State, Value, Window, Zone, Zones,
};

#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
    /// `None` for a spectator.
    pub viewer: Option<Seat>,
    open_hands: Seats,
}

/// The facts about a player that everyone sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerStatus {
    pub general: Option<Name>,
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

/// An event without anything secret.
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

/// A whole view as data.
#[derive(Clone, Debug, PartialEq)]
pub struct TableView {
    pub viewer: Option<Seat>,
    pub mode: Name,
    pub round: u32,
    pub current: Option<Seat>,
    pub phase: Option<Phase>,
    pub order: Vec<Seat>,
    pub players: Vec<PlayerView>,
    pub draw_pile: usize,
    pub discard_pile: Vec<Face>,
    /// `None` is a card that the viewer can't see.
    pub processing: Vec<Option<Face>>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerView {
    pub standing: PlayerStatus,
    /// Only the cards that the viewer knows.
    pub hand: Vec<Face>,
    pub equipment: Vec<Face>,
    pub slots: [u8; 4],
    pub delayed: Vec<Face>,
    pub piles: Vec<(Name, Vec<Option<Face>>)>,
    pub skills: Vec<Name>,
    /// Each skill whose rule text has changed, with the term that is its text now.
    pub texts: Vec<(Name, Name)>,
    /// The skills and cards whose effects are armed on the player.
    pub effects: Vec<Name>,
    /// Name, the player that it is about, and count.
    pub marks: Vec<(Name, Option<Seat>, i32)>,
    /// Card, name and count, for the player's cards that the viewer knows.
    pub card_marks: Vec<(Face, Name, i32)>,
    /// Remembered values that the viewer may see, as words.
    pub notes: Vec<(Name, Vec<String>)>,
}

impl Game {
    /// What a seat, or with `None` a spectator, may know.
    pub fn view(&self, viewer: Option<Seat>) -> View<'_> {
        View::new(self, viewer)
    }
}

impl<'a> View<'a> {
    pub(super) fn new(game: &'a Game, viewer: Option<Seat>) -> View<'a> {
        View {
            game,
            viewer,
            open_hands: viewer.map_or(Seats::NONE, |seat| game.open_hands(seat)),
        }
    }

    pub fn book(&self) -> &'a Rulebook {
        &self.game.book
    }

    pub fn mode(&self) -> Name {
        self.game.read(|state| state.mode)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.game.read(State::seats)
    }

    pub fn current(&self) -> Option<Seat> {
        self.game.read(State::current)
    }

    pub fn phase(&self) -> Option<Phase> {
        self.game.read(|state| state.turn.phase)
    }

    pub fn round(&self) -> u32 {
        self.game.read(|state| state.round)
    }

    /// Actions taken in this play phase.
    pub fn actions(&self) -> u32 {
        self.game.read(|state| state.turn.actions)
    }

    /// How often a player has used one effect of a skill in this phase.
    pub fn uses(&self, seat: Seat, skill: Name, effect: u16) -> i32 {
        self.game.read(|state| {
            state
                .player(seat)
                .uses(skill, Some(effect), Window::Phase, &state.history)
        })
    }

    /// The generals that may be dealt in this game.
    pub fn general_pool(&self) -> std::sync::Arc<[Name]> {
        self.game.read(|state| state.general_pool.clone())
    }

    /// The kinds of card that this game has.
    pub fn kinds_in_play(&self) -> Vec<Name> {
        self.game.kinds_in_play()
    }

    pub fn standing(&self, seat: Seat) -> PlayerStatus {
        self.game.read(|state| {
            let player = state.player(seat);
            let Player {
                general,
                kingdom,
                gender,
                life,
                hp,
                max_hp,
                shield,
                chained,
                face_down,
                ..
            } = *player;
            let role = player.role.filter(|_| {
                player.role_known || self.viewer == Some(seat) || state.outcome.is_some()
            });
            PlayerStatus {
                general,
                kingdom,
                gender,
                role,
                life,
                hp,
                max_hp,
                shield,
                chained,
                face_down,
                hand_size: player.hand.len(),
            }
        })
    }

    /// By seat.
    pub fn standings(&self) -> Vec<PlayerStatus> {
        self.seats().map(|seat| self.standing(seat)).collect()
    }

    pub fn is_role_public(&self, seat: Seat) -> bool {
        self.game.read(|state| state.player(seat).role_known)
    }

    pub fn sees(&self, card: CardId) -> bool {
        self.game.read(|state| {
            state.cards.get(card.index()).is_some_and(|card| {
                card.seen_by.admits(self.viewer)
                    || matches!(card.place, Place::Hand(seat) if self.open_hands.contains(seat))
            })
        })
    }

    /// What a card counts as, if the viewer sees it.
    pub fn card(&self, card: CardId) -> Option<Card> {
        self.sees(card).then(|| self.game.card(card))
    }

    pub fn place(&self, card: CardId) -> Option<Place> {
        self.sees(card)
            .then(|| self.game.read(|state| state.card(card).place))
    }

    /// The cards in a place that the viewer sees.
    pub fn cards_at(&self, place: Place) -> CardIds {
        let mut cards = self.game.cards_at(place);
        cards.retain(|card| self.sees(*card));
        cards
    }

    pub fn count_at(&self, place: Place) -> usize {
        self.game.read(|state| state.cards_at(place).len())
    }

    pub fn skills(&self, seat: Seat) -> Vec<Name> {
        self.game.skills_of(seat)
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

    /// Events have the ids below this one.
    pub fn history_end(&self) -> EventId {
        self.game.read(|state| state.history.end())
    }

    /// The events of some kinds, from `first` on.
    pub fn events_of(
        &self,
        kinds: &[EventKind],
        first: EventId,
    ) -> smallvec::SmallVec<[(EventId, EventKind); 16]> {
        self.game.read(|state| {
            let events = state
                .history
                .since(first)
                .map(|(id, event)| (id, event.kind));
            events.filter(|(_, kind)| kinds.contains(kind)).collect()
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
            judged_for: event.name.filter(|_| event.kind == EventKind::Judgement),
            amount: event.amount,
            phase: event.phase,
            targets: match &event.detail {
                Detail::Skill { targets } | Detail::Need { targets, .. } => targets.clone(),
                _ => self.game.targets_of(id),
            },
            answering: event.as_use().and_then(|detail| detail.answering),
        })
    }

    pub fn table(&self) -> TableView {
        self.game.read(|state| TableView {
            viewer: self.viewer,
            mode: state.mode,
            round: state.round,
            current: state.current(),
            phase: state.turn.phase,
            order: state.order.to_vec(),
            players: state.seats().map(|seat| self.player(state, seat)).collect(),
            draw_pile: state.draw_pile.len(),
            discard_pile: self.faces(&state.discard_pile).flatten().collect(),
            processing: self.faces(&state.processing).collect(),
            outcome: state.outcome,
        })
    }

    fn faces(&self, cards: &[CardId]) -> impl Iterator<Item = Option<Face>> {
        cards
            .iter()
            .map(|card| self.card(*card).map(|card| card.face()))
    }

    fn player(&self, state: &State, seat: Seat) -> PlayerView {
        let (player, book) = (state.player(seat), self.book());
        let mut hand: Vec<Face> = self.faces(&player.hand).flatten().collect();
        if self.viewer != Some(seat) {
            hand.sort_unstable();
        }
        let armed = player
            .skills
            .iter()
            .filter_map(|held| book.armable.get(held.skill));
        let effects = armed
            .map(|script| book.script(*script).title)
            .unique()
            .collect();
        let notes = state
            .notes
            .iter()
            .filter(|note| note.key.holder == Holder::Player(seat) && !note.key.is_mark);
        let notes = notes.filter(|note| note.seen_by.admits(self.viewer));
        let skills = self.skills(seat);
        PlayerView {
            standing: self.standing(seat),
            hand,
            equipment: self.faces(&player.equipment).flatten().collect(),
            slots: player.slots,
            delayed: self.faces(&player.delayed).flatten().collect(),
            piles: player
                .piles
                .iter()
                .map(|(name, cards)| (*name, self.faces(cards).collect()))
                .collect(),
            texts: skills
                .iter()
                .filter_map(|skill| Some((*skill, self.game.skill_text(seat, *skill)?)))
                .collect(),
            skills,
            effects,
            marks: state
                .marks(Holder::Player(seat))
                .into_iter()
                .map(|(key, count)| (key.name, key.about, count))
                .collect(),
            card_marks: self.card_marks(state, seat),
            notes: notes
                .map(|note| {
                    (
                        note.key.name,
                        note.value.items().iter().filter_map(word).collect(),
                    )
                })
                .collect(),
        }
    }

    fn card_marks(&self, state: &State, seat: Seat) -> Vec<(Face, Name, i32)> {
        let mut marks = Vec::new();
        for id in self.game.cards_in(seat, Zones::HELD.with(Zone::Pile)) {
            for (key, count) in state.marks(Holder::Card(id)) {
                marks.extend(self.card(id).map(|card| (card.face(), key.name, count)));
            }
        }
        // The order of a hand is secret.
        marks.sort_unstable();
        marks
    }
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::Word(word) => Some(word.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Player(seat) => Some(format!("#{}", seat.0 + 1)),
        _ => None,
    }
}

//! The table as one seat sees it at one question. `valuation` puts values on actions there.

use std::cell::{OnceCell, RefCell};

use super::hand::Hand;
use super::knowledge::{Knowledge, is_attack};
use super::observed_help::Beliefs;
use super::profile::Parties;
use super::sides::Attitudes;
use crate::base::{Name, Random, Seat};
use crate::engine::rules::{
    Action, Ask, Listener, Offer, PlayerStatus, PublicEvent, Side, Topic, View, Whose,
};
use crate::engine::state::{EventId, EventKind, Life, Phase};

/// A player counts as an enemy if this seat's attitude to them is below this.
const ENEMY_ATTITUDE: f32 = -0.2;

/// What is costly to work out is left until it is needed, and many questions need none of it.
pub struct Scene<'a> {
    pub ask: &'a Ask<'a>,
    pub view: View<'a>,
    pub knowledge: &'a Knowledge,
    /// The player who acts.
    pub me: Seat,
    players: Vec<PlayerStatus>,
    beliefs: &'a RefCell<Beliefs>,
    attitudes: OnceCell<Attitudes>,
    hand: OnceCell<Hand>,
    can_attack: OnceCell<bool>,
}

impl<'a> Scene<'a> {
    pub fn new(
        ask: &'a Ask<'a>,
        knowledge: &'a Knowledge,
        beliefs: &'a RefCell<Beliefs>,
    ) -> Scene<'a> {
        let view = ask.view();
        Scene {
            ask,
            view,
            knowledge,
            beliefs,
            me: ask.question.seat,
            players: view.statuses(),
            attitudes: OnceCell::new(),
            hand: OnceCell::new(),
            can_attack: OnceCell::new(),
        }
    }

    pub fn player(&self, seat: Seat) -> &PlayerStatus {
        &self.players[seat.index()]
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.player(seat).life == Life::Alive
    }

    /// The living players, from this seat round the table.
    pub fn living(&self) -> impl Iterator<Item = Seat> {
        let first = self.me.index();
        (first..self.players.len())
            .chain(0..first)
            .map(|index| Seat(index as u8))
            .filter(|seat| self.is_alive(*seat))
    }

    /// The player who is likely to draw the top card of the draw pile.
    pub fn next_to_draw(&self) -> Seat {
        let Some(current) = self.view.current() else {
            return self.me;
        };
        let has_yet_to_draw = matches!(self.view.phase(), Some(Phase::Start | Phase::Judge));
        if has_yet_to_draw {
            return current;
        }
        let count = self.players.len();
        let steps_after_current =
            |seat: &Seat| (seat.index() + count - current.index() - 1) % count;
        self.living()
            .min_by_key(steps_after_current)
            .unwrap_or(self.me)
    }

    pub fn hand(&self) -> &Hand {
        self.hand
            .get_or_init(|| Hand::new(&self.view, self.me, self.player(self.me), self.knowledge))
    }

    pub fn attitudes(&self) -> &Attitudes {
        self.attitudes.get_or_init(|| {
            let mut beliefs = self.beliefs.borrow_mut();
            let sides = beliefs.catch_up(&self.view, &self.players, self.knowledge);
            sides.attitudes(&self.view, self.me, &self.players, self.secret_seat())
        })
    }

    /// How much this seat wants another to do well: see [`Attitudes`].
    pub fn attitude(&self, seat: Seat) -> f32 {
        if seat == self.me {
            1.0
        } else {
            self.attitudes()[seat.index()]
        }
    }

    /// A likely role for each seat. It is empty if no role is hidden.
    pub fn guess_roles(&self, random: &mut Random) -> Vec<Name> {
        let mut beliefs = self.beliefs.borrow_mut();
        let sides = beliefs.catch_up(&self.view, &self.players, self.knowledge);
        sides.guess_roles(&self.players, self.secret_seat(), random)
    }

    /// This seat, unless the whole table knows its role.
    fn secret_seat(&self) -> Option<Seat> {
        if self.view.is_role_public(self.me) {
            None
        } else {
            Some(self.me)
        }
    }

    /// The side that a player is known to play for.
    pub fn side(&self, seat: Seat) -> Option<Side> {
        let player = self.player(seat);
        self.view
            .book()
            .side_of(self.view.mode(), player.role, player.kingdom)
    }

    /// Whether the first round has yet to begin.
    pub fn is_opening(&self) -> bool {
        self.view.round() == 0 && self.view.current().is_none()
    }

    /// Whether a player is known to have a role whose side falls with them.
    pub fn is_leader(&self, seat: Seat) -> bool {
        let role = self
            .view
            .book()
            .role(self.view.mode(), self.player(seat).role);
        role.is_some_and(|role| role.leader)
    }

    pub fn enemies_within(&self, range: i32) -> impl Iterator<Item = Seat> {
        self.living().filter(move |seat| {
            self.attitude(*seat) < ENEMY_ATTITUDE && self.view.distance(self.me, *seat) <= range
        })
    }

    pub fn has_enemy_within(&self, range: i32) -> bool {
        self.enemies_within(range).next().is_some()
    }

    /// Whether this seat can still attack an enemy in this turn.
    pub fn can_attack(&self) -> bool {
        *self.can_attack.get_or_init(|| {
            self.has_attack() && self.has_enemy_within(self.view.attack_range(self.me))
        })
    }

    /// The play phase's offers show which attacks are allowed. Elsewhere only the hand is known.
    fn has_attack(&self) -> bool {
        let question = self.ask.question;
        if question.topic != Topic::Play {
            return self.hand().attack_count > 0;
        }
        question
            .offers
            .iter()
            .filter_map(|offer| self.card_kind(offer))
            .any(|kind| is_attack(&self.knowledge.book, kind))
    }

    /// The kind of card that an offer would use or respond with.
    pub fn card_kind(&self, offer: &Offer) -> Option<Name> {
        match offer.action {
            Action::Play => {
                let id = *offer.pool.first()?;
                match self.hand().find(id) {
                    Some(card) => Some(card.kind),
                    None => Some(self.view.card(id)?.kind),
                }
            }
            Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
            _ => None,
        }
    }

    /// The players who are involved in an offer, whatever is selected.
    pub fn parties(&self, offer: &Offer) -> Parties {
        let question = self.ask.question;
        let mut parties = Parties::only_user(self.me);
        let invoked = match &offer.action {
            Action::Invoke(listener) => Some(listener),
            _ => None,
        };
        if let Some(listener) = invoked {
            parties.owner = self.unless_me(listener.owner);
        }
        if question.topic == Topic::Play {
            return parties;
        }
        let Some(mut event_id) = question.event else {
            return parties;
        };
        let mut event = self.view.event(event_id);
        if event.kind == EventKind::Skill && invoked.is_none() {
            // A running skill asks. Its question is about the skill's target, or else about the
            // event that triggered the skill.
            parties.owner = self.unless_me(event.player);
            if let Some(&target) = event.targets.first() {
                parties.player = self.unless_me(Some(target));
                return parties;
            }
            let Some(parent) = event.parent else {
                return parties;
            };
            event_id = parent;
            event = self.view.event(parent);
        }
        self.fill_in_parties(event_id, &mut event);
        self.add_event_parties(&mut parties, &event, invoked);
        parties
    }

    /// A move and a need for a card don't name the other player whom they are about.
    fn fill_in_parties(&self, id: EventId, event: &mut PublicEvent) {
        match event.kind {
            EventKind::Move => {
                let mut holders = self.view.holders_in(id).iter();
                event.player = holders.find(|seat| *seat != self.me);
            }
            EventKind::Need => {
                let cause = event.parent.map(|parent| self.view.event(parent));
                event.source = cause.and_then(|cause| cause.source);
            }
            _ => {}
        }
    }

    fn add_event_parties(
        &self,
        parties: &mut Parties,
        event: &PublicEvent,
        invoked: Option<&Listener>,
    ) {
        let mut source = event.source;
        let mut player = event.player.or(event.targets.first().copied());
        // Only a trigger on anybody's events treats its user like any other player. Otherwise what
        // happens to this seat is already counted as happening to the user.
        if !invoked.is_some_and(|listener| self.triggers_on_anybody(listener)) {
            source = self.unless_me(source);
            player = self.unless_me(player);
        }
        if source != parties.owner {
            parties.source = source;
        }
        if player != parties.owner {
            parties.player = player;
        }
        parties.amount = event.amount;
    }

    fn triggers_on_anybody(&self, listener: &Listener) -> bool {
        let script = self.knowledge.book.script(listener.script);
        script.effects[usize::from(listener.effect)].whose == Whose::Any
    }

    fn unless_me(&self, seat: Option<Seat>) -> Option<Seat> {
        seat.filter(|seat| *seat != self.me)
    }
}

//! The table as a seat sees it at one question, and what a decision is worth there.

use std::cell::{OnceCell, RefCell};

use super::change::PlayerChange;
use super::hand::{Hand, is_attack};
use super::knowledge::Knowledge;
use super::observed_help::Beliefs;
use super::profile::{Act, Feature, Involvement, Outlook, Parties, Profile};
use super::sides::{Attitudes, Sides};
use crate::base::{Name, Random, Seat, Seats};
use crate::engine::rules::{Action, Ask, Offer, PlayerStatus, Topic, View, Whose};
use crate::engine::state::{EventKind, Life, Place};

/// How likely a hand of each size is to hold an answer, against an average one.
const READINESS: [f32; 6] = [0.0, 0.45, 0.75, 1.0, 1.15, 1.3];
/// What dying by one's own act costs, on top of the hp.
const SUICIDE: f32 = 10.0;

pub struct Scene<'a> {
    pub ask: &'a Ask<'a>,
    pub view: View<'a>,
    pub knowledge: &'a Knowledge,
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
            players: view.standings(),
            attitudes: OnceCell::new(),
            hand: OnceCell::new(),
            can_attack: OnceCell::new(),
        }
    }

    pub fn attitudes(&self) -> &Attitudes {
        self.attitudes.get_or_init(|| {
            self.with_sides(|sides, secret| sides.attitudes(self.me, &self.players, secret))
        })
    }

    /// A likely role for each seat; empty if none is hidden.
    pub fn guess_roles(&self, random: &mut Random) -> Vec<Name> {
        self.with_sides(|sides, secret| sides.guess(&self.players, secret, random))
    }

    /// Also passes this seat, if the table doesn't know its role.
    fn with_sides<T>(&self, look: impl FnOnce(&mut Sides, Option<Seat>) -> T) -> T {
        let secret = Some(self.me).filter(|me| !self.view.is_role_public(*me));
        look(
            self.beliefs
                .borrow_mut()
                .catch_up(&self.view, &self.players, self.knowledge),
            secret,
        )
    }

    pub fn player(&self, seat: Seat) -> &PlayerStatus {
        &self.players[seat.index()]
    }

    pub fn attitude(&self, seat: Seat) -> f32 {
        if seat == self.me {
            1.0
        } else {
            self.attitudes()[seat.index()]
        }
    }

    /// From this seat round the table.
    pub fn living(&self) -> impl Iterator<Item = Seat> {
        let count = self.players.len();
        let seats = (self.me.index()..count)
            .chain(0..self.me.index())
            .map(|seat| Seat(seat as u8));
        seats.filter(|seat| self.player(*seat).life == Life::Alive)
    }

    pub fn hand(&self) -> &Hand {
        self.hand
            .get_or_init(|| Hand::new(&self.view, self.me, self.player(self.me), self.knowledge))
    }

    pub fn has_enemy_within(&self, range: i32) -> bool {
        self.living()
            .any(|seat| self.attitude(seat) < -0.2 && self.view.distance(self.me, seat) <= range)
    }

    /// Whether an attack is still to come this turn.
    fn can_attack(&self) -> bool {
        *self.can_attack.get_or_init(|| {
            let question = self.ask.question;
            let attacks = |offer: &Offer| {
                self.kind_of(offer)
                    .is_some_and(|kind| is_attack(&self.knowledge.book, kind))
            };
            let ready = if question.topic == Topic::Play {
                question.offers.iter().any(attacks)
            } else {
                self.hand().attacks > 0
            };
            ready && self.has_enemy_within(self.view.attack_range(self.me))
        })
    }

    /// The kind of card that an offer would use or respond with.
    pub fn kind_of(&self, offer: &Offer) -> Option<Name> {
        match offer.action {
            Action::Play => {
                let card = *offer.pool.first()?;
                self.hand()
                    .find(card)
                    .map(|(kind, _)| kind)
                    .or_else(|| Some(self.view.card(card)?.kind))
            }
            Action::Convert(_, kind) | Action::Aim(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn parties(&self, offer: &Offer) -> Parties {
        let (question, me) = (self.ask.question, self.me);
        let mut parties = Parties {
            user: me,
            ..Parties::default()
        };
        let other = |seat: Option<Seat>| seat.filter(|seat| *seat != me);
        let invoked = offer
            .listener()
            .filter(|_| matches!(offer.action, Action::Invoke(_)));
        parties.owner = other(invoked.and_then(|listener| listener.owner));
        let Some(id) = question.event.filter(|_| question.topic != Topic::Play) else {
            return parties;
        };
        let mut event = self.view.event(id);
        if event.kind == EventKind::Skill && invoked.is_none() {
            parties.owner = other(event.player);
            match (event.targets.first(), event.parent) {
                (Some(target), _) => {
                    return Parties {
                        player: other(Some(*target)),
                        ..parties
                    };
                }
                (None, Some(parent)) => event = self.view.event(parent),
                (None, None) => return parties,
            }
        }
        // Only a trigger on anybody's events treats its owner like any other player.
        let anybody = invoked.is_some_and(|listener| {
            self.knowledge.book.script(listener.script).effects[usize::from(listener.effect)].whose
                == Whose::Any
        });
        let party = |seat: Option<Seat>| {
            if anybody { seat } else { other(seat) }.filter(|_| seat != parties.owner)
        };
        let player = event.player.or(event.targets.first().copied());
        Parties {
            source: party(event.source),
            player: party(player),
            amount: event.amount,
            ..parties
        }
    }

    pub fn feature(&self, feature: Feature, act: &Act, seat: Seat) -> f32 {
        let (player, user) = (self.player(seat), self.player(self.me));
        let hand = player.hand_size as i32;
        let count = match feature {
            Feature::SelectedCards => act.cards as i32,
            Feature::Targets => act.targets.len() as i32,
            Feature::Wounded => (player.hp < player.max_hp).into(),
            Feature::LostHp => player.max_hp - player.hp,
            Feature::HasCards => (hand > 0).into(),
            Feature::HandSize => hand,
            Feature::Surplus => (hand - player.hp).max(0),
            Feature::Room => (player.max_hp - hand).max(0),
            Feature::Shortfall => {
                let other = act
                    .targets
                    .iter()
                    .find(|target| **target != seat)
                    .unwrap_or(&self.me);
                self.player(*other).hand_size as i32 - hand
            }
            Feature::FaceDown => player.face_down.into(),
            Feature::Chained => player.chained.into(),
            Feature::UserLostHp => user.max_hp - user.hp,
            Feature::UserAttacks => self.hand().attacks,
            Feature::Amount => act.parties.amount,
        };
        count as f32
    }

    /// One element of an [`Outlook`].
    pub fn outlook(&self, index: usize, act: &Act) -> f32 {
        match index {
            0 => 1.0,
            1 if act.targets.is_empty() => {
                let Parties {
                    owner,
                    source,
                    player,
                    ..
                } = *act.parties;
                player
                    .or(source)
                    .or(owner)
                    .map_or(0.0, |seat| self.attitude(seat))
            }
            1 => act
                .targets
                .iter()
                .map(|target| self.attitude(*target))
                .sum(),
            2 => f32::from(self.can_attack()) - 0.5,
            _ => (self.player(self.me).hand_size.min(8) as f32 - 4.0) / 3.0,
        }
    }

    /// What an act is worth to this seat, leaving out the selected cards.
    pub fn gain(&self, profile: &Profile, act: &Act) -> f32 {
        let mut gain = profile.leaning + self.rest(&profile.rest, act);
        let Parties {
            user,
            owner,
            source,
            player,
            ..
        } = *act.parties;
        let concerned: Seats = [owner, source, player]
            .into_iter()
            .flatten()
            .chain(act.targets.iter().copied())
            .collect();
        let concerned = if profile.lines(Involvement::Bystander).is_some() {
            Seats::ALL
        } else {
            concerned.with(user)
        };
        for seat in Seat::first(self.players.len()) {
            if concerned.contains(seat) && self.player(seat).life == Life::Alive {
                let changes = act
                    .parts(seat)
                    .into_iter()
                    .map(|part| self.change(profile, part, act, seat));
                gain += self.regard(
                    changes.fold(PlayerChange::default(), |sum, change| sum + change),
                    seat,
                );
            }
        }
        gain
    }

    pub fn change(
        &self,
        profile: &Profile,
        part: Involvement,
        act: &Act,
        seat: Seat,
    ) -> PlayerChange {
        profile.change(part, |feature| self.feature(feature, act, seat))
    }

    fn rest(&self, rest: &Outlook, act: &Act) -> f32 {
        let terms = rest
            .iter()
            .enumerate()
            .filter(|(_, weight)| **weight != 0.0);
        terms
            .map(|(index, weight)| weight * self.outlook(index, act))
            .sum()
    }

    /// What a change to a player is worth to this seat.
    pub fn regard(&self, mut change: PlayerChange, seat: Seat) -> f32 {
        let player = self.player(seat);
        if change == PlayerChange::default() {
            return 0.0;
        }
        if seat == self.me {
            if change.hurt > 0.0 && change.cards < 0.0 {
                // What is lost in a contest comes from the hand, less the card that starts it.
                change.cards = change.cards.max(1.0 - player.hand_size.max(1) as f32);
            }
            let dies = change.hurt > 0.6
                && change.hurt - change.healed > (player.hp + player.shield) as f32 - 0.4;
            return change.worth_to(player) - if dies { SUICIDE } else { 0.0 };
        }
        if change.hurt > 0.15 && change.hurt < 1.0 && change.cards < -0.1 && change.cards > -1.0 {
            // Either hp or a card: which it is depends on how likely they are to hold an answer.
            let answered =
                (-change.cards * READINESS[player.hand_size.min(READINESS.len() - 1)]).min(0.9);
            (change.hurt, change.cards) =
                ((change.hurt - change.cards - answered).max(0.0), -answered);
        } else if change.cards < 0.0 {
            let owned = player.hand_size + self.view.count_at(Place::Equipment(seat));
            change.cards = change.cards.max(-1.3 * owned as f32);
        }
        self.attitude(seat) * change.worth_to(player)
    }
}

//! What a move costs `basic` apart from the hand that it leaves: who gets the lead, and who may
//! empty their hand next. Costs are in the same unit as burdens.

use super::split::burden_of;
use crate::base::Seat;
use crate::doudizhu::cards::{ACE, Cards};
use crate::doudizhu::deal::{DealView, PLAYERS, next_seat};
use crate::doudizhu::kind::PlayKind;
use crate::doudizhu::play::Play;

/// Outweighs any difference between the burdens of hands.
pub const DECISIVE: i32 = 2000;

/// The risk of a single that an opponent's last card may beat, and what each higher rank adds.
const SINGLE_RISK: i32 = 200;
const SINGLE_RISK_PER_RANK: i32 = 60;
/// The same for a pair. It is less, since an opponent's last two cards may be no pair.
const PAIR_RISK: i32 = 60;
const PAIR_RISK_PER_RANK: i32 = 20;

/// What each rank costs in a single that is led for the partner's last card, so the lowest is led.
const FEEDING_COST_PER_RANK: i32 = 100;
/// This share of a led play's own burden is charged again. Otherwise the heaviest play would always
/// be led, and this way its rank and size decide as well.
const LEAD_BURDEN_PERCENT: i32 = 90;
const LEAD_COST_PER_RANK: i32 = 3;
const LEAD_GAIN_PER_CARD: i32 = 4;

/// The cost of spending a high card, or more than a pair, to beat the partner's play.
const OVERTAKING_COST: i32 = 200;
/// What winning the lead gains.
const LEAD_GAIN: i32 = 25;
/// With less than this burden left to get rid of, the lead gains enough to be worth a bomb.
const LIGHT_BURDEN: i32 = 100;
const LEAD_GAIN_WITH_LIGHT_HAND: i32 = 110;

/// A player with this many cards or fewer is about to empty their hand.
const NEARLY_OUT: usize = 2;
/// What leaving the lead to the partner gains, and how much if the partner is nearly out.
const PARTNER_LEAD_GAIN: i32 = 30;
const PARTNER_NEARLY_OUT_GAIN: i32 = 150;
/// An opponent counts as holding at most this many more cards than their partner, to whom they may
/// hand the lead.
const PARTNER_DISTANCE: usize = 2;

/// The cost of leaving the lead to an opponent, which rises as their hand shrinks.
fn cost_of_opponents_lead(hand_size: usize) -> i32 {
    match hand_size {
        ..=NEARLY_OUT => 900,
        3..=5 => 130,
        6..=9 => 75,
        _ => 50,
    }
}

pub struct Tactics<'a> {
    view: &'a DealView,
    unseen: Cards,
    /// The sizes of the opponents' smallest and largest hands.
    min_opponent_hand: usize,
    max_opponent_hand: usize,
}

impl Tactics<'_> {
    pub fn new(view: &DealView) -> Tactics<'_> {
        let public = &view.public;
        let opponent_hands = Seat::first(PLAYERS)
            .filter(|seat| !public.are_allies(*seat, public.turn))
            .map(|seat| public.hand_sizes[seat.index()]);
        Tactics {
            view,
            unseen: view.unseen(),
            min_opponent_hand: opponent_hands.clone().min().unwrap_or(0),
            max_opponent_hand: opponent_hands.max().unwrap_or(0),
        }
    }

    fn is_partner(&self, seat: Seat) -> bool {
        self.view.public.are_allies(seat, self.view.public.turn)
    }

    fn hand_size(&self, seat: Seat) -> usize {
        self.view.public.hand_sizes[seat.index()]
    }

    fn next_player(&self) -> Seat {
        next_seat(self.view.public.turn)
    }

    /// Whether no opponent can beat a play, bombs and the rocket aside.
    pub fn is_unbeatable(&self, play: Play) -> bool {
        if play.kind.is_bomb_or_rocket() || play.cards.len() > self.max_opponent_hand {
            return true;
        }
        let unseen_bodies = self.unseen.run_starts(play.kind.shape().width, play.length);
        unseen_bodies.starting_at(play.low + 1).is_empty()
    }

    /// The risk that an opponent empties their hand on a play. It is greater for a lower play.
    fn risk(&self, play: Play) -> i32 {
        let unseen_ranks = self.unseen.with_at_least(play.kind.shape().width);
        let higher_ranks = unseen_ranks.starting_at(play.low + 1).len() as i32;
        if higher_ranks == 0 || self.min_opponent_hand != play.cards.len() {
            return 0;
        }
        match play.kind {
            PlayKind::Single => SINGLE_RISK + SINGLE_RISK_PER_RANK * higher_ranks,
            PlayKind::Pair => PAIR_RISK + PAIR_RISK_PER_RANK * higher_ranks,
            _ => 0,
        }
    }

    /// Weak and long plays go first, and those that win the lead back are kept.
    pub fn cost_of_leading(&self, play: Play) -> i32 {
        let next = self.next_player();
        let rank = i32::from(play.low);
        if self.is_partner(next) && self.hand_size(next) == 1 && play.kind == PlayKind::Single {
            return FEEDING_COST_PER_RANK * rank - DECISIVE;
        }
        let own_burden = burden_of(play).max(0) * LEAD_BURDEN_PERCENT / 100;
        let size = play.cards.len() as i32;
        own_burden + LEAD_COST_PER_RANK * rank - LEAD_GAIN_PER_CARD * size + self.risk(play)
    }

    /// `burden_left` is that of the hand after the play.
    pub fn cost_of_following(&self, play: Play, burden_left: i32) -> i32 {
        let mut cost = 0;
        let next = self.next_player();
        if !self.is_partner(next) && self.hand_size(next) == self.min_opponent_hand {
            cost += self.risk(play);
        }
        let last = self.view.public.last;
        let beats_partner = last.is_some_and(|(seat, _)| self.is_partner(seat));
        let is_precious = play.low >= ACE || play.kind > PlayKind::Pair;
        if beats_partner && is_precious {
            cost += OVERTAKING_COST;
        } else if self.is_unbeatable(play) {
            cost -= gain_from_lead(burden_left);
        }
        cost
    }

    /// The cost of letting `last_play`, which `last_seat` made, stand.
    pub fn cost_of_passing(&self, last_seat: Seat, last_play: Play) -> i32 {
        let hand_size = self.hand_size(last_seat);
        if !self.is_partner(last_seat) {
            return cost_of_opponents_lead(
                hand_size.min(self.min_opponent_hand + PARTNER_DISTANCE),
            );
        }
        let mut cost = if hand_size <= NEARLY_OUT {
            -PARTNER_NEARLY_OUT_GAIN
        } else {
            -PARTNER_LEAD_GAIN
        };
        if self.next_player() == self.view.public.landlord {
            cost += self.risk(last_play);
        }
        cost
    }
}

fn gain_from_lead(burden_left: i32) -> i32 {
    if burden_left < LIGHT_BURDEN {
        LEAD_GAIN_WITH_LIGHT_HAND
    } else {
        LEAD_GAIN
    }
}

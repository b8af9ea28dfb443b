//! The `basic` bot: it makes the move that leaves the lightest hand, with an eye on who is about to go out.

use super::DoudizhuBot;
use super::burden::burden_of;
use crate::base::Seat;
use crate::doudizhu::cards::{ACE, Cards};
use crate::doudizhu::deal::{DealView, Move, PLAYERS, after};
use crate::doudizhu::moves::list_plays;
use crate::doudizhu::play::{Play, PlayKind};

/// The heaviest hands that are worth a bid of 1, 2 and 3.
const BIDS: [i32; 3] = [270, 210, 150];
/// Outweighs any difference between hands.
const DECISIVE: i32 = 2000;

impl DoudizhuBot {
    pub(super) fn bid(&mut self, sight: &DealView) -> Move {
        let burden = self.splitter.split(sight.hand).burden;
        let stake = BIDS.iter().filter(|heaviest| burden <= **heaviest).count() as u8;
        if stake > sight.public.stake {
            Move::Bid(stake)
        } else {
            Move::Pass
        }
    }

    pub(super) fn best_move(&mut self, sight: &DealView) -> Move {
        self.rate_moves(sight);
        self.rated
            .iter()
            .min_by_key(|(cost, _)| *cost)
            .map_or(Move::Pass, |(_, best)| *best)
    }

    /// Fills `rated` with every legal move and its cost.
    pub(super) fn rate_moves(&mut self, sight: &DealView) {
        list_plays(
            sight.hand,
            sight.public.last_play(),
            &self.rules,
            &mut self.plays,
        );
        self.rated.clear();
        let scene = TableReading::new(sight);
        if let Some((leader, last)) = sight.public.last {
            let burden = if self.plays.is_empty() {
                0
            } else {
                self.splitter.split(sight.hand).burden
            };
            self.rated
                .push((burden + scene.cost_of_passing(leader, last), Move::Pass));
        }
        for &play in &self.plays {
            let rest = self.splitter.split(sight.hand - play.cards);
            let cost = match rest.plays {
                0 => -3 * DECISIVE,
                1 if scene.is_unbeatable(play) => rest.burden - DECISIVE,
                _ if sight.public.last.is_none() => rest.burden + scene.cost_of_leading(play),
                _ => rest.burden + scene.cost_of_following(play, rest.burden),
            };
            self.rated.push((cost, Move::Play(play)));
        }
    }
}

struct TableReading<'a> {
    sight: &'a DealView,
    unseen: Cards,
    /// The sizes of the opponents' smallest and largest hands.
    fewest: usize,
    most: usize,
}

impl TableReading<'_> {
    fn new(sight: &DealView) -> TableReading<'_> {
        let public = &sight.public;
        let opponents = Seat::first(PLAYERS).filter(|seat| !public.are_allies(*seat, public.turn));
        let sizes = opponents.map(|seat| public.sizes[seat.index()]);
        TableReading {
            sight,
            unseen: sight.unseen(),
            fewest: sizes.clone().min().unwrap_or(0),
            most: sizes.max().unwrap_or(0),
        }
    }

    fn is_ally(&self, seat: Seat) -> bool {
        self.sight.public.are_allies(seat, self.sight.public.turn)
    }

    /// Bombs aside.
    fn is_unbeatable(&self, play: Play) -> bool {
        let higher = || {
            self.unseen
                .run_starts(play.kind.form().width, play.length)
                .starting_at(play.low + 1)
        };
        play.kind.is_explosive() || play.cards.len() > self.most || higher().is_empty()
    }

    /// An opponent may go out on it, the more likely the lower it is.
    fn risk(&self, play: Play) -> i32 {
        let higher = self
            .unseen
            .with_at_least(play.kind.form().width)
            .starting_at(play.low + 1)
            .len() as i32;
        match (play.kind, self.fewest) {
            (PlayKind::Single, 1) if higher > 0 => 200 + 60 * higher,
            (PlayKind::Pair, 2) if higher > 0 => 60 + 20 * higher,
            _ => 0,
        }
    }

    /// Weak and long plays go first, and those that win the lead back are kept.
    fn cost_of_leading(&self, play: Play) -> i32 {
        let public = &self.sight.public;
        let next = after(public.turn);
        if self.is_ally(next) && public.sizes[next.index()] == 1 && play.kind == PlayKind::Single {
            return 100 * i32::from(play.low) - DECISIVE;
        }
        burden_of(play).max(0) * 9 / 10 + 3 * i32::from(play.low) - 4 * play.cards.len() as i32
            + self.risk(play)
    }

    fn cost_of_following(&self, play: Play, rest: i32) -> i32 {
        let public = &self.sight.public;
        let overtakes_ally = public.last.is_some_and(|(leader, _)| self.is_ally(leader));
        let is_costly = play.low >= ACE || play.kind > PlayKind::Pair;
        let next = after(public.turn);
        let is_exposed = !self.is_ally(next) && public.sizes[next.index()] == self.fewest;
        // With little left to get rid of, the lead is worth a bomb.
        let lead = if self.is_unbeatable(play) {
            if rest < 100 { 110 } else { 25 }
        } else {
            0
        };
        let risk = if is_exposed { self.risk(play) } else { 0 };
        risk + if overtakes_ally && is_costly {
            200
        } else {
            -lead
        }
    }

    fn cost_of_passing(&self, leader: Seat, last: Play) -> i32 {
        let public = &self.sight.public;
        let size = public.sizes[leader.index()];
        if self.is_ally(leader) {
            let is_landlord_next = after(public.turn) == public.landlord;
            return if is_landlord_next { self.risk(last) } else { 0 }
                - if size <= 2 { 150 } else { 30 };
        }
        match size.min(self.fewest + 2) {
            ..=2 => 900,
            3..=5 => 130,
            6..=9 => 75,
            _ => 50,
        }
    }
}

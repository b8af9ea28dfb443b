//! The table as each viewer sees it, in the protocol's shape.

use super::narrator::{MatchNarrator, faces, name};
use super::reference::{self, ID};
use crate::base::{Keyword, Seat, Text};
use crate::doudizhu::{Cards, Deal, DealStage, Move, PLAYERS};
use crate::protocol::{
    Badge, BadgeKind, Pile, SeatView, Term, Versions, View, ViewWithSecrets, Viewpoint,
};

/// How many cards are left over for the landlord.
const SPARE_CARDS: usize = 3;

/// What a viewer knows of a seat's hand. This is the only secret of a deal, and the only place
/// where a view reads one.
fn known_hand(deal: &Deal, seat: Seat, viewpoint: Viewpoint) -> Option<Cards> {
    // Without `..`, a new field doesn't compile until somebody has decided here who sees it.
    let Deal { hands, public } = deal;
    if public.stage == DealStage::Over || viewpoint.is_among(seat.into()) {
        Some(hands[seat.index()])
    } else {
        None
    }
}

impl MatchNarrator<'_> {
    pub fn view(&self) -> ViewWithSecrets {
        let board = Versions::collect(PLAYERS, |_| ()).map(|()| self.board());
        let mut seats = Vec::new();
        for seat in Seat::first(PLAYERS) {
            let hands = Versions::collect(PLAYERS, |viewpoint| {
                known_hand(&self.game_match.deal, seat, viewpoint)
            });
            seats.push(hands.map(|hand| self.seat(seat, hand)));
        }
        ViewWithSecrets::new(board, seats)
    }

    /// Everything but the seats, which is the same for all viewers.
    fn board(&self) -> View {
        let public = self.public();
        let number = self.game_match.number();
        let phase = match public.stage {
            DealStage::Auction => Some(Term::new("auction", text!("bidding", "叫分"))),
            DealStage::Playing => Some(Term::new("play", text!("playing", "出牌"))),
            DealStage::Void | DealStage::Over => None,
        };
        let mut board = View {
            game: ID.into(),
            mode: reference::game(),
            round: number,
            round_label: Some(text!("deal {number}", "第{number}局")),
            phase,
            order: Seat::first(PLAYERS).collect(),
            piles: vec![Pile {
                id: "spare".into(),
                name: text!("kitty", "底牌"),
                count: SPARE_CARDS,
                cards: faces(public.spare),
            }],
            result: self.outcome(),
            ..View::default()
        };
        if self.game_match.deal.is_running() {
            board.current = Some(public.turn);
        }
        if self.has_landlord() {
            let multiplier = public.multiplier(self.rules);
            board.badges = vec![
                number_badge("stake", text!("stake", "底分"), public.stake.into()),
                number_badge("multiplier", text!("multiplier", "倍数"), multiplier),
            ];
        }
        board
    }

    fn seat(&self, seat: Seat, known_hand: Option<Cards>) -> SeatView {
        let mut view = SeatView {
            seat,
            name: name(seat),
            score: Some(self.game_match.scores(self.rules)[seat.index()]),
            hand_size: self.public().hand_sizes[seat.index()],
            hand: known_hand.map(faces).unwrap_or_default(),
            ..SeatView::default()
        };
        match self.move_on_table(seat) {
            Some(Move::Play(play)) => {
                view.played = faces(play.cards);
                view.said = Some(play.kind.text());
            }
            Some(Move::Bid(stake)) => view.said = Some(text!("Bid {stake}", "叫{stake}分")),
            Some(Move::Pass) if self.has_landlord() => view.said = Some(text!("Pass", "不出")),
            Some(Move::Pass) => view.said = Some(text!("Pass", "不叫")),
            None => {}
        }
        if self.is_match_over() && self.deals > 1 {
            // The result of several deals belongs to no role, so the last deal's role becomes a
            // mere badge, which statistics don't count.
            view.badges.push(Badge {
                term: self.role(seat),
                ..Badge::default()
            });
        } else if self.has_landlord() {
            view.role = Some(self.role(seat));
        }
        view
    }

    /// A move lies before its seat until that seat's next turn, or until the auction ends.
    fn move_on_table(&self, seat: Seat) -> Option<Move> {
        let moves = &self.game_match.moves;
        let first_of_lap = moves.len().saturating_sub(PLAYERS - 1);
        let recent = &moves[first_of_lap.max(self.game_match.auction_length)..];
        let (_, chosen) = recent.iter().find(|(mover, _)| *mover == seat)?;
        Some(*chosen)
    }

    fn role(&self, seat: Seat) -> Term {
        if seat == self.public().landlord {
            Term::new("landlord", text!("Landlord", "地主"))
        } else {
            Term::new("peasant", text!("Peasant", "农民"))
        }
    }
}

fn number_badge(id: &str, name: Text, value: i64) -> Badge {
    Badge {
        kind: BadgeKind::Mark,
        term: Term::new(id, name),
        value: Some(Text::same(value.to_string())),
    }
}

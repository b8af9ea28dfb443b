//! What happens in a match, as the protocol's events. Everybody learns all of it: a hand is named
//! only once its deal is over.

use super::match_state::Match;
use crate::base::{Keyword, Seat, Text};
use crate::doudizhu::{
    BLACK_JOKER, Cards, DealStage, Move, PLAYERS, Play, PublicDeal, RED_JOKER, Rank, face, letter,
};
use crate::engine::content::HouseRules;
use crate::protocol::{Card, Event, Outcome, Place, Term, Weight, Zone};

/// The number on the weakest card, whose [`Rank`] is 0.
const LOWEST_NUMBER: u8 = 3;

pub fn name(seat: Seat) -> Text {
    text!("Player {}", "玩家{}", seat.index() + 1)
}

/// Its rank goes on past the king, so that cards sort by strength.
pub fn card(rank: Rank) -> Card {
    let chinese_name = match rank {
        BLACK_JOKER => "小王",
        RED_JOKER => "大王",
        _ => "",
    };
    let color = if rank == RED_JOKER { "red" } else { "black" };
    Card {
        id: letter(rank).into(),
        name: Text {
            en: String::new(),
            zh: chinese_name.into(),
        },
        corner: face(rank).into(),
        rank: Some(rank + LOWEST_NUMBER),
        color: Some(color.into()),
        ..Card::default()
    }
}

/// The weakest comes first.
pub fn faces(cards: Cards) -> Vec<Card> {
    cards.iter().map(card).collect()
}

/// An event whose line starts with a seat's name.
fn action(kind: &str, seat: Seat, predicate: Text) -> Event {
    let name = name(seat);
    let line = Text {
        en: format!("{} {}", name.en, predicate.en),
        zh: name.zh + &predicate.zh,
    };
    Event {
        source: Some(seat),
        ..Event::new(kind, line)
    }
}

/// Puts a match, as it stands, into words.
#[derive(Clone, Copy)]
pub struct MatchNarrator<'a> {
    pub game_match: &'a Match,
    pub rules: &'a HouseRules,
    /// How many deals the match has in all.
    pub deals: u32,
}

impl MatchNarrator<'_> {
    pub fn public(&self) -> &PublicDeal {
        &self.game_match.deal.public
    }

    pub fn has_landlord(&self) -> bool {
        matches!(self.public().stage, DealStage::Playing | DealStage::Over)
    }

    pub fn is_match_over(&self) -> bool {
        self.public().stage == DealStage::Over && self.game_match.number() >= self.deals
    }

    /// The heading of a deal in which nobody has moved yet, and otherwise nothing.
    pub fn opening(&self) -> Vec<Event> {
        if !self.game_match.moves.is_empty() {
            return Vec::new();
        }
        let number = self.game_match.number();
        let deals = self.deals;
        let line = text!("Deal {number} of {deals}", "第{number}局（共{deals}局）");
        vec![Event {
            weight: Weight::Round,
            amount: Some(number.into()),
            ..Event::new("deal", line)
        }]
    }

    /// The last move, and what has come of it.
    pub fn last_move(&self) -> Vec<Event> {
        let Some(&(seat, chosen)) = self.game_match.moves.last() else {
            return Vec::new();
        };
        let has_ended_auction = self.game_match.moves.len() == self.game_match.auction_length;
        let was_bidding = has_ended_auction || !self.has_landlord();
        let mut events = vec![match chosen {
            Move::Pass if was_bidding => action("pass", seat, text!("passes", "不叫")),
            Move::Pass => action("pass", seat, text!("passes", "不出")),
            Move::Bid(stake) => Event {
                amount: Some(stake.into()),
                ..action("bid", seat, text!("bids {stake}", "叫{stake}分"))
            },
            Move::Play(play) => self.play_event(seat, play),
        }];
        if has_ended_auction {
            events.push(self.landlord_event());
        }
        match self.public().stage {
            DealStage::Void => {
                let line = text!(
                    "Nobody bids, so the cards are dealt again",
                    "无人叫分，重新发牌"
                );
                events.push(Event::new("void", line));
            }
            DealStage::Over => events.append(&mut self.settlement()),
            DealStage::Auction | DealStage::Playing => {}
        }
        events
    }

    fn play_event(&self, seat: Seat, play: Play) -> Event {
        let Text { en, zh } = play.to_text();
        let left = self.public().hand_sizes[seat.index()];
        let predicate = text!("plays {en}, {left} left", "打出 {zh}，剩{left}张");
        Event {
            cards: faces(play.cards),
            about: Some(Term::new(play.kind.word(), play.kind.text())),
            from: Some(Place::new(Zone::Hand, Some(seat), None)),
            to: Some(Place::new(Zone::Played, Some(seat), None)),
            ..action("play", seat, predicate)
        }
    }

    fn landlord_event(&self) -> Event {
        let public = self.public();
        let Text { en, zh } = public.spare.to_text();
        let stake = public.stake;
        let predicate = text!(
            "is the landlord for {stake}, and takes {en}",
            "以{stake}分成为地主，底牌是 {zh}"
        );
        Event {
            weight: Weight::Turn,
            cards: faces(public.spare),
            amount: Some(stake.into()),
            ..action("landlord", public.landlord, predicate)
        }
    }

    /// Who has won the deal, and for how much.
    pub fn ending(&self) -> Text {
        let public = self.public();
        let winner = if public.has_won(public.landlord) {
            text!("The landlord wins", "地主获胜")
        } else {
            text!("The peasants win", "农民获胜")
        };
        let spring = if public.is_spring() {
            text!(" with a spring", "（春天）")
        } else {
            Text::default()
        };
        let stake = public.stake;
        let multiplier = public.multiplier(self.rules);
        Text {
            en: format!("{}{}: stake {stake} × {multiplier}", winner.en, spring.en),
            zh: format!("{}{}：底分 {stake} × {multiplier} 倍", winner.zh, spring.zh),
        }
    }

    /// The events that close a deal, and after the last deal the match.
    fn settlement(&self) -> Vec<Event> {
        let winners = Seat::first(PLAYERS).filter(|seat| self.public().has_won(*seat));
        let mut events = vec![Event {
            weight: Weight::Turn,
            targets: winners.collect(),
            ..Event::new("deal_over", self.ending())
        }];
        for seat in Seat::first(PLAYERS) {
            events.push(self.score_event(seat));
        }
        if let Some(Outcome { winners, line }) = self.outcome() {
            events.push(Event {
                weight: Weight::Round,
                targets: winners,
                ..Event::new("game_over", line)
            });
        }
        events
    }

    fn score_event(&self, seat: Seat) -> Event {
        let won = self.public().scores(self.rules)[seat.index()];
        let total = self.game_match.scores(self.rules)[seat.index()];
        let mut predicate = text!(
            "scores {won:+} (total {total})",
            "得 {won:+} 分（累计 {total} 分）"
        );
        let left = self.game_match.deal.hands[seat.index()];
        if !left.is_empty() {
            let Text { en, zh } = left.to_text();
            predicate.en += &format!(", left with {en}");
            predicate.zh += &format!("，剩下 {zh}");
        }
        Event {
            amount: Some(won),
            ..action("score", seat, predicate)
        }
    }

    /// The result, once the match is over. The highest score wins. Scores add up to zero, so if
    /// the highest is 0 the match is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.is_match_over() {
            return None;
        }
        let scores = self.game_match.scores(self.rules);
        let best = scores.into_iter().max().unwrap_or(0);
        let winners: Vec<Seat> = Seat::first(PLAYERS)
            .filter(|seat| best > 0 && scores[seat.index()] == best)
            .collect();
        let names: Vec<Text> = winners.iter().map(|seat| name(*seat)).collect();
        let line = match names.as_slice() {
            [one] => Text {
                en: format!("{} wins with a score of {best}", one.en),
                zh: format!("{}以 {best} 分获胜", one.zh),
            },
            [one, other] => Text {
                en: format!("{} and {} win with {best} each", one.en, other.en),
                zh: format!("{}和{}各得 {best} 分，并列获胜", one.zh, other.zh),
            },
            _ => text!("The game is a draw", "平局"),
        };
        Some(Outcome { winners, line })
    }
}

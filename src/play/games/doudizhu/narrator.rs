//! The table and what happens at it, in the protocol's shapes.

use super::course::Match;
use super::{ID, reference};
use crate::base::{Keyword, Lang, Seat, Text};
use crate::doudizhu::{
    BLACK_JOKER, Cards, DealStage, Move, PLAYERS, PublicDeal, RED_JOKER, Rank, face, letter,
};
use crate::engine::content::HouseRules;
use crate::protocol::{
    Badge, BadgeKind, Card, Event, Outcome, Pile, Place, SeatView, Term, View, Weight, Zone,
};

const SPARE_CARDS: usize = 3;

pub fn name(seat: Seat) -> Text {
    text!("Player {}", "玩家{}", seat.index() + 1)
}

/// Its rank goes on past the king, so that cards sort by strength.
pub fn card(rank: Rank) -> Card {
    let (zh, color) = match rank {
        BLACK_JOKER => ("小王", "black"),
        RED_JOKER => ("大王", "red"),
        _ => ("", "black"),
    };
    let (id, corner, name) = (
        letter(rank).into(),
        face(rank).into(),
        Text {
            en: String::new(),
            zh: zh.into(),
        },
    );
    Card {
        id,
        name,
        corner,
        rank: Some(rank + 3),
        color: Some(color.into()),
        ..Card::default()
    }
}

fn faces(cards: Cards) -> Vec<Card> {
    cards.iter().map(card).collect()
}

/// A line that starts with a seat's name.
fn deed(kind: &str, seat: Seat, what: Text) -> Event {
    let name = name(seat);
    let line = Text {
        en: format!("{} {}", name.en, what.en),
        zh: name.zh + &what.zh,
    };
    Event {
        source: Some(seat),
        ..Event::new(kind, line)
    }
}

#[derive(Clone, Copy)]
pub struct MatchNarrator<'a> {
    pub course: &'a Match,
    pub rules: &'a HouseRules,
    pub deals: u32,
}

impl MatchNarrator<'_> {
    fn public(&self) -> &PublicDeal {
        &self.course.deal.public
    }

    fn has_landlord(&self) -> bool {
        matches!(self.public().stage, DealStage::Playing | DealStage::Over)
    }

    pub fn is_match_over(&self) -> bool {
        self.public().stage == DealStage::Over && self.course.number() >= self.deals
    }

    pub fn view(&self) -> View {
        let (public, is_running) = (self.public(), self.course.deal.is_running());
        let badge = |id, name, value: i64| Badge {
            kind: BadgeKind::Mark,
            term: Term::new(id, name),
            value: Some(Text::same(value.to_string())),
            seen_by: None,
        };
        let badges = [
            badge("stake", text!("stake", "底分"), public.stake.into()),
            badge(
                "multiplier",
                text!("multiplier", "倍数"),
                public.multiplier(self.rules),
            ),
        ];
        let name = text!("kitty", "底牌");
        View {
            game: ID.into(),
            mode: reference::game(),
            round: self.course.number(),
            round_label: Some(text!("deal {}", "第{}局", self.course.number())),
            phase: is_running.then(|| match public.stage {
                DealStage::Auction => Term::new("auction", text!("bidding", "叫分")),
                _ => Term::new("play", text!("playing", "出牌")),
            }),
            current: is_running.then_some(public.turn),
            seats: Seat::first(PLAYERS).map(|seat| self.seat(seat)).collect(),
            order: Seat::first(PLAYERS).collect(),
            piles: vec![Pile {
                id: "spare".into(),
                name,
                count: SPARE_CARDS,
                cards: faces(public.spare),
            }],
            badges: if self.has_landlord() {
                badges.into()
            } else {
                Vec::new()
            },
            result: self.is_match_over().then(|| self.outcome()),
            ..View::default()
        }
    }

    fn seat(&self, seat: Seat) -> SeatView {
        let (course, public) = (self.course, self.public());
        let hand = course.deal.hands[seat.index()];
        let seen_by = (public.stage != DealStage::Over).then_some(seat.into());
        // A move lies before its seat until that seat's next turn.
        let recent = &course.moves[course
            .auction_length
            .max(course.moves.len().saturating_sub(PLAYERS - 1))..];
        let (played, said) = match recent.iter().find(|(mover, _)| *mover == seat) {
            Some((_, Move::Play(play))) => (faces(play.cards), Some(play.kind.text())),
            Some((_, Move::Bid(stake))) => (Vec::new(), Some(text!("Bid {stake}", "叫{stake}分"))),
            Some((_, Move::Pass)) if self.has_landlord() => {
                (Vec::new(), Some(text!("Pass", "不出")))
            }
            Some((_, Move::Pass)) => (Vec::new(), Some(text!("Pass", "不叫"))),
            None => (Vec::new(), None),
        };
        let role = match seat == public.landlord {
            true => Term::new("landlord", text!("Landlord", "地主")),
            false => Term::new("peasant", text!("Peasant", "农民")),
        };
        // The result of several deals belongs to no role, so statistics must not count it for the last one.
        let is_former = self.is_match_over() && self.deals > 1;
        let former = is_former.then(|| Badge {
            term: role.clone(),
            ..Badge::default()
        });
        SeatView {
            seat,
            name: name(seat),
            role: (self.has_landlord() && !is_former).then_some(role),
            badges: former.into_iter().collect(),
            score: Some(course.scores(self.rules)[seat.index()]),
            hand_size: hand.len(),
            hand: hand
                .iter()
                .map(|rank| Card {
                    seen_by,
                    ..card(rank)
                })
                .collect(),
            played,
            said,
            ..SeatView::default()
        }
    }

    /// The heading of a deal in which nobody has moved yet.
    pub fn opening(&self) -> Vec<Event> {
        let (number, deals) = (self.course.number(), self.deals);
        let line = text!("Deal {number} of {deals}", "第{number}局（共{deals}局）");
        let heading = Event {
            weight: Weight::Round,
            amount: Some(number.into()),
            ..Event::new("deal", line)
        };
        self.course
            .moves
            .is_empty()
            .then_some(heading)
            .into_iter()
            .collect()
    }

    /// The last move, and what has come of it.
    pub fn last_move(&self) -> Vec<Event> {
        let (course, public) = (self.course, self.public());
        let Some(&(seat, chosen)) = course.moves.last() else {
            return Vec::new();
        };
        let has_ended_auction = course.moves.len() == course.auction_length;
        let mut events = vec![match chosen {
            Move::Pass if self.has_landlord() && !has_ended_auction => {
                deed("pass", seat, text!("passes", "不出"))
            }
            Move::Pass => deed("pass", seat, text!("passes", "不叫")),
            Move::Bid(stake) => Event {
                amount: Some(stake.into()),
                ..deed("bid", seat, text!("bids {stake}", "叫{stake}分"))
            },
            Move::Play(play) => {
                let (Text { en, zh }, left) = (play.words(), public.sizes[seat.index()]);
                Event {
                    cards: faces(play.cards),
                    about: Some(Term::new(play.kind.word(), play.kind.text())),
                    from: Some(Place::new(Zone::Hand, Some(seat), None)),
                    to: Some(Place::new(Zone::Played, Some(seat), None)),
                    ..deed(
                        "play",
                        seat,
                        text!("plays {en}, {left} left", "打出 {zh}，剩{left}张"),
                    )
                }
            }
        }];
        if has_ended_auction {
            let (Text { en, zh }, stake) = (public.spare.words(), public.stake);
            let what = text!(
                "is the landlord for {stake}, and takes {en}",
                "以{stake}分成为地主，底牌是 {zh}"
            );
            let (cards, amount) = (faces(public.spare), Some(stake.into()));
            events.push(Event {
                weight: Weight::Turn,
                cards,
                amount,
                ..deed("landlord", public.landlord, what)
            });
        }
        match public.stage {
            DealStage::Void => events.push(Event::new(
                "void",
                text!(
                    "Nobody bids, so the cards are dealt again",
                    "无人叫分，重新发牌"
                ),
            )),
            DealStage::Over => events.extend(self.settlement()),
            DealStage::Auction | DealStage::Playing => {}
        }
        events
    }

    /// Who has won the deal, and for how much.
    pub fn ending(&self) -> Text {
        let public = self.public();
        let (stake, multiplier) = (public.stake, public.multiplier(self.rules));
        Text::each(|lang| {
            let winner = match public.has_won(public.landlord) {
                true => lang.pick("The landlord wins", "地主获胜"),
                false => lang.pick("The peasants win", "农民获胜"),
            };
            let spring = if public.is_spring() {
                lang.pick(" with a spring", "（春天）")
            } else {
                ""
            };
            let line = text!(
                "{winner}{spring}: stake {stake} × {multiplier}",
                "{winner}{spring}：底分 {stake} × {multiplier} 倍"
            );
            line.get(lang).into()
        })
    }

    fn settlement(&self) -> Vec<Event> {
        let (public, totals) = (self.public(), self.course.scores(self.rules));
        let targets = Seat::first(PLAYERS)
            .filter(|seat| public.has_won(*seat))
            .collect();
        let mut events = vec![Event {
            weight: Weight::Turn,
            targets,
            ..Event::new("deal_over", self.ending())
        }];
        for ((seat, won), total) in Seat::first(PLAYERS)
            .zip(public.scores(self.rules))
            .zip(totals)
        {
            let what = text!(
                "scores {won:+} (total {total})",
                "得 {won:+} 分（累计 {total} 分）"
            );
            let left = self.course.deal.hands[seat.index()];
            let Text { en, zh } = left.words();
            let kept = Text {
                en: format!("{}, left with {en}", what.en),
                zh: format!("{}，剩下 {zh}", what.zh),
            };
            let what = if left.is_empty() { what } else { kept };
            events.push(Event {
                amount: Some(won),
                ..deed("score", seat, what)
            });
        }
        if self.is_match_over() {
            let Outcome { winners, line } = self.outcome();
            events.push(Event {
                weight: Weight::Round,
                targets: winners,
                ..Event::new("game_over", line)
            });
        }
        events
    }

    /// The highest score wins. Scores add up to zero, so if that is 0 it is a draw.
    fn outcome(&self) -> Outcome {
        let scores = self.course.scores(self.rules);
        let best = scores.into_iter().max().unwrap_or(0);
        let winners: Vec<Seat> = Seat::first(PLAYERS)
            .filter(|seat| best > 0 && scores[seat.index()] == best)
            .collect();
        let line = |lang: Lang| {
            let names: Vec<String> = winners
                .iter()
                .map(|seat| name(*seat).get(lang).into())
                .collect();
            let line = match names.as_slice() {
                [one] => text!("{one} wins with a score of {best}", "{one}以 {best} 分获胜"),
                [one, other] => {
                    text!(
                        "{one} and {other} win with {best} each",
                        "{one}和{other}各得 {best} 分，并列获胜"
                    )
                }
                _ => text!("The game is a draw", "平局"),
            };
            line.get(lang).into()
        };
        Outcome {
            line: Text::each(line),
            winners,
        }
    }
}

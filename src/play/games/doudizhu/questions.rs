//! The three questions: a bid, a play, and whether to go on to the next deal.

use super::match_state::RecordedMove;
use super::narrator::{MatchNarrator, card, name};
use super::reference;
use crate::base::Text;
use crate::base::source::normalize;
use crate::doudizhu::{Cards, DealStage, DealView, MAX_BID, Move, Rank, list_plays};
use crate::play::session::Reply;
use crate::protocol::{
    Bounds, Next, Offer, OfferKind, OfferOption, Picking, Place, PoolCard, Question, Selection,
    Term, Zone,
};

const PASSES: [&str; 8] = ["pass", "p", "0", "过", "不出", "不要", "不叫", "要不起"];

/// The open question. A card's key is its index in the hand.
pub struct MoveAdapter<'a>(pub MatchNarrator<'a>);

impl MoveAdapter<'_> {
    fn sight(&self) -> DealView {
        self.0.course.deal.sight()
    }

    pub fn question(&self) -> Question {
        let question = match self.sight().public.stage {
            DealStage::Auction => self.bid(),
            DealStage::Playing => self.play(),
            DealStage::Void | DealStage::Over => {
                let (label, next) = (
                    text!("Next deal", "下一局"),
                    Next {
                        complete: true,
                        ..Next::default()
                    },
                );
                let offers = vec![Offer {
                    kind: OfferKind::Confirm,
                    label,
                    next,
                    ..Offer::default()
                }];
                let Text { en, zh } = self.0.ending();
                let prompt = text!("{en}. Ready for the next deal?", "{zh}。开始下一局？");
                Question {
                    topic: "next_deal".into(),
                    prompt,
                    offers,
                    ..Question::default()
                }
            }
        };
        Question {
            rule: reference::game().rule,
            ..question
        }
    }

    fn bid(&self) -> Question {
        let option = |stake: u8| OfferOption {
            term: Term::new(stake, text!("Bid {stake}", "叫{stake}分")),
            details: Vec::new(),
        };
        let stake = self.sight().public.stake;
        let prompt = match stake {
            0 => text!(
                "Bid 1, 2 or 3 to be the landlord",
                "叫地主：可叫 1、2 或 3 分"
            ),
            1 => text!("Bid 2 or 3 to be the landlord", "叫地主：可叫 2 或 3 分"),
            _ => text!("Bid 3 to be the landlord", "叫地主：可叫 3 分"),
        };
        let (options, next) = (
            (stake + 1..=MAX_BID).map(option).collect(),
            Next {
                complete: true,
                ..Next::default()
            },
        );
        Question {
            topic: "bid".into(),
            offers: vec![Offer {
                label: prompt.clone(),
                options,
                picking: Picking::Free,
                next,
                ..Offer::default()
            }],
            prompt,
            decline: Some(text!("Pass", "不叫")),
            takes_text: true,
            ..Question::default()
        }
    }

    fn play(&self) -> Question {
        let DealView { hand, public } = self.sight();
        let mut plays = Vec::new();
        list_plays(hand, public.last_play(), self.0.rules, &mut plays);
        let prompt = public
            .last
            .map_or(text!("Your lead", "请你出牌"), |(seat, last)| {
                Text::each(|lang| {
                    let (name, last) = (name(seat), last.words());
                    let (name, last) = (name.get(lang), last.get(lang));
                    let prompt = match plays.is_empty() {
                        true => text!("You can't beat {name}'s {last}", "你压不过{name}的 {last}"),
                        false => text!("Beat {name}'s {last}", "请压过{name}的 {last}"),
                    };
                    prompt.get(lang).into()
                })
            });
        let pool_card = |(key, rank): (usize, Rank)| PoolCard {
            key,
            card: Some(card(rank)),
            label: Cards::one(rank).words(),
            place: Some(Place::new(Zone::Hand, Some(public.turn), Some(key))),
        };
        let pool: Vec<usize> = (0..hand.len()).collect();
        let offer = Offer {
            label: text!("Play", "出牌"),
            cards: Bounds {
                min: 1,
                max: pool.len(),
            },
            picking: Picking::Whole,
            next: Next {
                cards: pool.clone(),
                ..Next::default()
            },
            pool,
            ..Offer::default()
        };
        Question {
            topic: "play".into(),
            prompt,
            decline: public.may_pass().then(|| text!("Pass", "不出")),
            cards: hand.iter().enumerate().map(pool_card).collect(),
            offers: vec![offer],
            takes_text: true,
            ..Question::default()
        }
    }

    pub fn next(&self, selection: &Selection) -> Next {
        let judged = self.judge(Reply::Take(selection));
        let pool = if self.sight().public.stage == DealStage::Playing {
            0..self.sight().hand.len()
        } else {
            0..0
        };
        let note = match judged
            .clone()
            .map(|given| given.in_deal(&self.0.course.deal, self.0.rules))
        {
            Ok(Some(Move::Play(play))) => Some(play.words()),
            judged => judged.err().filter(|_| !selection.cards.is_empty()),
        };
        let cards = pool.filter(|key| !selection.cards.contains(key)).collect();
        Next {
            cards,
            complete: judged.is_ok(),
            note,
            ..Next::default()
        }
    }

    pub fn judge(&self, reply: Reply) -> Result<RecordedMove, Text> {
        let sight = self.sight();
        let reply = match reply {
            Reply::Text(typed) if PASSES.contains(&normalize(typed).to_lowercase().trim()) => {
                Reply::Decline
            }
            Reply::Take(selection) if selection.offer != 0 || !selection.targets.is_empty() => {
                return Err(text!("that is not on offer", "没有这个选项"));
            }
            reply => reply,
        };
        let cards = match (sight.public.stage, reply) {
            (DealStage::Void | DealStage::Over, _) => return Ok(RecordedMove::Ready),
            (_, Reply::Decline) if sight.public.may_pass() => return Ok(RecordedMove::Pass),
            (_, Reply::Decline) => {
                return Err(text!(
                    "you lead, so you can't pass",
                    "轮到你先出牌，不能不出"
                ));
            }
            (DealStage::Auction, Reply::Text(typed)) => return self.judge_bid(typed),
            (DealStage::Auction, Reply::Take(it)) => {
                return self.judge_bid(it.option.as_deref().unwrap_or_default());
            }
            (DealStage::Playing, Reply::Text(typed)) => Cards::parse(typed)?,
            (DealStage::Playing, Reply::Take(selection)) => {
                let picked = sight
                    .hand
                    .iter()
                    .enumerate()
                    .filter(|(key, _)| selection.cards.contains(key));
                let cards = Some(picked.map(|(_, rank)| rank).collect::<Cards>());
                let unknown = || {
                    text!(
                        "pick cards of your hand, each once",
                        "请从手牌中选牌，每张只能选一次"
                    )
                };
                cards
                    .filter(|cards| cards.len() == selection.cards.len())
                    .ok_or_else(unknown)?
            }
        };
        sight
            .judge(cards, self.0.rules)
            .map(|play| RecordedMove::Play(play.cards))
    }

    fn judge_bid(&self, typed: &str) -> Result<RecordedMove, Text> {
        let stake = normalize(typed).trim().trim_end_matches('分').parse().ok();
        let least = self.sight().public.stake + 1;
        stake
            .filter(|stake| self.0.course.deal.allows(Move::Bid(*stake)))
            .map(RecordedMove::Bid)
            .ok_or_else(|| {
                text!(
                    "bid at least {least} and at most {MAX_BID}, or pass",
                    "最少叫 {least} 分，最多叫 {MAX_BID} 分，也可以不叫"
                )
            })
    }

    /// `None` for a pass.
    pub fn selection(&self, given: RecordedMove) -> Option<Selection> {
        Some(match given {
            RecordedMove::Pass => return None,
            RecordedMove::Ready => Selection::default(),
            RecordedMove::Bid(stake) => Selection {
                option: Some(stake.to_string()),
                ..Selection::default()
            },
            RecordedMove::Play(cards) => {
                let hand = self.sight().hand;
                let keys = cards.ranks().flat_map(|rank| {
                    let first = hand.len() - hand.starting_at(rank).len();
                    first..first + usize::from(cards.count(rank))
                });
                Selection {
                    cards: keys.collect(),
                    ..Selection::default()
                }
            }
        })
    }
}

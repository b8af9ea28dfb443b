//! Dou Dizhu's three questions in the protocol's shapes: a bid, a play, and whether to go on to the
//! next deal. This also reads the replies to them.

use super::match_state::RecordedMove;
use super::narrator::{self, MatchNarrator};
use super::reference;
use crate::base::source::normalize;
use crate::base::{Seat, Text};
use crate::doudizhu::{Cards, Deal, DealStage, MAX_BID, Move, list_plays};
use crate::engine::content::HouseRules;
use crate::play::session::Reply;
use crate::protocol::{
    Bounds, Next, Offer, OfferKind, OfferOption, Picking, Place, PoolCard, Question, Selection,
    Term, Zone,
};

/// What a player may type to pass.
const PASS_WORDS: [&str; 8] = ["pass", "p", "0", "过", "不出", "不要", "不叫", "要不起"];

/// Translates between the open question and the protocol. Each question has one offer, and a card's
/// key is its index in the hand, from the lowest.
pub struct MoveAdapter<'a>(pub MatchNarrator<'a>);

impl MoveAdapter<'_> {
    fn narrator(&self) -> &MatchNarrator<'_> {
        &self.0
    }

    fn deal(&self) -> &Deal {
        &self.narrator().game_match.deal
    }

    fn rules(&self) -> &HouseRules {
        self.narrator().rules
    }

    /// The hand of the player who is asked.
    fn hand(&self) -> Cards {
        self.deal().view().hand
    }

    pub fn question(&self) -> Question {
        let mut question = match self.deal().public.stage {
            DealStage::Auction => self.bid_question(),
            DealStage::Playing => self.play_question(),
            DealStage::Void | DealStage::Over => self.next_deal_question(),
        };
        question.rule = reference::game().rule;
        question
    }

    fn bid_question(&self) -> Question {
        let highest_bid = self.deal().public.stake;
        let prompt = match highest_bid {
            0 => text!(
                "Bid 1, 2 or 3 to be the landlord",
                "叫地主：可叫 1、2 或 3 分"
            ),
            1 => text!("Bid 2 or 3 to be the landlord", "叫地主：可叫 2 或 3 分"),
            _ => text!("Bid 3 to be the landlord", "叫地主：可叫 3 分"),
        };
        let offer = Offer {
            label: prompt.clone(),
            options: (highest_bid + 1..=MAX_BID).map(bid_option).collect(),
            picking: Picking::Free,
            next: nothing_to_pick(),
            ..Offer::default()
        };
        Question {
            topic: "bid".into(),
            prompt,
            offers: vec![offer],
            decline: Some(text!("Pass", "不叫")),
            takes_text: true,
            ..Question::default()
        }
    }

    fn play_question(&self) -> Question {
        let public = &self.deal().public;
        let hand = self.hand();
        let keys: Vec<usize> = (0..hand.len()).collect();
        let offer = Offer {
            label: text!("Play", "出牌"),
            cards: Bounds {
                min: 1,
                max: hand.len(),
            },
            picking: Picking::Whole,
            next: Next {
                cards: keys.clone(),
                ..Next::default()
            },
            pool: keys,
            ..Offer::default()
        };
        Question {
            topic: "play".into(),
            prompt: self.play_prompt(),
            decline: public.may_pass().then(|| text!("Pass", "不出")),
            cards: pool_cards(hand, public.turn),
            offers: vec![offer],
            takes_text: true,
            ..Question::default()
        }
    }

    fn play_prompt(&self) -> Text {
        let Some((seat, last_play)) = self.deal().public.last else {
            return text!("Your lead", "请你出牌");
        };
        let mut beating_plays = Vec::new();
        list_plays(
            self.hand(),
            Some(last_play),
            self.rules(),
            &mut beating_plays,
        );
        let name = narrator::name(seat);
        let last = last_play.to_text();
        if beating_plays.is_empty() {
            Text {
                en: format!("You can't beat {}'s {}", name.en, last.en),
                zh: format!("你压不过{}的 {}", name.zh, last.zh),
            }
        } else {
            Text {
                en: format!("Beat {}'s {}", name.en, last.en),
                zh: format!("请压过{}的 {}", name.zh, last.zh),
            }
        }
    }

    fn next_deal_question(&self) -> Question {
        let Text { en, zh } = self.narrator().ending();
        let offer = Offer {
            kind: OfferKind::Confirm,
            label: text!("Next deal", "下一局"),
            next: nothing_to_pick(),
            ..Offer::default()
        };
        Question {
            topic: "next_deal".into(),
            prompt: text!("{en}. Ready for the next deal?", "{zh}。开始下一局？"),
            offers: vec![offer],
            ..Question::default()
        }
    }

    /// What may be added to a selection. Its note names the play that the cards make so far, or
    /// says why they make none.
    pub fn next(&self, selection: &Selection) -> Next {
        let mut next = Next::default();
        if self.deal().public.stage == DealStage::Playing {
            let keys = 0..self.hand().len();
            next.cards = keys.filter(|key| !selection.cards.contains(key)).collect();
        }
        match self.check_reply(Reply::Take(selection)) {
            Ok(recorded) => {
                next.complete = true;
                if let Some(Move::Play(play)) = recorded.in_deal(self.deal(), self.rules()) {
                    next.note = Some(play.to_text());
                }
            }
            Err(reason) if !selection.cards.is_empty() => next.note = Some(reason),
            Err(_) => {}
        }
        next
    }

    /// The move that a reply makes, or why it is refused.
    pub fn check_reply(&self, reply: Reply) -> Result<RecordedMove, Text> {
        if let Reply::Take(selection) = reply
            && (selection.offer != 0 || !selection.targets.is_empty())
        {
            return Err(text!("that is not on offer", "没有这个选项"));
        }
        if !self.deal().is_running() {
            return Ok(RecordedMove::Ready);
        }
        let is_auction = self.deal().public.stage == DealStage::Auction;
        match reply {
            Reply::Decline => self.check_pass(),
            Reply::Text(typed) if is_pass_word(typed) => self.check_pass(),
            Reply::Text(typed) if is_auction => self.check_bid(typed),
            Reply::Text(typed) => self.check_play(Cards::parse(typed)?),
            Reply::Take(selection) if is_auction => {
                self.check_bid(selection.option.as_deref().unwrap_or_default())
            }
            Reply::Take(selection) => self.check_play(self.cards_with_keys(&selection.cards)?),
        }
    }

    fn check_pass(&self) -> Result<RecordedMove, Text> {
        if !self.deal().public.may_pass() {
            return Err(text!(
                "you lead, so you can't pass",
                "轮到你先出牌，不能不出"
            ));
        }
        Ok(RecordedMove::Pass)
    }

    fn check_bid(&self, typed: &str) -> Result<RecordedMove, Text> {
        let typed = normalize(typed);
        let number = typed.trim().trim_end_matches('分');
        if let Ok(stake) = number.parse()
            && self.deal().allows(Move::Bid(stake))
        {
            return Ok(RecordedMove::Bid(stake));
        }
        let least = self.deal().public.stake + 1;
        Err(text!(
            "bid at least {least} and at most {MAX_BID}, or pass",
            "最少叫 {least} 分，最多叫 {MAX_BID} 分，也可以不叫"
        ))
    }

    fn check_play(&self, cards: Cards) -> Result<RecordedMove, Text> {
        let play = self.deal().view().check_play(cards, self.rules())?;
        Ok(RecordedMove::Play(play.cards))
    }

    fn cards_with_keys(&self, keys: &[usize]) -> Result<Cards, Text> {
        let mut cards = Cards::NONE;
        for (key, rank) in self.hand().iter().enumerate() {
            if keys.contains(&key) {
                cards += Cards::one(rank);
            }
        }
        // A key that is repeated, or that no card has, makes the counts differ.
        if cards.len() != keys.len() {
            return Err(text!(
                "pick cards of your hand, each once",
                "请从手牌中选牌，每张只能选一次"
            ));
        }
        Ok(cards)
    }

    /// The selection that makes a move, or `None` for a pass.
    pub fn selection(&self, recorded: RecordedMove) -> Option<Selection> {
        let mut selection = Selection::default();
        match recorded {
            RecordedMove::Pass => return None,
            RecordedMove::Ready => {}
            RecordedMove::Bid(stake) => selection.option = Some(stake.to_string()),
            RecordedMove::Play(cards) => selection.cards = self.keys_of(cards),
        }
        Some(selection)
    }

    /// The keys of some cards of the hand. Of each rank, it takes the first ones.
    fn keys_of(&self, cards: Cards) -> Vec<usize> {
        let hand = self.hand();
        let mut keys = Vec::new();
        for rank in cards.ranks() {
            let first_key = hand.len() - hand.starting_at(rank).len();
            keys.extend(first_key..first_key + usize::from(cards.count(rank)));
        }
        keys
    }
}

fn is_pass_word(typed: &str) -> bool {
    let word = normalize(typed).to_lowercase();
    PASS_WORDS.contains(&word.trim())
}

fn bid_option(stake: u8) -> OfferOption {
    OfferOption {
        term: Term::new(stake, text!("Bid {stake}", "叫{stake}分")),
        details: Vec::new(),
    }
}

/// For an offer that takes no cards, and so is complete from the start.
fn nothing_to_pick() -> Next {
    Next {
        complete: true,
        ..Next::default()
    }
}

fn pool_cards(hand: Cards, holder: Seat) -> Vec<PoolCard> {
    let mut cards = Vec::new();
    for (key, rank) in hand.iter().enumerate() {
        cards.push(PoolCard {
            key,
            card: Some(narrator::card(rank)),
            label: Cards::one(rank).to_text(),
            place: Some(Place::new(Zone::Hand, Some(holder), Some(key))),
        });
    }
    cards
}

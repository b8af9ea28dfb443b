//! One deal: the auction, the play and the score.

use super::cards::{Cards, Rank};
use super::play::{Play, PlayKind};
use crate::base::{Digest, Random, Seat, Text};
use crate::engine::content::HouseRules;

pub const PLAYERS: usize = 3;
pub const MAX_BID: u8 = 3;
const DEALT: usize = 17;
/// Keeps sums of scores far from overflowing, whatever the multipliers.
const MAX_MULTIPLIER: i64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Bid(u8),
    Play(Play),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DealStage {
    #[default]
    Auction,
    Playing,
    /// Everybody passed.
    Void,
    Over,
}

/// What all three players know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PublicDeal {
    pub stage: DealStage,
    /// Who moves next; once the deal is over, who went out.
    pub turn: Seat,
    /// The highest bid so far, or 0.
    pub stake: u8,
    /// During the auction, the highest bidder.
    pub landlord: Seat,
    /// The spare cards, once they are shown.
    pub spare: Cards,
    /// The play to beat, and whose it is.
    pub last: Option<(Seat, Play)>,
    pub sizes: [usize; PLAYERS],
    pub played: [Cards; PLAYERS],
    pub bombs: u32,
    pub rockets: u32,
    passes: usize,
    landlord_plays: usize,
}

/// What one seat knows, which is all that a bot is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealView {
    pub hand: Cards,
    pub public: PublicDeal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deal {
    pub hands: [Cards; PLAYERS],
    pub public: PublicDeal,
}

pub fn after(seat: Seat) -> Seat {
    Seat((seat.0 + 1) % PLAYERS as u8)
}

impl Move {
    pub fn add_to(self, digest: &mut Digest) {
        digest.add(match self {
            Move::Pass => 0,
            Move::Bid(stake) => u64::from(stake) << 60,
            Move::Play(play) => play.cards.bits(),
        });
    }
}

impl PublicDeal {
    pub fn last_play(&self) -> Option<Play> {
        self.last.map(|(_, play)| play)
    }

    pub fn may_pass(&self) -> bool {
        self.stage == DealStage::Auction || self.last.is_some()
    }

    pub fn are_allies(&self, one: Seat, other: Seat) -> bool {
        (one == self.landlord) == (other == self.landlord)
    }

    pub fn has_won(&self, seat: Seat) -> bool {
        self.stage == DealStage::Over && self.are_allies(seat, self.turn)
    }

    pub fn is_spring(&self) -> bool {
        let are_shut_out = Seat::first(PLAYERS)
            .all(|seat| seat == self.landlord || self.sizes[seat.index()] == DEALT);
        self.stage == DealStage::Over
            && if self.has_won(self.landlord) {
                are_shut_out
            } else {
                self.landlord_plays == 1
            }
    }

    /// What the stake is multiplied by so far.
    pub fn multiplier(&self, rules: &HouseRules) -> i64 {
        let factors = [
            (rules.bomb, self.bombs),
            (rules.rocket, self.rockets),
            (rules.spring, self.is_spring().into()),
        ];
        let powers = factors.map(|(factor, times)| i64::from(factor).saturating_pow(times));
        powers
            .into_iter()
            .fold(1, i64::saturating_mul)
            .min(MAX_MULTIPLIER)
    }

    /// Of a deal that is over.
    pub fn scores(&self, rules: &HouseRules) -> [i64; PLAYERS] {
        let amount = i64::from(self.stake) * self.multiplier(rules);
        let won = if self.has_won(self.landlord) {
            amount
        } else {
            -amount
        };
        std::array::from_fn(|seat| {
            if seat == self.landlord.index() {
                2 * won
            } else {
                -won
            }
        })
    }
}

impl DealView {
    /// The other two hands together, with the spare cards until those are shown.
    pub fn unseen(&self) -> Cards {
        self.public
            .played
            .into_iter()
            .fold(Cards::DECK - self.hand, |unseen, played| unseen - played)
    }

    /// The move that some cards make for the seat whose turn it is, or why they can't be played.
    pub fn judge(&self, cards: Cards, rules: &HouseRules) -> Result<Play, Text> {
        if !self.hand.contains(cards) {
            let Text { en, zh } = cards.beyond(self.hand).words();
            return Err(text!("your hand lacks {en}", "你的手牌中缺少 {zh}"));
        }
        let play = Play::read(cards, rules)?;
        self.public
            .last_play()
            .map_or(Ok(()), |last| play.check_beats(last))
            .map(|()| play)
    }

    /// A deal that this seat can't tell from the true one. Only for the play, not the auction.
    pub fn imagine(&self, random: &mut Random) -> Deal {
        let PublicDeal {
            turn,
            landlord,
            spare,
            played,
            sizes,
            ..
        } = self.public;
        let mut hands = [Cards::NONE; PLAYERS];
        hands[landlord.index()] = spare.beyond(played[landlord.index()]);
        hands[turn.index()] = Cards::NONE;
        let mut hidden: Vec<Rank> = (self.unseen() - hands[landlord.index()]).iter().collect();
        random.shuffle(&mut hidden);
        hands[turn.index()] = self.hand;
        let mut hidden = hidden.into_iter();
        for (hand, size) in hands.iter_mut().zip(sizes) {
            *hand = *hand + hidden.by_ref().take(size - hand.len()).collect();
        }
        Deal {
            hands,
            public: self.public,
        }
    }
}

impl Deal {
    pub fn shuffled(random: &mut Random) -> Deal {
        let mut deck: [Rank; 54] = std::array::from_fn(|card| (card / 4 + card / 53) as Rank);
        random.shuffle(&mut deck);
        let hands =
            std::array::from_fn(|seat| deck[seat * DEALT..][..DEALT].iter().copied().collect());
        Deal::new(hands, Seat(random.below(PLAYERS) as u8))
    }

    /// The cards in no hand are the spare ones.
    pub fn new(hands: [Cards; PLAYERS], opener: Seat) -> Deal {
        Deal {
            hands,
            public: PublicDeal {
                turn: opener,
                sizes: hands.map(Cards::len),
                ..PublicDeal::default()
            },
        }
    }

    /// Whoever would open the auction is the landlord, for a stake of 1.
    pub fn skip_auction(&mut self) {
        (self.public.landlord, self.public.stake) = (self.public.turn, 1);
        self.end_auction();
    }

    pub fn is_running(&self) -> bool {
        matches!(self.public.stage, DealStage::Auction | DealStage::Playing)
    }

    /// Of the seat whose turn it is.
    pub fn sight(&self) -> DealView {
        DealView {
            hand: self.hands[self.public.turn.index()],
            public: self.public,
        }
    }

    /// Whether the seat whose turn it is may make a move. A [`Play`] is always a combination.
    pub fn allows(&self, chosen: Move) -> bool {
        let DealView { hand, public } = self.sight();
        match (chosen, public.stage) {
            (Move::Pass, _) => self.is_running() && public.may_pass(),
            (Move::Bid(stake), DealStage::Auction) => (public.stake + 1..=MAX_BID).contains(&stake),
            (Move::Play(play), DealStage::Playing) => {
                hand.contains(play.cards) && public.last_play().is_none_or(|last| play.beats(last))
            }
            _ => false,
        }
    }

    /// The move must be legal.
    pub fn apply(&mut self, chosen: Move) {
        let public = &mut self.public;
        let seat = public.turn;
        public.turn = after(seat);
        public.passes = if chosen == Move::Pass {
            public.passes + 1
        } else {
            0
        };
        match chosen {
            Move::Bid(stake) => {
                (public.landlord, public.stake) = (seat, stake);
                if stake == MAX_BID {
                    self.end_auction();
                }
            }
            Move::Pass => match (public.stage, public.passes) {
                (DealStage::Playing, 2) => public.last = None,
                (DealStage::Auction, 2) if public.stake > 0 => self.end_auction(),
                (DealStage::Auction, 3) => public.stage = DealStage::Void,
                _ => {}
            },
            Move::Play(play) => {
                let hand = &mut self.hands[seat.index()];
                *hand = *hand - play.cards;
                public.sizes[seat.index()] = hand.len();
                public.played[seat.index()] = public.played[seat.index()] + play.cards;
                public.last = Some((seat, play));
                public.bombs += u32::from(play.kind == PlayKind::Bomb);
                public.rockets += u32::from(play.kind == PlayKind::Rocket);
                public.landlord_plays += usize::from(seat == public.landlord);
                if hand.is_empty() {
                    (public.stage, public.turn) = (DealStage::Over, seat);
                }
            }
        }
    }

    fn end_auction(&mut self) {
        let spare = self
            .hands
            .into_iter()
            .fold(Cards::DECK, |rest, hand| rest - hand);
        let landlord = self.public.landlord;
        self.hands[landlord.index()] = self.hands[landlord.index()] + spare;
        let sizes = self.hands.map(Cards::len);
        self.public = PublicDeal {
            stage: DealStage::Playing,
            turn: landlord,
            spare,
            sizes,
            passes: 0,
            ..self.public
        };
    }
}

//! One deal: the auction, the play and the score.

use super::cards::{Cards, Rank};
use super::kind::PlayKind;
use super::play::Play;
use crate::base::{Digest, Random, Seat, Text};
use crate::engine::content::HouseRules;

pub const PLAYERS: usize = 3;
pub const MAX_BID: u8 = 3;
/// The three cards that are left over are the spare cards, which the landlord takes.
const CARDS_DEALT: usize = 17;
/// The landlord wins or loses against each of the other players, the peasants.
const PEASANTS: i64 = 2;
/// Keeps sums of scores far from overflowing, whatever the house rules multiply by.
const MAX_MULTIPLIER: i64 = 1 << 30;
/// A digest gets a bid in the bits above those of any [`Cards`], so that it differs from any play.
const BID_DIGEST_SHIFT: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Bid(u8),
    Play(Play),
}

impl Move {
    pub fn add_to_digest(self, digest: &mut Digest) {
        let code = match self {
            Move::Pass => 0,
            Move::Bid(stake) => u64::from(stake) << BID_DIGEST_SHIFT,
            Move::Play(play) => play.cards.bits(),
        };
        digest.add(code);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DealStage {
    #[default]
    Auction,
    Playing,
    /// Everybody passed in the auction.
    Void,
    Over,
}

pub fn next_seat(seat: Seat) -> Seat {
    Seat((seat.0 + 1) % PLAYERS as u8)
}

/// What all three players know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PublicDeal {
    pub stage: DealStage,
    /// Who moves next; once the deal is over, who emptied their hand.
    pub turn: Seat,
    /// The highest bid so far, or 0.
    pub stake: u8,
    /// During the auction, this is the highest bidder.
    pub landlord: Seat,
    /// The spare cards, once they are shown.
    pub spare: Cards,
    /// The play to beat, and whose it is.
    pub last: Option<(Seat, Play)>,
    /// How many cards each seat holds.
    pub hand_sizes: [usize; PLAYERS],
    /// The cards that each seat has played.
    pub played: [Cards; PLAYERS],
    pub bombs: u32,
    pub rockets: u32,
    passes_in_a_row: usize,
    landlord_plays: usize,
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

    /// A spring (春天) is a deal in which the losing peasants never played, or the losing landlord
    /// made only the opening lead.
    pub fn is_spring(&self) -> bool {
        if self.stage != DealStage::Over {
            return false;
        }
        if !self.has_won(self.landlord) {
            return self.landlord_plays == 1;
        }
        Seat::first(PLAYERS)
            .filter(|seat| *seat != self.landlord)
            .all(|peasant| self.hand_sizes[peasant.index()] == CARDS_DEALT)
    }

    /// What the stake is multiplied by so far.
    pub fn multiplier(&self, rules: &HouseRules) -> i64 {
        let for_bombs = i64::from(rules.bomb).saturating_pow(self.bombs);
        let for_rockets = i64::from(rules.rocket).saturating_pow(self.rockets);
        let mut multiplier = for_bombs.saturating_mul(for_rockets);
        if self.is_spring() {
            multiplier = multiplier.saturating_mul(i64::from(rules.spring));
        }
        multiplier.min(MAX_MULTIPLIER)
    }

    /// What each seat wins or loses in a deal that is over.
    pub fn scores(&self, rules: &HouseRules) -> [i64; PLAYERS] {
        let amount = i64::from(self.stake) * self.multiplier(rules);
        let paid_by_each_peasant = if self.has_won(self.landlord) {
            amount
        } else {
            -amount
        };
        let mut scores = [-paid_by_each_peasant; PLAYERS];
        scores[self.landlord.index()] = PEASANTS * paid_by_each_peasant;
        scores
    }
}

/// What the seat whose turn it is knows, which is all that a bot is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DealView {
    pub hand: Cards,
    pub public: PublicDeal,
}

impl DealView {
    /// The other two hands together, with the spare cards until those are shown.
    pub fn unseen(&self) -> Cards {
        let mut unseen = Cards::DECK - self.hand;
        for played in self.public.played {
            unseen -= played;
        }
        unseen
    }

    /// The play that some cards make for this seat, or why they can't be played.
    pub fn check_play(&self, cards: Cards, rules: &HouseRules) -> Result<Play, Text> {
        if !self.hand.contains(cards) {
            let Text { en, zh } = cards.saturating_sub(self.hand).to_text();
            return Err(text!("your hand lacks {en}", "你的手牌中缺少 {zh}"));
        }
        let play = Play::read(cards, rules)?;
        if let Some(last) = self.public.last_play() {
            play.check_beats(last)?;
        }
        Ok(play)
    }

    /// A random deal that this seat can't tell from the true one. The auction must be over.
    pub fn guess_deal(&self, random: &mut Random) -> Deal {
        let public = self.public;
        let mut hands = [Cards::NONE; PLAYERS];
        let mut hidden = self.unseen();
        hands[public.turn.index()] = self.hand;
        if public.turn != public.landlord {
            // Everybody saw the landlord take the spare cards.
            let landlord = public.landlord.index();
            hands[landlord] = public.spare.saturating_sub(public.played[landlord]);
            hidden -= hands[landlord];
        }
        let mut hidden: Vec<Rank> = hidden.iter().collect();
        random.shuffle(&mut hidden);
        let mut hidden = hidden.into_iter();
        for (hand, size) in hands.iter_mut().zip(public.hand_sizes) {
            let missing = size - hand.len();
            *hand += hidden.by_ref().take(missing).collect();
        }
        Deal { hands, public }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deal {
    pub hands: [Cards; PLAYERS],
    pub public: PublicDeal,
}

impl Deal {
    pub fn shuffled(random: &mut Random) -> Deal {
        let mut deck: Vec<Rank> = Cards::DECK.iter().collect();
        random.shuffle(&mut deck);
        let mut hands = [Cards::NONE; PLAYERS];
        for (hand, ranks) in hands.iter_mut().zip(deck.chunks(CARDS_DEALT)) {
            *hand = ranks.iter().copied().collect();
        }
        let opener = Seat(random.below(PLAYERS) as u8);
        Deal::new(hands, opener)
    }

    /// The cards that are in no hand are the spare ones.
    pub fn new(hands: [Cards; PLAYERS], opener: Seat) -> Deal {
        Deal {
            hands,
            public: PublicDeal {
                turn: opener,
                hand_sizes: hands.map(Cards::len),
                ..PublicDeal::default()
            },
        }
    }

    /// Makes whoever would open the auction the landlord, for a stake of 1.
    pub fn skip_auction(&mut self) {
        self.public.landlord = self.public.turn;
        self.public.stake = 1;
        self.end_auction();
    }

    pub fn is_running(&self) -> bool {
        matches!(self.public.stage, DealStage::Auction | DealStage::Playing)
    }

    /// The view of the seat whose turn it is.
    pub fn view(&self) -> DealView {
        DealView {
            hand: self.hands[self.public.turn.index()],
            public: self.public,
        }
    }

    /// Whether the seat whose turn it is may make a move. A [`Play`] is a legal combination by
    /// construction, so that isn't checked again.
    pub fn allows(&self, chosen: Move) -> bool {
        let public = &self.public;
        match chosen {
            Move::Pass => self.is_running() && public.may_pass(),
            Move::Bid(stake) => {
                public.stage == DealStage::Auction && stake > public.stake && stake <= MAX_BID
            }
            Move::Play(play) => {
                public.stage == DealStage::Playing
                    && self.hands[public.turn.index()].contains(play.cards)
                    && public.last_play().is_none_or(|last| play.beats(last))
            }
        }
    }

    /// Makes a move for the seat whose turn it is. The move must be legal.
    pub fn apply(&mut self, chosen: Move) {
        let seat = self.public.turn;
        self.public.turn = next_seat(seat);
        match chosen {
            Move::Pass => self.apply_pass(),
            Move::Bid(stake) => self.apply_bid(seat, stake),
            Move::Play(play) => self.apply_play(seat, play),
        }
    }

    fn apply_pass(&mut self) {
        let public = &mut self.public;
        public.passes_in_a_row += 1;
        let have_others_passed = public.passes_in_a_row == PLAYERS - 1;
        let have_all_passed = public.passes_in_a_row == PLAYERS;
        match public.stage {
            DealStage::Playing if have_others_passed => public.last = None,
            DealStage::Auction if have_others_passed && public.stake > 0 => self.end_auction(),
            DealStage::Auction if have_all_passed => public.stage = DealStage::Void,
            _ => {}
        }
    }

    fn apply_bid(&mut self, seat: Seat, stake: u8) {
        self.public.passes_in_a_row = 0;
        self.public.landlord = seat;
        self.public.stake = stake;
        if stake == MAX_BID {
            self.end_auction();
        }
    }

    fn apply_play(&mut self, seat: Seat, play: Play) {
        let hand = &mut self.hands[seat.index()];
        *hand -= play.cards;
        let public = &mut self.public;
        public.passes_in_a_row = 0;
        public.hand_sizes[seat.index()] = hand.len();
        public.played[seat.index()] += play.cards;
        public.last = Some((seat, play));
        match play.kind {
            PlayKind::Bomb => public.bombs += 1,
            PlayKind::Rocket => public.rockets += 1,
            _ => {}
        }
        if seat == public.landlord {
            public.landlord_plays += 1;
        }
        if hand.is_empty() {
            public.stage = DealStage::Over;
            public.turn = seat;
        }
    }

    /// Gives the landlord the spare cards and the lead.
    fn end_auction(&mut self) {
        let mut spare = Cards::DECK;
        for hand in self.hands {
            spare -= hand;
        }
        let public = &mut self.public;
        self.hands[public.landlord.index()] += spare;
        public.stage = DealStage::Playing;
        public.turn = public.landlord;
        public.spare = spare;
        public.hand_sizes = self.hands.map(Cards::len);
        public.passes_in_a_row = 0;
    }
}

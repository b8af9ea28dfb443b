//! An answer built one numbered pick at a time: an offer, then its option, its cards and its targets.

use crate::rules::{Action, Answer, Ask, Bounds, Choice, Offer};
use crate::state::CardId;
use crate::table::{Name, Seat, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Offer(usize),
    Option(Name),
    Card(CardId),
    Target(Seat),
    /// Select no more of this kind.
    Enough,
    Decline,
}

/// What may be picked next. A pick keeps its number throughout its stage, so that several fit on a line.
pub struct Menu {
    pub picks: Vec<(usize, Pick)>,
    pub target_count: Bounds,
}

impl Menu {
    pub fn find(&self, number: usize) -> Option<Pick> {
        self.picks.iter().find(|(its, _)| *its == number).map(|(_, pick)| *pick)
    }
}

#[derive(Clone, Default)]
pub struct Draft {
    offer: Option<usize>,
    pub choice: Choice,
    has_enough_cards: bool,
    has_enough_targets: bool,
    declined: bool,
    /// The player has picked something, so 0 no longer declines.
    pub is_begun: bool,
}

impl Draft {
    /// Goes straight to the selection if there is only one offer and naming it would say nothing.
    pub fn new(ask: &Ask) -> Draft {
        let mut draft = Draft::default();
        if let [only] = &ask.question.offers[..] {
            let mut inside = Draft { offer: Some(0), ..Draft::default() };
            inside.skip_lone_option(ask);
            let menu = inside.menu(ask);
            let can_refuse = menu.find(0) == Some(Pick::Decline) && menu.picks.len() > 1;
            if !ask.question.optional || (can_refuse && matches!(only.action, Action::Choose | Action::Aim(_))) {
                draft = inside;
            }
        }
        if !ask.question.optional {
            draft.fill_forced(ask, true);
        }
        draft
    }

    pub fn offer<'a>(&self, ask: &Ask<'a>) -> Option<&'a Offer> {
        ask.question.offers.get(self.offer?)
    }

    /// Empty once nothing is left to decide.
    pub fn menu(&self, ask: &Ask) -> Menu {
        let (mut picks, mut target_count, mut may_stop) = (Vec::new(), Bounds::default(), false);
        match self.offer(ask) {
            _ if self.declined || self.has_enough_targets => {}
            None => picks.extend((0..ask.question.offers.len()).map(|index| (index + 1, Pick::Offer(index)))),
            Some(offer) if self.choice.option.is_none() && !offer.options.is_empty() => {
                let leads_on = |option| ask.complete(offer, &Choice { option: Some(option), ..Choice::default() });
                let options = (1..).zip(&offer.options).filter(|(_, option)| leads_on(**option).is_some());
                picks.extend(options.map(|(number, option)| (number, Pick::Option(*option))));
            }
            Some(offer) => {
                let next = ask.next(offer, &self.choice);
                if self.has_enough_cards || next.cards.is_empty() {
                    picks.extend(next.targets.iter().map(|seat| (seat.index() + 1, Pick::Target(*seat))));
                    (target_count, may_stop) = (next.target_count, next.complete && !picks.is_empty());
                } else {
                    let cards = (1..).zip(&offer.pool).filter(|(_, card)| next.cards.contains(card));
                    picks.extend(cards.map(|(number, card)| (number, Pick::Card(*card))));
                    may_stop = next.complete || !next.targets.is_empty();
                }
            }
        }
        if may_stop {
            picks.push((0, Pick::Enough));
        } else if !self.is_begun && ask.check(&Answer::Decline).is_ok() {
            picks.push((0, Pick::Decline));
        }
        Menu { picks, target_count }
    }

    /// The draft after a line of numbers. If one is wrong, none counts.
    pub fn after(&self, ask: &Ask, numbers: &[usize]) -> Result<Draft, Text> {
        let mut draft = self.clone();
        for (position, &number) in numbers.iter().enumerate() {
            let menu = draft.menu(ask);
            match menu.find(number) {
                Some(pick) => draft.pick(ask, pick),
                // A closing 0 is harmless where the selection has closed by itself.
                None if number == 0 && position > 0 => continue,
                None if menu.picks.is_empty() => {
                    return Err(text!("The answer is complete before {number}.", "在 {number} 之前回答就已完整。"));
                }
                None => return Err(text!("{number} is not one of the choices.", "没有第 {number} 项可选。")),
            }
            draft.is_begun = true;
            // A target that the player goes on to type must not be filled in first.
            draft.fill_forced(ask, false);
        }
        draft.fill_forced(ask, true);
        Ok(draft)
    }

    /// The answer, once nothing is left to decide.
    pub fn answer(&self, ask: &Ask) -> Option<Answer> {
        let take = |offer| Answer::Take { offer, choice: self.choice.clone() };
        self.menu(ask).picks.is_empty().then(|| self.offer.filter(|_| !self.declined).map_or(Answer::Decline, take))
    }

    fn pick(&mut self, ask: &Ask, pick: Pick) {
        match pick {
            Pick::Offer(index) => self.offer = Some(index),
            Pick::Option(option) => self.choice.option = Some(option),
            Pick::Card(card) => self.choice.cards.push(card),
            Pick::Target(seat) => self.choice.targets.push(seat),
            Pick::Enough if matches!(self.menu(ask).picks[0].1, Pick::Card(_)) => self.has_enough_cards = true,
            Pick::Enough => self.has_enough_targets = true,
            Pick::Decline => self.declined = true,
        }
    }

    /// A lone option beside a selection is only its label.
    fn skip_lone_option(&mut self, ask: &Ask) {
        if let Some(Offer { options, cards, targets, .. }) = self.offer(ask)
            && let ([only], 1..) = (&options[..], cards.max + targets.max)
        {
            self.choice.option = Some(*only);
        }
    }

    fn fill_forced(&mut self, ask: &Ask, with_targets: bool) {
        loop {
            let picks = self.menu(ask).picks;
            let all_must_go = |offer: &Offer| offer.discards && offer.pool.len() <= offer.cards.min;
            match picks[..] {
                [(_, Pick::Target(_))] if !with_targets => return,
                [(_, Pick::Decline)] => return,
                [(_, only)] => self.pick(ask, only),
                [(_, card @ Pick::Card(_)), ..] if self.offer(ask).is_some_and(all_must_go) => self.pick(ask, card),
                _ => return,
            }
        }
    }
}

//! An answer built one numbered pick at a time: an offer, then its option, its cards and its targets.

use crate::base::Text;
use crate::frontend::client::{Client, Pick, SelectionBuilder};
use crate::protocol::{Offer, OfferKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormItem {
    Pick(Pick),
    /// Select no more of this kind.
    Enough,
    Decline,
}

#[derive(Clone)]
pub struct AnswerForm {
    pub draft: SelectionBuilder,
    has_enough_cards: bool,
    has_enough_targets: bool,
    declined: bool,
    /// The player has picked something, so 0 no longer declines.
    pub is_begun: bool,
}

impl AnswerForm {
    /// Goes straight to the selection if there is only one offer and naming it would say nothing.
    pub fn new(draft: SelectionBuilder, client: &mut Client) -> Result<AnswerForm, Text> {
        let question = draft.question.clone();
        let mut form = AnswerForm {
            draft,
            has_enough_cards: false,
            has_enough_targets: false,
            declined: false,
            is_begun: false,
        };
        if let [only] = &question.offers[..] {
            let mut inside = form.clone();
            inside.take(client, FormItem::Pick(Pick::Offer(0)))?;
            let can_refuse = inside.find(0) == Some(FormItem::Decline) && inside.menu().len() > 1;
            if question.decline.is_none()
                || (can_refuse && matches!(only.kind, OfferKind::Choose | OfferKind::Aim))
            {
                form = inside;
            }
        }
        if question.decline.is_none() && !question.takes_text {
            form.fill_forced(client, true)?;
        }
        Ok(form)
    }

    /// What may be picked next; empty once nothing is left to decide. A pick keeps its number throughout its stage, so
    /// that several fit on a line.
    pub fn menu(&self) -> Vec<(usize, FormItem)> {
        let (draft, next) = (&self.draft, self.draft.next().cloned().unwrap_or_default());
        let numbered =
            |count: usize, pick: fn(usize) -> Pick| (1..).zip((0..count).map(pick)).collect();
        let (picks, may_stop): (Vec<(usize, Pick)>, bool) = match draft.offer() {
            _ if self.declined || self.has_enough_targets => return Vec::new(),
            None => (numbered(draft.question.offers.len(), Pick::Offer), false),
            Some(offer) if draft.needs_option() => {
                (numbered(offer.options.len(), Pick::Option), false)
            }
            Some(offer) => {
                let cards = (1..).zip(offer.pool.iter().copied().map(Pick::Card));
                let cards: Vec<_> = cards
                    .filter(|(_, card)| !self.has_enough_cards && draft.allows(*card))
                    .collect();
                if cards.is_empty() {
                    let targets = next
                        .targets
                        .iter()
                        .map(|seat| (seat.index() + 1, Pick::Target(*seat)));
                    (targets.collect(), next.complete && !next.targets.is_empty())
                } else {
                    (cards, next.complete || !next.targets.is_empty())
                }
            }
        };
        let may_decline = !self.is_begun && draft.question.decline.is_some();
        let zero = may_stop
            .then_some(FormItem::Enough)
            .or(may_decline.then_some(FormItem::Decline));
        picks
            .into_iter()
            .map(|(number, pick)| (number, FormItem::Pick(pick)))
            .chain(zero.map(|item| (0, item)))
            .collect()
    }

    pub fn find(&self, number: usize) -> Option<FormItem> {
        self.menu()
            .into_iter()
            .find(|(its, _)| *its == number)
            .map(|(_, item)| item)
    }

    /// The form after a line of numbers. If one is wrong, none counts.
    pub fn after(&self, client: &mut Client, numbers: &[usize]) -> Result<AnswerForm, Text> {
        let mut form = self.clone();
        for (position, &number) in numbers.iter().enumerate() {
            match form.find(number) {
                Some(item) => form.take(client, item)?,
                // A closing 0 is harmless where the selection has closed by itself.
                None if number == 0 && position > 0 => continue,
                None if form.menu().is_empty() => {
                    return Err(text!(
                        "The answer is complete before {number}.",
                        "在 {number} 之前回答就已完整。"
                    ));
                }
                None => {
                    return Err(text!(
                        "{number} is not one of the choices.",
                        "没有第 {number} 项可选。"
                    ));
                }
            }
            form.is_begun = true;
            // A target that the player goes on to type must not be filled in first.
            form.fill_forced(client, false)?;
        }
        form.fill_forced(client, true)?;
        Ok(form)
    }

    /// Sends the answer, if nothing is left to decide.
    pub fn send_if_done(&self, client: &mut Client) {
        if !self.menu().is_empty() {
            return;
        }
        if self.declined || self.draft.selection().is_none() {
            client.decline();
        } else {
            client.edit(|draft| draft.clone_from(&self.draft));
            client.confirm();
        }
    }

    fn take(&mut self, client: &mut Client, item: FormItem) -> Result<(), Text> {
        match item {
            FormItem::Pick(pick) => {
                self.draft.pick(pick);
                client.edit(|draft| draft.clone_from(&self.draft));
                let judged = client.settle().ok().and(client.draft.clone());
                self.draft = judged
                    .ok_or_else(|| text!("The question has closed.", "这个问题已经结束。"))?;
            }
            FormItem::Enough if matches!(self.menu()[0].1, FormItem::Pick(Pick::Card(_))) => {
                self.has_enough_cards = true
            }
            FormItem::Enough => self.has_enough_targets = true,
            FormItem::Decline => self.declined = true,
        }
        Ok(())
    }

    fn fill_forced(&mut self, client: &mut Client, with_targets: bool) -> Result<(), Text> {
        loop {
            let all_must_go = |offer: &Offer| offer.discards && offer.pool.len() <= offer.cards.min;
            match self.menu()[..] {
                [(_, FormItem::Pick(Pick::Target(_)))] if !with_targets => return Ok(()),
                [(_, FormItem::Decline)] => return Ok(()),
                [(_, only)] => self.take(client, only)?,
                [(_, card @ FormItem::Pick(Pick::Card(_))), ..]
                    if self.draft.offer().is_some_and(all_must_go) =>
                {
                    self.take(client, card)?
                }
                _ => return Ok(()),
            }
        }
    }
}

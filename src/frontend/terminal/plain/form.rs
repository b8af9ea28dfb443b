//! An answer built one numbered pick at a time: an offer, then its option, its cards and its
//! targets.

use crate::base::Text;
use crate::frontend::client::{Client, Pick, SelectionBuilder};
use crate::protocol::{Offer, OfferKind};

/// The number that finishes a stage or declines. Picks are numbered from 1.
pub const ZERO_KEY: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FormItem {
    Pick(Pick),
    /// Pick no more cards, or no more targets.
    Done,
    Decline,
}

impl FormItem {
    pub fn is_card(self) -> bool {
        matches!(self, FormItem::Pick(Pick::Card(_)))
    }

    pub fn is_target(self) -> bool {
        matches!(self, FormItem::Pick(Pick::Target(_)))
    }
}

/// One line of a menu.
#[derive(Clone, Copy)]
pub struct NumberedItem {
    pub number: usize,
    pub item: FormItem,
}

impl NumberedItem {
    /// `index` counts from 0.
    fn pick(index: usize, pick: Pick) -> NumberedItem {
        NumberedItem {
            number: index + 1,
            item: FormItem::Pick(pick),
        }
    }

    fn zero(item: FormItem) -> NumberedItem {
        NumberedItem {
            number: ZERO_KEY,
            item,
        }
    }
}

#[derive(Clone)]
pub struct AnswerForm {
    pub builder: SelectionBuilder,
    are_cards_done: bool,
    are_targets_done: bool,
    is_declined: bool,
    /// The player has picked something, so 0 no longer declines.
    pub is_begun: bool,
}

impl AnswerForm {
    /// Like every method here that picks, it fails if the question closes while it waits for the
    /// table.
    pub fn new(builder: SelectionBuilder, client: &mut Client) -> Result<AnswerForm, Text> {
        let mut form = AnswerForm {
            builder,
            are_cards_done: false,
            are_targets_done: false,
            is_declined: false,
            is_begun: false,
        };
        form.skip_only_offer(client)?;
        let question = &form.builder.question;
        if question.decline.is_none() && !question.takes_text {
            form.take_forced_items(client)?;
        }
        Ok(form)
    }

    /// Goes straight to the selection if there is only one offer and naming it would say nothing.
    fn skip_only_offer(&mut self, client: &mut Client) -> Result<(), Text> {
        let question = self.builder.question.clone();
        let [offer] = &question.offers[..] else {
            return Ok(());
        };
        let mut skipped = self.clone();
        skipped.take(client, FormItem::Pick(Pick::Offer(0)))?;

        let is_mandatory = question.decline.is_none();
        let is_nameless = matches!(offer.kind, OfferKind::Choose | OfferKind::Aim);
        let can_pick_or_decline =
            skipped.item(ZERO_KEY) == Some(FormItem::Decline) && skipped.menu().len() > 1;
        if is_mandatory || (is_nameless && can_pick_or_decline) {
            *self = skipped;
        }
        Ok(())
    }

    /// What may be picked next. It is empty once nothing is left to decide.
    ///
    /// A pick keeps its number throughout its stage, so that several fit on one typed line.
    pub fn menu(&self) -> Vec<NumberedItem> {
        if self.is_declined || self.are_targets_done {
            return Vec::new();
        }
        let mut menu = match self.builder.offer() {
            None => numbered(self.builder.question.offers.len(), Pick::Offer),
            Some(offer) if self.builder.needs_option() => {
                numbered(offer.options.len(), Pick::Option)
            }
            Some(offer) => self.card_or_target_menu(offer),
        };
        let is_zero_taken = menu.iter().any(|entry| entry.number == ZERO_KEY);
        let may_decline = !self.is_begun && self.builder.question.decline.is_some();
        if may_decline && !is_zero_taken {
            menu.push(NumberedItem::zero(FormItem::Decline));
        }
        menu
    }

    /// Lists the cards while any can be picked, and then the targets, by their seat numbers.
    fn card_or_target_menu(&self, offer: &Offer) -> Vec<NumberedItem> {
        let next = self.builder.next().cloned().unwrap_or_default();
        let has_targets = !next.targets.is_empty();
        let mut menu = self.card_menu(offer);
        let may_stop = if menu.is_empty() {
            for seat in next.targets {
                menu.push(NumberedItem::pick(seat.index(), Pick::Target(seat)));
            }
            next.complete && has_targets
        } else {
            next.complete || has_targets
        };
        if may_stop {
            menu.push(NumberedItem::zero(FormItem::Done));
        }
        menu
    }

    fn card_menu(&self, offer: &Offer) -> Vec<NumberedItem> {
        let mut menu = Vec::new();
        if self.are_cards_done {
            return menu;
        }
        for (index, key) in offer.pool.iter().enumerate() {
            let pick = Pick::Card(*key);
            if self.builder.allows(pick) {
                menu.push(NumberedItem::pick(index, pick));
            }
        }
        menu
    }

    /// The item that has this number in the menu.
    pub fn item(&self, number: usize) -> Option<FormItem> {
        let menu = self.menu();
        let entry = menu.iter().find(|entry| entry.number == number)?;
        Some(entry.item)
    }

    /// The menu's first item, whose kind shows which stage the answer is at.
    pub fn first_item(&self) -> Option<FormItem> {
        self.menu().first().map(|entry| entry.item)
    }

    /// The form after a line of numbers. If one is wrong, none counts.
    pub fn with_numbers(&self, client: &mut Client, numbers: &[usize]) -> Result<AnswerForm, Text> {
        let mut form = self.clone();
        for (position, &number) in numbers.iter().enumerate() {
            match form.item(number) {
                Some(item) => form.take(client, item)?,
                // A closing 0 is harmless where the selection has closed by itself.
                None if number == ZERO_KEY && position > 0 => continue,
                None => return Err(form.wrong_number_error(number)),
            }
            form.is_begun = true;

            // A forced target isn't filled in yet, since the player may go on to type it.
            while let Some(item) = form.forced_item()
                && !item.is_target()
            {
                form.take(client, item)?;
            }
        }
        form.take_forced_items(client)?;
        Ok(form)
    }

    fn wrong_number_error(&self, number: usize) -> Text {
        if self.menu().is_empty() {
            text!(
                "The answer is complete before {number}.",
                "在 {number} 之前回答就已完整。"
            )
        } else {
            text!(
                "{number} is not one of the choices.",
                "没有第 {number} 项可选。"
            )
        }
    }

    /// Sends the answer, if nothing is left to decide.
    pub fn send_if_done(&self, client: &mut Client) {
        if !self.menu().is_empty() {
            return;
        }
        if self.is_declined || self.builder.selection().is_none() {
            client.decline();
        } else {
            client.edit(|builder| builder.clone_from(&self.builder));
            client.confirm();
        }
    }

    fn take(&mut self, client: &mut Client, item: FormItem) -> Result<(), Text> {
        match item {
            FormItem::Pick(pick) => self.pick(client, pick)?,
            FormItem::Done if self.first_item().is_some_and(FormItem::is_card) => {
                self.are_cards_done = true;
            }
            FormItem::Done => self.are_targets_done = true,
            FormItem::Decline => self.is_declined = true,
        }
        Ok(())
    }

    /// Makes a pick, and waits for the table to say what may follow it.
    fn pick(&mut self, client: &mut Client, pick: Pick) -> Result<(), Text> {
        self.builder.pick(pick);
        client.edit(|builder| builder.clone_from(&self.builder));
        let waited = client.wait_for_next();
        match &client.builder {
            Some(builder) if waited.is_ok() => self.builder = builder.clone(),
            _ => return Err(text!("The question has closed.", "这个问题已经结束。")),
        }
        Ok(())
    }

    fn take_forced_items(&mut self, client: &mut Client) -> Result<(), Text> {
        while let Some(item) = self.forced_item() {
            self.take(client, item)?;
        }
        Ok(())
    }

    /// The item that the player would have to take next anyway. Declining is never done for them.
    fn forced_item(&self) -> Option<FormItem> {
        let menu = self.menu();
        let first = menu.first()?.item;
        let is_only_item = menu.len() == 1 && first != FormItem::Decline;
        let is_forced_discard = first.is_card() && self.must_discard_whole_pool();
        (is_only_item || is_forced_discard).then_some(first)
    }

    fn must_discard_whole_pool(&self) -> bool {
        let offer = self.builder.offer();
        offer.is_some_and(|offer| offer.discards && offer.pool.len() <= offer.cards.min)
    }
}

/// A menu of `count` offers or options.
fn numbered(count: usize, pick_at: fn(usize) -> Pick) -> Vec<NumberedItem> {
    (0..count)
        .map(|index| NumberedItem::pick(index, pick_at(index)))
        .collect()
}

//! Piles of generals on the screen: under a seat, and in the question panel before the first round.

use super::chip::{CHIP_GAP, Chip, ChipRow, flow, grid};
use super::item::ScreenItem;
use super::picks::PickLetters;
use super::state::Screen;
use super::style::{FAINT, NOTABLE, color_style};
use crate::frontend::client::Pick;
use crate::frontend::terminal::generals::{FACE_DOWN, filled, general_summary};
use crate::protocol::{GeneralPile, Offer, Rule, Term, View};

/// A name with its key is cut to no less than this, however many generals are on offer.
const MIN_COLUMN_WIDTH: usize = 18;

impl Screen<'_> {
    /// The pile's name, its known generals, and how many are face-down.
    pub(super) fn general_pile_chips(&self, pile: &GeneralPile) -> Vec<Chip> {
        let mut chips = vec![Chip::new(pile.name.get(self.lang), FAINT)];
        for general in pile.generals.iter().flatten() {
            let style = color_style(self.color_of(general));
            let name = Chip::new(general.name.get(self.lang), style);
            chips.push(name.with_rule(&general.rule));
        }
        let face_down = pile.generals.iter().filter(|general| general.is_none());
        let count = face_down.count();
        // It stays on one row with what comes before it.
        if count > 0
            && let Some(last) = chips.pop()
        {
            chips.push(last.append(format!(" {FACE_DOWN}×{count}"), NOTABLE));
        }
        chips
    }

    /// The table's piles and, before the first round, the viewer's. A question about generals lists
    /// its own, so it gets the seats' other piles, in few words.
    pub(super) fn general_pile_rows(
        &self,
        view: &View,
        width: usize,
        height: usize,
    ) -> Vec<ChipRow> {
        if self.is_picking_general() {
            return self.known_pile_rows(view, width);
        }
        let mut rows = Vec::new();
        let own = view.own().filter(|_| view.round == 0);
        let own_piles = own.iter().flat_map(|own| filled(&own.general_piles));
        for pile in filled(&view.general_piles).chain(own_piles) {
            let generals = pile.generals.iter();
            let chips = generals.map(|general| self.general_chip(general.as_ref()));
            rows.push(vec![Chip::new(pile.name.get(self.lang), FAINT)]);
            rows.extend(in_columns(chips.collect(), width, height));
        }
        rows
    }

    /// The seats' piles that have known generals, but for the one that is being picked from.
    fn known_pile_rows(&self, view: &View, width: usize) -> Vec<ChipRow> {
        let mut rows = Vec::new();
        for seat in &view.seats {
            for pile in &seat.general_piles {
                let known: Vec<&Term> = pile.generals.iter().flatten().collect();
                if !known.is_empty() && !known.iter().any(|general| self.is_on_offer(general)) {
                    let mut chips = vec![Chip::new(seat.name.get(self.lang), FAINT)];
                    chips.extend(self.general_pile_chips(pile));
                    rows.extend(flow(chips, width));
                }
            }
        }
        rows
    }

    fn is_on_offer(&self, general: &Term) -> bool {
        let offers = self
            .client
            .question()
            .map_or(&[][..], |asked| &asked.offers);
        let mut options = offers.iter().flat_map(|offer| &offer.options);
        options.any(|option| option.term.rule == general.rule)
    }

    pub(super) fn is_picking_general(&self) -> bool {
        let question = self.client.question();
        question.is_some_and(|question| question.topic == "general")
    }

    /// A general with its kingdom, hp and skills. Focusing it shows their rules.
    fn general_chip(&self, general: Option<&Term>) -> Chip {
        let Some(general) = general else {
            let name = say!(self, " {FACE_DOWN} face down", " {FACE_DOWN} 暗将");
            return Chip::new(name, FAINT);
        };
        let name = general.name.get(self.lang);
        let style = color_style(self.color_of(general));
        let chip = match ScreenItem::rule(&general.rule) {
            Some(item) => self.focus_mark(&item).append(name, style).with_item(item),
            None => Chip::new(format!(" {name}"), style),
        };
        chip.append(self.summary_of(general), FAINT)
    }

    /// For an offer of more generals than `height` rows have room for one under another.
    pub(super) fn brief_option_rows(
        &self,
        offer: &Offer,
        letters: &PickLetters,
        width: usize,
        height: usize,
    ) -> Vec<ChipRow> {
        let mut chips = Vec::new();
        for (index, option) in offer.options.iter().enumerate() {
            let general = &option.term;
            let name = general.name.get(self.lang);
            let style = color_style(self.color_of(general));
            let chip = self.pick_chip(Pick::Option(index), letters, name, style);
            chips.push(chip.append(self.summary_of(general), FAINT));
        }
        in_columns(chips, width, height)
    }

    fn rule_of(&self, general: &Term) -> Option<&Rule> {
        self.client.rules.get(general.rule.as_ref()?)
    }

    fn color_of(&self, general: &Term) -> Option<&str> {
        self.rule_of(general)?.color.as_deref()
    }

    fn summary_of(&self, general: &Term) -> String {
        match self.rule_of(general) {
            Some(rule) => format!(" {}", general_summary(rule, self.lang)),
            None => String::new(),
        }
    }
}

/// Cuts the chips as little as lets them fit into `height` rows.
fn in_columns(chips: Vec<Chip>, width: usize, height: usize) -> Vec<ChipRow> {
    let columns = chips.len().div_ceil(height.max(1));
    if columns <= 1 {
        return grid(chips, width);
    }
    let room = (width / columns).saturating_sub(CHIP_GAP.len());
    let column_width = room.max(MIN_COLUMN_WIDTH);
    let shortened = chips.iter().map(|chip| chip.shortened(column_width));
    grid(shortened.collect(), width)
}

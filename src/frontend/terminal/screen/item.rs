//! The things on the screen that can be pointed at or scrolled, and what keys and buttons do.

use std::cell::Cell;

use crate::base::Seat;
use crate::frontend::client::Pick;
use crate::protocol::{Place, Viewpoint};

/// How far the mouse wheel, or a click on a pane's arrow, scrolls.
pub const SCROLL_STEP: isize = 2;

/// Something that the keyboard's focus or the mouse can be on.
#[derive(Clone, Debug, PartialEq)]
pub enum ScreenItem {
    /// A seat, or an offer, option or card of the open question.
    Pick(Pick),
    /// A card of the view that the question doesn't mention.
    Card(Place),
    /// Anything else with a rule text, by its key.
    Rule(String),
    Button(ScreenAction),
}

impl ScreenItem {
    pub fn seat(seat: Seat) -> ScreenItem {
        ScreenItem::Pick(Pick::Target(seat))
    }

    pub fn rule(key: &Option<String>) -> Option<ScreenItem> {
        key.clone().map(ScreenItem::Rule)
    }
}

/// What a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScreenAction {
    Confirm,
    Decline,
    Back,
    Hint,
    /// Skips the pauses until the next question.
    SkipPauses,
    /// Takes the cover off a shared screen.
    Ready,
    Quit,
    OpenHelp,
    /// Shows the rule text of the rules pane on a page of its own.
    OpenRules,
    OpenLog,
    OpenTable,
    ClosePage,
    /// Scrolls down by so many rows, or up if the number is negative.
    Scroll(Pane, isize),
    StartTyping(TypingPurpose),
    Rewind,
    FillBots,
    Start,
    /// Moves by so many frames of a replay.
    Step(isize),
    NextTurn,
    PreviousTurn,
    ToggleAutoPlay,
    ViewFrom(Viewpoint),
}

/// What a typed line is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypingPurpose {
    Command,
    LookUp,
    Chat,
    Answer,
}

/// A part of the screen that scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Log,
    Rules,
    Question,
    Page,
}

/// By how many rows each pane is scrolled. The log counts back from its end.
///
/// They are cells because drawing corrects them: only it knows where a pane's text ends.
#[derive(Default)]
pub struct ScrollOffsets {
    log: Cell<usize>,
    rules: Cell<usize>,
    question: Cell<usize>,
    page: Cell<usize>,
}

impl ScrollOffsets {
    fn cell(&self, pane: Pane) -> &Cell<usize> {
        match pane {
            Pane::Log => &self.log,
            Pane::Rules => &self.rules,
            Pane::Question => &self.question,
            Pane::Page => &self.page,
        }
    }

    pub fn get(&self, pane: Pane) -> usize {
        self.cell(pane).get()
    }

    pub fn set(&self, pane: Pane, offset: usize) {
        self.cell(pane).set(offset);
    }

    /// Scrolls up if `rows` is negative.
    pub fn scroll_down(&self, pane: Pane, rows: isize) {
        let change = if pane == Pane::Log { -rows } else { rows };
        self.set(pane, self.get(pane).saturating_add_signed(change));
    }

    /// Keeps a pane from scrolling past the end of its rows, and returns its offset.
    pub fn clamp(&self, pane: Pane, row_count: usize, height: u16) -> usize {
        let max_offset = row_count.saturating_sub(height.into());
        let offset = self.get(pane).min(max_offset);
        self.set(pane, offset);
        offset
    }
}

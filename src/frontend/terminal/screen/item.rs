//! The things on the screen that can be pointed at, and what keys and buttons do.

use crate::base::Seat;
use crate::frontend::client::Pick;
use crate::protocol::{Place, Viewpoint};

#[derive(Clone, Debug, PartialEq)]
pub enum ScreenItem {
    /// A seat, or an offer, option or card of the open question.
    Pick(Pick),
    /// A card of the view that the question doesn't mention.
    Card(Place),
    /// Anything else with a rule text, by its key.
    Rule(String),
    Button(Button),
}

impl ScreenItem {
    pub fn seat(seat: Seat) -> ScreenItem {
        ScreenItem::Pick(Pick::Target(seat))
    }

    pub fn rule(key: &Option<String>) -> Option<ScreenItem> {
        key.clone().map(ScreenItem::Rule)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Confirm,
    Decline,
    Back,
    Hint,
    /// Skips the pauses until the next question.
    Hurry,
    /// Takes the cover off a shared screen.
    Ready,
    Quit,
    Help,
    /// The rule text that is shown, on a page of its own.
    Read,
    Log,
    Table,
    Close,
    Scroll(Pane, isize),
    Type(TypingPurpose),
    Rewind,
    FillBots,
    Start,
    /// By so many frames of a replay.
    Step(isize),
    NextTurn,
    PreviousTurn,
    AutoPlay,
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
    Choices,
    Page,
}

/// How far each pane is scrolled; the log counts back from its end.
#[derive(Default)]
pub struct Scrolls([std::cell::Cell<usize>; 4]);

impl Scrolls {
    pub fn get(&self, pane: Pane) -> usize {
        self.0[pane as usize].get()
    }

    pub fn set(&self, pane: Pane, rows: usize) {
        self.0[pane as usize].set(rows);
    }

    pub fn down(&self, pane: Pane, rows: isize) {
        self.set(
            pane,
            self.get(pane)
                .saturating_add_signed(if pane == Pane::Log { -rows } else { rows }),
        );
    }

    /// Only drawing knows where a pane's text ends.
    pub fn limit(&self, pane: Pane, rows: usize, height: u16) -> usize {
        self.set(pane, self.get(pane).min(rows.saturating_sub(height.into())));
        self.get(pane)
    }
}

//! Chips, which all that the screen shows is made of, and laying them out in rows.

use ratatui::style::Style;
use ratatui::text::Span;

use super::fit::{shorten, width};
use super::item::ScreenItem;
use super::style::PLAIN;

/// The space between two chips of a row.
pub const CHIP_GAP: &str = " ";

/// A few styled words that stay on one row, and the item that they stand for.
#[derive(Clone, Default)]
pub struct Chip {
    pub spans: Vec<Span<'static>>,
    pub item: Option<ScreenItem>,
}

pub type ChipRow = Vec<Chip>;

impl Chip {
    pub fn new(text: impl Into<String>, style: Style) -> Chip {
        Chip::default().append(text, style)
    }

    pub fn append(mut self, text: impl Into<String>, style: Style) -> Chip {
        self.spans.push(Span::styled(text.into(), style));
        self
    }

    pub fn prepend(mut self, text: impl Into<String>, style: Style) -> Chip {
        self.spans.insert(0, Span::styled(text.into(), style));
        self
    }

    pub fn with_item(mut self, item: ScreenItem) -> Chip {
        self.item = Some(item);
        self
    }

    /// Makes the chip stand for a rule text, if there is a key for one.
    pub fn with_rule(mut self, key: &Option<String>) -> Chip {
        self.item = ScreenItem::rule(key);
        self
    }

    /// Its words without their styles.
    pub fn text(&self) -> String {
        self.spans
            .iter()
            .map(|span| span.content.as_ref())
            .collect()
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| width(&span.content)).sum()
    }

    pub fn shortened(&self, cells: usize) -> Chip {
        let mut spans = Vec::new();
        let mut cells_left = cells;
        for span in &self.spans {
            spans.push(Span::styled(shorten(&span.content, cells_left), span.style));
            cells_left = cells_left.saturating_sub(width(&span.content));
        }
        Chip {
            spans,
            item: self.item.clone(),
        }
    }
}

/// Fills one row after another, as words fill a paragraph.
pub fn flow(chips: Vec<Chip>, cells: usize) -> Vec<ChipRow> {
    let mut rows: Vec<ChipRow> = Vec::new();
    let mut used = 0;
    for chip in chips {
        let needed = chip.width();
        match rows.last_mut() {
            Some(row) if used + needed <= cells => row.push(chip),
            _ => {
                rows.push(vec![chip]);
                used = 0;
            }
        }
        used += needed + CHIP_GAP.len();
    }
    rows
}

/// The chips that fit on one row. The others are dropped.
pub fn first_row(chips: Vec<Chip>, cells: usize) -> ChipRow {
    flow(chips, cells).into_iter().next().unwrap_or_default()
}

/// Like [`flow`], but in columns of one width.
pub fn grid(chips: Vec<Chip>, cells: usize) -> Vec<ChipRow> {
    let widest = chips.iter().map(Chip::width).max().unwrap_or(0);
    let column_width = widest.min(cells);
    let mut padded = Vec::new();
    for chip in chips {
        let padding = " ".repeat(column_width.saturating_sub(chip.width()));
        padded.push(chip.append(padding, PLAIN));
    }
    flow(padded, cells)
}

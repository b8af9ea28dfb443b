//! All drawing goes through here, which keeps text harmless, leaves out colour on request and notes what lies where.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::fit::{shorten, width};
use super::item::{Pane, ScreenItem};
use crate::protocol::Card;

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dim();
pub const STRONG: Style = Style::new().bold();
pub const LIT: Style = Style::new().bold().fg(Color::Green);
pub const KEY: Style = Style::new().bold().fg(Color::Cyan);
pub const NOTABLE: Style = Style::new().fg(Color::Yellow);
pub const RED: Style = Style::new().fg(Color::LightRed);

/// A few words that stay together, and what they stand for.
#[derive(Clone, Default)]
pub struct Chip {
    pub spans: Vec<Span<'static>>,
    pub item: Option<ScreenItem>,
}

impl Chip {
    pub fn new(words: impl Into<String>, style: Style) -> Chip {
        Chip::default().and(words, style)
    }

    pub fn and(mut self, words: impl Into<String>, style: Style) -> Chip {
        self.spans.push(Span::styled(words.into(), style));
        self
    }

    pub fn of(self, item: impl Into<Option<ScreenItem>>) -> Chip {
        Chip {
            item: item.into(),
            ..self
        }
    }

    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| width(&span.content)).sum()
    }

    pub fn shortened(&self, cells: usize) -> Chip {
        let (mut chip, mut left) = (Chip::default().of(self.item.clone()), cells);
        for span in &self.spans {
            chip = chip.and(shorten(&span.content, left), span.style);
            left = left.saturating_sub(width(&span.content));
        }
        chip
    }
}

/// Rows of chips with a space between them.
pub fn flow(chips: impl IntoIterator<Item = Chip>, cells: usize) -> Vec<Vec<Chip>> {
    let (mut rows, mut used) = (Vec::<Vec<Chip>>::new(), 0);
    for chip in chips {
        let needed = chip.width();
        match rows.last_mut() {
            Some(row) if used + needed <= cells => row.push(chip),
            _ => {
                rows.push(vec![chip]);
                used = 0;
            }
        }
        used += needed + 1;
    }
    rows
}

pub fn card_style(card: &Card) -> Style {
    if card.color.as_deref() == Some("red") {
        RED
    } else {
        PLAIN
    }
}

/// The nearest of the 256 colours that every terminal has.
pub fn tint(color: Option<&String>) -> Style {
    let Some(Ok(Color::Rgb(red, green, blue))) = color.map(|color| color.parse()) else {
        return PLAIN;
    };
    let level = |value: u8| value.saturating_sub(35) / 40;
    PLAIN.fg(Color::Indexed(
        16 + 36 * level(red) + 6 * level(green) + level(blue),
    ))
}

/// One row of an area, which is empty past its end.
pub fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or_default()
}

/// What the last frame showed where.
#[derive(Default)]
pub struct Map {
    /// An item that lies within another comes after it.
    pub spots: Vec<(Rect, ScreenItem)>,
    /// What the arrow keys visit, scrolled away or not.
    pub stops: Vec<ScreenItem>,
    pub panes: Vec<(Rect, Pane)>,
    pub cursor: Option<Position>,
}

impl Map {
    /// From the outermost to the innermost.
    pub fn items_at(&self, position: Position) -> impl DoubleEndedIterator<Item = &ScreenItem> {
        self.spots
            .iter()
            .filter(move |(area, _)| area.contains(position))
            .map(|(_, item)| item)
    }

    pub fn area_of(&self, item: &ScreenItem) -> Option<Rect> {
        self.spots
            .iter()
            .find(|(_, other)| other == item)
            .map(|(area, _)| *area)
    }
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub has_color: bool,
    pub map: Map,
}

impl Canvas<'_> {
    /// Writes on the area's first row as far as there is room, and returns the rest of that row.
    pub fn put(&mut self, area: Rect, chip: &Chip) -> Rect {
        let area = row(area.intersection(self.buffer.area), 0);
        if area.is_empty() {
            return area;
        }
        let mut x = area.x;
        for Span { content, style } in chip.shortened(area.width.into()).spans {
            let style = if self.has_color {
                style
            } else {
                Style {
                    fg: None,
                    bg: None,
                    ..style
                }
            };
            x = self
                .buffer
                .set_stringn(x, area.y, content, (area.right() - x).into(), style)
                .0;
        }
        self.map.spots.extend(chip.item.clone().map(|item| {
            (
                Rect {
                    width: x - area.x,
                    ..area
                },
                item,
            )
        }));
        Rect {
            x,
            width: area.right() - x,
            ..area
        }
    }

    pub fn put_all<'c>(&mut self, area: Rect, chips: impl IntoIterator<Item = &'c Chip>) -> Rect {
        chips.into_iter().fold(area, |area, chip| {
            let rest = self.put(area, chip);
            self.put(rest, &Chip::new(" ", PLAIN))
        })
    }

    /// A chip to a row.
    pub fn put_lines<'c>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'c Chip>) {
        for (area, line) in area.rows().zip(lines) {
            self.put(area, line);
        }
    }

    /// Writes at the right end of the first row, and returns what is left of it.
    pub fn put_last(&mut self, area: Rect, chip: &Chip) -> Rect {
        let left = area.width - chip.width().min(area.width.into()) as u16;
        self.put(
            Rect {
                x: area.x + left,
                width: area.width - left,
                ..area
            },
            chip,
        );
        Rect {
            width: left,
            ..area
        }
    }

    pub fn fill(&mut self, area: Rect, stroke: &str, style: Style) {
        let line = Chip::new(stroke.repeat(area.width.into()), style);
        self.put_lines(area, std::iter::repeat(&line));
    }
}

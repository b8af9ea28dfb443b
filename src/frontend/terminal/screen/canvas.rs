//! All drawing goes through a canvas. It keeps control characters off the terminal, leaves out
//! colour on request, and notes what lies where.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::chip::{CHIP_GAP, Chip};
use super::item::{Pane, ScreenItem};
use super::style::PLAIN;

/// One row of an area. Past the area's end it is empty.
pub fn nth_row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or_default()
}

/// The part of an area after its first `cells` columns, which it must have.
fn skip_columns(area: Rect, cells: u16) -> Rect {
    Rect::new(area.x + cells, area.y, area.width - cells, area.height)
}

fn first_columns(area: Rect, width: u16) -> Rect {
    Rect { width, ..area }
}

/// What a frame shows where, for the mouse and the arrow keys.
#[derive(Default)]
pub struct HitMap {
    /// An item that lies within another comes after it.
    items: Vec<(Rect, ScreenItem)>,
    panes: Vec<(Rect, Pane)>,
    /// What the arrow keys visit, whether it is scrolled out of sight or not.
    pub focus_order: Vec<ScreenItem>,
    pub cursor: Option<Position>,
}

impl HitMap {
    pub fn add_item(&mut self, area: Rect, item: ScreenItem) {
        self.items.push((area, item));
    }

    pub fn add_pane(&mut self, area: Rect, pane: Pane) {
        self.panes.push((area, pane));
    }

    pub fn add_to_focus_order(&mut self, chips: &[Chip]) {
        let items = chips.iter().filter_map(|chip| chip.item.clone());
        self.focus_order.extend(items);
    }

    pub fn outermost_item_at(&self, position: Position) -> Option<&ScreenItem> {
        let (_, item) = self
            .items
            .iter()
            .find(|(area, _)| area.contains(position))?;
        Some(item)
    }

    pub fn innermost_item_at(&self, position: Position) -> Option<&ScreenItem> {
        let (_, item) = self
            .items
            .iter()
            .rfind(|(area, _)| area.contains(position))?;
        Some(item)
    }

    pub fn pane_at(&self, position: Position) -> Option<Pane> {
        let (_, pane) = self
            .panes
            .iter()
            .find(|(area, _)| area.contains(position))?;
        Some(*pane)
    }

    /// Returns `None` for an item that is out of sight.
    pub fn area_of(&self, item: &ScreenItem) -> Option<Rect> {
        let (area, _) = self.items.iter().find(|(_, other)| other == item)?;
        Some(*area)
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    has_color: bool,
    pub hit_map: HitMap,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, has_color: bool) -> Canvas<'a> {
        Canvas {
            buffer,
            has_color,
            hit_map: HitMap::default(),
        }
    }

    /// Writes on the area's first row as far as there is room, and returns the rest of that row.
    pub fn put(&mut self, area: Rect, chip: &Chip) -> Rect {
        let row = nth_row(area.intersection(self.buffer.area), 0);
        if row.is_empty() {
            return row;
        }
        let mut x = row.x;
        // Shortening also replaces the control characters.
        for span in chip.shortened(row.width.into()).spans {
            let mut style = span.style;
            if !self.has_color {
                style.fg = None;
                style.bg = None;
            }
            let room = usize::from(row.right() - x);
            let (end_x, _) = self.buffer.set_stringn(x, row.y, span.content, room, style);
            x = end_x;
        }
        let used = x - row.x;
        if let Some(item) = &chip.item {
            self.hit_map
                .add_item(first_columns(row, used), item.clone());
        }
        skip_columns(row, used)
    }

    /// Writes chips side by side, and returns the rest of the row.
    pub fn put_row(&mut self, area: Rect, chips: &[Chip]) -> Rect {
        let mut rest = area;
        for chip in chips {
            rest = self.put(rest, chip);
            rest = self.put(rest, &Chip::new(CHIP_GAP, PLAIN));
        }
        rest
    }

    /// Writes each chip on a row of its own.
    pub fn put_lines(&mut self, area: Rect, lines: &[Chip]) {
        for (row, line) in area.rows().zip(lines) {
            self.put(row, line);
        }
    }

    /// Writes at the right end of the first row, and returns the part of the area to its left.
    pub fn put_right(&mut self, area: Rect, chip: &Chip) -> Rect {
        let chip_width = chip.width().min(area.width.into()) as u16;
        let left_width = area.width - chip_width;
        self.put(skip_columns(area, left_width), chip);
        first_columns(area, left_width)
    }

    /// Fills the area with a character that takes one cell.
    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        let line = Chip::new(symbol.repeat(area.width.into()), style);
        for row in area.rows() {
            self.put(row, &line);
        }
    }
}

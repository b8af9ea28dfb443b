//! Draws the seats, in two rows with the middle of the table between them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::canvas::{Canvas, nth_row};
use super::chip::{Chip, ChipRow, flow};
use super::fit::{shorten, width};
use super::item::ScreenItem;
use super::seat_facts::seats_in_order;
use super::state::Screen;
use super::style::{FAINT, STRONG, color_style};
use crate::frontend::terminal::generals::general_names;
use crate::protocol::{Life, SeatView, View};

/// With up to this many seats the viewer has the near row alone. More are shared between the rows.
const MAX_SEATS_WITH_OWN_ROW: usize = 5;
/// The width of a seat that shares its row, however wide the terminal is.
const MAX_SEAT_WIDTH: u16 = 40;
/// A seat's details are cut to one of these widths after another, until they all fit.
const DETAIL_WIDTHS: [usize; 6] = [MAX_SEAT_WIDTH as usize, 14, 11, 9, 7, MIN_DETAIL_WIDTH];
const MIN_DETAIL_WIDTH: usize = 5;
/// What a seat's top line needs beside its name and its number: a corner and a key's brackets.
const TITLE_SIGN_CELLS: usize = 3;

/// The two rows of seats, each from left to right.
pub struct SeatRows<'a> {
    pub far: Vec<&'a SeatView>,
    pub near: Vec<&'a SeatView>,
}

impl SeatRows<'_> {
    /// The viewer sits in the middle of the near row, and turns pass anticlockwise.
    pub fn of(view: &View) -> SeatRows<'_> {
        let mut seats = seats_in_order(view);
        let near_count = if seats.len() <= MAX_SEATS_WITH_OWN_ROW {
            seats.len().min(1)
        } else {
            seats.len() / 2
        };
        let viewer = seats.iter().position(|seat| Some(seat.seat) == view.viewer);
        seats.rotate_left(viewer.unwrap_or(0));
        seats.rotate_right(near_count / 2);
        let mut far = seats.split_off(near_count);
        far.reverse();
        SeatRows { far, near: seats }
    }
}

/// The lines along the top and the left of a seat.
struct SeatBorder {
    corner: &'static str,
    top: &'static str,
    left: &'static str,
    style: Style,
}

impl SeatBorder {
    fn thin(color: Style) -> SeatBorder {
        SeatBorder {
            corner: "┌",
            top: "─",
            left: "│",
            style: color,
        }
    }

    /// It marks whose turn it is.
    fn thick(color: Style) -> SeatBorder {
        SeatBorder {
            corner: "┏",
            top: "━",
            left: "┃",
            style: color.bold(),
        }
    }
}

impl Screen<'_> {
    pub(super) fn draw_seats(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        view: &View,
        seats: &[&SeatView],
    ) {
        let width = match seats.len() {
            0 | 1 => area.width,
            count => (area.width / count as u16).min(MAX_SEAT_WIDTH),
        };
        let widths = vec![Length(width); seats.len()];
        let areas = Layout::horizontal(widths).flex(Flex::Center).split(area);
        for (seat, area) in seats.iter().zip(areas.iter()) {
            self.draw_seat(canvas, *area, view, seat);
        }
    }

    fn draw_seat(&self, canvas: &mut Canvas, area: Rect, view: &View, seat: &SeatView) {
        let item = ScreenItem::seat(seat.seat);
        canvas.hit_map.add_item(area, item.clone());
        canvas.hit_map.focus_order.push(item.clone());

        let color = if seat.life == Life::Alive {
            color_style(seat.color.as_deref())
        } else {
            FAINT
        };
        let border = if view.current == Some(seat.seat) {
            SeatBorder::thick(color)
        } else {
            SeatBorder::thin(color)
        };
        let [left_edge, inside] = Layout::horizontal([Length(1), Fill(1)]).areas(area);
        canvas.fill(below_title(left_edge), border.left, border.style);

        let number = (seat.seat.index() + 1).to_string();
        let is_focused = self.has_focus(&item);
        let room = usize::from(area.width).saturating_sub(TITLE_SIGN_CELLS + number.len());
        let name = joined_to_fit(general_names(seat, self.lang), room);
        let mut title = self.item_chip(item, &number, &name, color.bold());
        if !is_focused {
            // The corner takes the cell that the focus's arrow would have.
            title.spans[0] = Span::styled(border.corner, border.style);
        }
        let mut top_edge = canvas.put(area, &title);
        // A gap parts the line from the next seat's corner.
        top_edge.width = top_edge.width.saturating_sub(1);
        canvas.fill(top_edge, border.top, border.style);

        let inside = below_title(inside);
        for (index, row) in self.seat_contents(view, seat, inside).iter().enumerate() {
            canvas.put_row(nth_row(inside, index), row);
        }
    }

    /// The fullest layout of a seat's facts that fits the area. It drops what can be read elsewhere
    /// before it shortens names.
    fn seat_contents(&self, view: &View, seat: &SeatView, area: Rect) -> Vec<ChipRow> {
        let width = usize::from(area.width);
        let height = usize::from(area.height);
        let vitals = self.vital_chips(view, seat);
        let vitals_and_optional = [vitals.clone(), self.optional_chips(view, seat)].concat();
        let details = self.detail_chips(view, seat);

        let mut in_full = flow(vitals_and_optional.clone(), width);
        in_full.extend(flow(details.clone(), width));
        in_full.extend(flow(self.skill_chips(view, seat), width));
        if in_full.len() <= height {
            return in_full;
        }

        for detail_width in DETAIL_WIDTHS {
            for first_chips in [&vitals_and_optional, &vitals] {
                let rows = flow(with_details(first_chips, &details, detail_width), width);
                if rows.len() <= height {
                    return rows;
                }
            }
        }
        let shortest = with_details(&vitals, &details, MIN_DETAIL_WIDTH);
        drop_until_fitting(&shortest, width, height)
    }
}

/// Cuts the longer of two names first, so that both can be recognised.
fn joined_to_fit(names: Vec<String>, cells: usize) -> String {
    let [main, deputy] = &names[..] else {
        return names.concat();
    };
    let room = cells.saturating_sub("/".len());
    let main = shorten(main, room.saturating_sub(width(deputy)).max(room / 2));
    let deputy = shorten(deputy, room.saturating_sub(width(&main)));
    format!("{main}/{deputy}")
}

fn below_title(area: Rect) -> Rect {
    Rect {
        y: area.y + 1,
        height: area.height.saturating_sub(1),
        ..area
    }
}

fn with_details(first_chips: &[Chip], details: &[Chip], detail_width: usize) -> Vec<Chip> {
    let mut chips = first_chips.to_vec();
    for detail in details {
        chips.push(detail.shortened(detail_width));
    }
    chips
}

/// Drops chips from the end until the rest fit, together with a count of those dropped.
fn drop_until_fitting(chips: &[Chip], width: usize, height: usize) -> Vec<ChipRow> {
    for dropped in 1..=chips.len() {
        let mut kept = chips[..chips.len() - dropped].to_vec();
        kept.push(Chip::new(format!("+{dropped}"), STRONG));
        let rows = flow(kept, width);
        if rows.len() <= height {
            return rows;
        }
    }
    Vec::new()
}

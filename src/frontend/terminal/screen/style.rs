//! The styles that the screen draws with.

use ratatui::style::{Color, Style};

use crate::protocol::Card;

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = Style::new().dim();
pub const STRONG: Style = Style::new().bold();
/// For the key of something that can be picked or pressed now.
pub const AVAILABLE: Style = Style::new().bold().fg(Color::Green);
/// For any other key.
pub const KEY: Style = Style::new().bold().fg(Color::Cyan);
pub const NOTABLE: Style = Style::new().fg(Color::Yellow);
pub const FRIENDLY: Style = Style::new().fg(Color::LightGreen);
pub const RED: Style = Style::new().fg(Color::LightRed);

/// A terminal's 256 colours have a cube of red, green and blue, which starts at this index.
const CUBE_START: u8 = 16;
/// The cube has this many levels of each.
const CUBE_LEVELS: u8 = 6;
/// The levels from 1 up are this far apart, on the scale from 0 to 255.
const LEVEL_STEP: u8 = 40;
/// Level `n` is the nearest to the values from `LEVEL_OFFSET + n * LEVEL_STEP` up.
const LEVEL_OFFSET: u8 = 35;

pub fn card_style(card: &Card) -> Style {
    if card.color.as_deref() == Some("red") {
        RED
    } else {
        PLAIN
    }
}

/// For a colour written `#rrggbb`, the nearest of the 256 colours that every terminal has.
pub fn color_style(color: Option<&str>) -> Style {
    let Some(Ok(Color::Rgb(red, green, blue))) = color.map(str::parse) else {
        return PLAIN;
    };
    let mut index = 0;
    for value in [red, green, blue] {
        let level = value.saturating_sub(LEVEL_OFFSET) / LEVEL_STEP;
        index = index * CUBE_LEVELS + level;
    }
    PLAIN.fg(Color::Indexed(CUBE_START + index))
}

//! Tells pasted text from typing on a terminal that sends both as keys.
//!
//! Nobody types two characters at once, so those that arrive in one burst are a paste, or the words
//! of an input method. The repeats of a held key pile up too, but have no releases between them.

use std::io;
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_width::UnicodeWidthChar;

/// A burst ends at a gap this long. It is shorter than that between the repeats of a held key.
const TYPING_GAP: Duration = Duration::from_millis(5);
/// A long paste comes in pieces, so a burst that is known to be one survives a longer gap.
const PASTE_GAP: Duration = Duration::from_millis(60);
/// A moving mouse leaves no gap, so a burst also ends after this many events that aren't keys.
const MAX_EVENTS_BETWEEN_KEYS: usize = 16;

/// Reads the events that come together with `first`, and turns their keys into a paste if they are
/// one. `next_event` waits for an event for as long as it is told.
pub fn read_burst(
    first: Event,
    mut next_event: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let mut burst = Burst::default();
    burst.add(first);
    while burst.events_since_key < MAX_EVENTS_BETWEEN_KEYS {
        let gap = if burst.is_paste() {
            PASTE_GAP
        } else {
            TYPING_GAP
        };
        match next_event(gap)? {
            Some(event) => burst.add(event),
            None => break,
        }
    }
    Ok(burst.into_events())
}

pub fn is_ctrl_c(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c')
}

#[derive(Default)]
struct Burst {
    /// Without the releases.
    events: Vec<Event>,
    /// What the keys would type.
    text: String,
    /// How many of those characters aren't repeats of a held key.
    strokes: usize,
    /// The key that was pressed last, until it is released.
    held: Option<KeyCode>,
    events_since_key: usize,
}

impl Burst {
    fn add(&mut self, event: Event) {
        let Event::Key(key) = event else {
            self.events_since_key += 1;
            self.events.push(event);
            return;
        };
        self.events_since_key = 0;
        if key.kind != KeyEventKind::Release {
            self.add_press(key);
            return;
        }
        // An old console sends a character that the keyboard lacks as a release with no press.
        if is_wide(key.code) && self.held != Some(key.code) {
            self.add_press(key.code.into());
        }
        self.held = None;
    }

    fn add_press(&mut self, key: KeyEvent) {
        let is_repeat = self.held == Some(key.code) && !is_wide(key.code);
        self.held = Some(key.code);
        self.events.push(Event::Key(key));
        if let Some(character) = character_of(key) {
            self.text.push(character);
            if !is_repeat {
                self.strokes += 1;
            }
        }
    }

    fn is_paste(&self) -> bool {
        self.strokes > 1
    }

    fn into_events(mut self) -> Vec<Event> {
        if self.is_paste() {
            // Ctrl-C stays, so that the player can always quit.
            self.events.retain(|event| match event {
                Event::Key(key) => is_ctrl_c(*key),
                _ => true,
            });
            self.events.insert(0, Event::Paste(self.text));
        }
        self.events
    }
}

/// The character of a text that arrives as this key.
fn character_of(key: KeyEvent) -> Option<char> {
    let has_ctrl = key.modifiers == KeyModifiers::CONTROL;
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some(' '),
        // A bare line feed is Ctrl-J.
        KeyCode::Char('j') if has_ctrl => Some('\n'),
        KeyCode::Char(character) if !has_ctrl => Some(character),
        _ => None,
    }
}

/// Whether it is a character such as a Chinese one, which has no key that could be held.
fn is_wide(code: KeyCode) -> bool {
    matches!(code, KeyCode::Char(character) if character.width() == Some(2))
}

//! The main loop of the full-screen table.

use std::io;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{self, Event};

use super::burst::read_burst;
use super::state::Screen;
use super::tty::{REPORTS_PASTES, Tty};
use crate::base::Lang;
use crate::frontend::client::Client;
use crate::frontend::terminal::input::POLL_INTERVAL;
use crate::protocol::ServerMessage;

/// Runs until the player quits. `on_message` is called with every message from the table.
pub fn run(
    client: &mut Client,
    lang: Lang,
    has_color: bool,
    on_message: &mut dyn FnMut(&ServerMessage),
) -> io::Result<()> {
    let mut tty = Tty::acquire()?;
    let mut screen = Screen::new(client, lang, has_color);
    let mut needs_redraw = true;
    let mut last_seconds_left = None;
    while !screen.should_exit && tty.is_acquired() {
        let now = Instant::now();
        let has_received = screen.receive_messages(now, on_message);
        let seconds_left = screen.seconds_left(now);
        if has_received || seconds_left != last_seconds_left {
            needs_redraw = true;
        }
        last_seconds_left = seconds_left;

        if needs_redraw {
            // Input that is waiting comes first, so that a burst of it costs only one frame.
            let is_input_waiting = event::poll(Duration::ZERO)?;
            if !is_input_waiting {
                tty.terminal.draw(|frame| screen.draw(frame, now))?;
                needs_redraw = false;
            }
        }
        for event in read_input()? {
            screen.handle_input(event, Instant::now());
            needs_redraw = true;
        }
    }
    // The game's result may be among the messages that a pause has left unread.
    while let Ok(Some(message)) = screen.client.poll(Duration::ZERO) {
        on_message(&message);
    }
    Ok(())
}

/// The input that comes within one turn of the loop, which may be none.
fn read_input() -> io::Result<Vec<Event>> {
    match next_event(POLL_INTERVAL)? {
        Some(first @ Event::Key(_)) if !REPORTS_PASTES => read_burst(first, next_event),
        event => Ok(Vec::from_iter(event)),
    }
}

fn next_event(timeout: Duration) -> io::Result<Option<Event>> {
    if event::poll(timeout)? {
        Ok(Some(event::read()?))
    } else {
        Ok(None)
    }
}

//! The protocol as JSON lines on the standard streams, for outside programs.

use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::{PATIENCE, Visit, input};
use crate::frontend::client::Client;
use crate::protocol::{ClientMessage, ServerMessage, VERSION};

/// Reads a line only when the table is waiting for one, so that a file of answers can be piped in.
pub fn relay(client: &mut Client) -> io::Result<Visit> {
    let (input, mut visit) = (input::lines(), Visit::default());
    // The last line is being dealt with, until a `pong` that the program may not have asked for.
    let (mut is_busy, mut wants_pong) = (false, false);
    print(&ServerMessage::Welcome {
        version: VERSION,
        games: Vec::new(),
    })?;
    loop {
        let is_awaited = !is_busy && client.is_awaited();
        match client.poll(if is_awaited { Duration::ZERO } else { PATIENCE }) {
            Err(_) => return Ok(visit),
            Ok(Some(message)) => {
                let is_pong = message == ServerMessage::Pong;
                is_busy &= !is_pong;
                visit.note(&message);
                if !is_pong || wants_pong {
                    print(&message)?;
                }
            }
            Ok(None) if is_awaited => match input.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Disconnected) => return Ok(visit),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(line) if line.is_empty() => {}
                Ok(line) => match ClientMessage::parse(&line) {
                    Err(refusal) => print(&refusal.into())?,
                    Ok(ClientMessage::Ready) => client.ready(),
                    Ok(message) => {
                        (is_busy, wants_pong) =
                            (client.hand_over.is_none(), message == ClientMessage::Ping);
                        client.send(message);
                        if is_busy && !wants_pong {
                            client.send(ClientMessage::Ping);
                        }
                    }
                },
            },
            Ok(None) => {}
        }
    }
}

fn print(message: &ServerMessage) -> io::Result<()> {
    io::stdout()
        .lock()
        .write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

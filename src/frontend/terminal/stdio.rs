//! The protocol as JSON lines on the standard streams, for outside programs.

use std::io;
use std::sync::mpsc::RecvTimeoutError;

use super::input::{next_line, spawn_line_reader, table_timeout};
use super::outcome::FrontEndOutcome;
use crate::base::stdout;
use crate::frontend::client::{Client, Disconnected};
use crate::protocol::{ClientMessage, ServerMessage, VERSION};

/// Relays messages between a program and the table until either is done.
///
/// It reads a line only when the table is waiting for one, so that a file of answers can be piped
/// in. To know when the table has dealt with a line, it sends a ping after each.
pub fn relay_stdio(client: &mut Client) -> io::Result<FrontEndOutcome> {
    let input = spawn_line_reader();
    let mut relay = StdioRelay::default();
    print(&ServerMessage::Welcome {
        version: VERSION,
        games: Vec::new(),
    })?;
    loop {
        // A local game goes on for its record and its exit status. A served one needs nobody.
        if stdout::is_closed() && client.lobby.is_some() {
            break;
        }
        let wants_line = !relay.awaits_pong && client.is_awaited();
        match client.poll(table_timeout(wants_line)) {
            Ok(Some(message)) => relay.pass_to_program(&message)?,
            Ok(None) if wants_line => match next_line(&input) {
                Ok(line) => relay.pass_to_table(client, &line)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            },
            Ok(None) => {}
            Err(Disconnected) => break,
        }
    }
    Ok(relay.outcome)
}

#[derive(Default)]
struct StdioRelay {
    outcome: FrontEndOutcome,
    /// The table has yet to deal with the last line.
    awaits_pong: bool,
    /// The last line was itself a ping, so the pong is the program's and is printed.
    program_sent_ping: bool,
}

impl StdioRelay {
    fn pass_to_program(&mut self, message: &ServerMessage) -> io::Result<()> {
        self.outcome.update(message);
        if *message == ServerMessage::Pong {
            self.awaits_pong = false;
            if !self.program_sent_ping {
                return Ok(());
            }
        }
        print(message)
    }

    fn pass_to_table(&mut self, client: &mut Client, line: &str) -> io::Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        match ClientMessage::parse(line) {
            Ok(ClientMessage::Ready) => client.ready(),
            Ok(message) => {
                self.awaits_pong = true;
                self.program_sent_ping = message == ClientMessage::Ping;
                client.send(message);
                if !self.program_sent_ping {
                    client.send(ClientMessage::Ping);
                }
            }
            Err(refusal) => print(&refusal.into())?,
        }
        Ok(())
    }
}

fn print(message: &ServerMessage) -> io::Result<()> {
    stdout::print_line(&serde_json::to_string(message)?);
    Ok(())
}

//! The main loop for a local game.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::RecvTimeoutError;

use super::state::PlainFrontEnd;
use crate::frontend::client::{Client, Disconnected};
use crate::frontend::terminal::input::{next_line, table_timeout};
use crate::frontend::terminal::outcome::FrontEndOutcome;
use crate::frontend::terminal::printer::deal_again_line;

impl PlainFrontEnd {
    /// Plays until the table ends or the player leaves.
    pub fn play(mut self, client: &mut Client) -> io::Result<FrontEndOutcome> {
        if let Some(command) = &self.command_line {
            self.show_note(&deal_again_line(command));
        }
        self.show_greeting();
        while !self.printer.has_failed() {
            let flow = self.play_step(client);
            if flow.is_break() {
                break;
            }
        }
        self.finish()
    }

    /// Shows one message. If there is none and the table is waiting for this player, it runs one
    /// typed line instead.
    fn play_step(&mut self, client: &mut Client) -> ControlFlow<()> {
        let wants_line = !self.awaits_pong && client.is_awaited();
        match client.poll(table_timeout(wants_line)) {
            Ok(Some(message)) => self.show_message(client, message),
            Ok(None) if wants_line => return self.prompt_and_run_line(client),
            Ok(None) => {}
            Err(Disconnected) => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn prompt_and_run_line(&mut self, client: &mut Client) -> ControlFlow<()> {
        self.show_question_if_due(client);
        self.printer.prompt();
        match next_line(&self.input) {
            Ok(line) => {
                self.printer.echo(&line);
                self.run_line(client, &line)
            }
            Err(RecvTimeoutError::Timeout) => ControlFlow::Continue(()),
            Err(RecvTimeoutError::Disconnected) => {
                self.show_note(&text!(
                    "The input has ended, so the game stops here.",
                    "输入已结束，游戏到此为止。"
                ));
                ControlFlow::Break(())
            }
        }
    }
}

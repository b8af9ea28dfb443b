//! The main loop for stepping through a replay.

use std::io;
use std::ops::ControlFlow;

use super::help::replay_help;
use super::state::PlainFrontEnd;
use crate::base::Seat;
use crate::base::source::normalize;
use crate::frontend::client::{Client, Disconnected};
use crate::frontend::terminal::command::{TypedCommand, parse_seat};
use crate::frontend::terminal::input::POLL_INTERVAL;
use crate::frontend::terminal::outcome::FrontEndOutcome;
use crate::protocol::{ClientMessage, Frames, ServerMessage, Viewpoint};

/// How many lines of the log a jump shows before its frame.
const CONTEXT_LINES: usize = 5;

/// How a frame was reached.
#[derive(Clone, Copy, PartialEq)]
enum ReplayMove {
    /// It follows the frame that was shown last, so its events are enough.
    Step,
    /// The reader needs the last lines of the log, and the table.
    Jump,
}

/// What a line typed at a replay asks for.
enum ReplayCommand {
    GoTo(usize),
    ViewFrom(Viewpoint),
    /// A step forwards from the last frame.
    StepPastEnd,
    LookUp(String),
    Table,
    Help,
    Quit,
}

impl ReplayCommand {
    fn parse(line: &str, position: &Frames, seat_count: usize) -> ReplayCommand {
        let word = normalize(line).to_lowercase();
        if let Some(seat) = named_seat(&word)
            && seat.index() < seat_count
        {
            return ReplayCommand::ViewFrom(Viewpoint::Seat(seat));
        }
        let frame = position.from;
        let mut turns = position.turns.iter().copied();
        match word.as_str() {
            "" | "n" if frame + 1 < position.total => ReplayCommand::GoTo(frame + 1),
            "" | "n" => ReplayCommand::StepPastEnd,
            "p" => ReplayCommand::GoTo(frame.saturating_sub(1)),
            "]" => ReplayCommand::GoTo(turns.find(|turn| *turn > frame).unwrap_or(position.total)),
            "[" => ReplayCommand::GoTo(turns.rfind(|turn| *turn < frame).unwrap_or(0)),
            "end" => ReplayCommand::GoTo(position.total),
            "open" => ReplayCommand::ViewFrom(Viewpoint::Open),
            "spectator" => ReplayCommand::ViewFrom(Viewpoint::Spectator),
            _ => match TypedCommand::parse(line) {
                // People count steps from 1.
                Ok(TypedCommand::Numbers(steps)) => ReplayCommand::GoTo(steps[0].saturating_sub(1)),
                Ok(TypedCommand::Explain(text)) => ReplayCommand::LookUp(text),
                Ok(TypedCommand::Table) => ReplayCommand::Table,
                Ok(TypedCommand::Quit) => ReplayCommand::Quit,
                _ => ReplayCommand::Help,
            },
        }
    }
}

/// Reads a line such as `seat 2`.
fn named_seat(line: &str) -> Option<Seat> {
    parse_seat(line.strip_prefix("seat")?.trim())
}

impl PlainFrontEnd {
    /// The connection's first message must be the frame to begin at.
    pub fn replay(mut self, client: &mut Client) -> io::Result<FrontEndOutcome> {
        self.printer.line(self.lang.pick(
            "Enter steps forwards and p backwards. Type ? for help.",
            "回车前进一步，p 后退一步，输入 ? 查看帮助。",
        ));
        // A break only ends the replay.
        let _ = self.run_replay(client);
        self.finish()
    }

    fn run_replay(&mut self, client: &mut Client) -> ControlFlow<()> {
        self.show_reply(client, ReplayMove::Jump)?;
        let mut has_read_input = false;
        while let Some(position) = client.replay.clone() {
            self.prompt_at(&position);
            let Ok(line) = self.input.recv() else {
                // Whoever gives no input at all wants the whole game.
                if !has_read_input {
                    self.show_remaining_frames(client, &position)?;
                }
                break;
            };
            has_read_input = true;
            self.printer.echo(&line);
            let seat_count = client.view.as_ref().map_or(0, |view| view.seats.len());
            let command = ReplayCommand::parse(&line, &position, seat_count);
            self.run_replay_command(client, command, &position)?;
        }
        ControlFlow::Continue(())
    }

    fn prompt_at(&mut self, position: &Frames) {
        let total = position.total;
        let step = (position.from + 1).min(total);
        let line = say!(
            self,
            "[step {step} of {total}]",
            "[第 {step} 步，共 {total} 步]"
        );
        self.printer.line(&line);
        self.printer.prompt();
    }

    fn run_replay_command(
        &mut self,
        client: &mut Client,
        command: ReplayCommand,
        position: &Frames,
    ) -> ControlFlow<()> {
        match command {
            ReplayCommand::GoTo(frame) => {
                let replay_move = if frame == position.from + 1 {
                    ReplayMove::Step
                } else {
                    ReplayMove::Jump
                };
                client.seek(frame, position.viewpoint);
                self.show_reply(client, replay_move)?;
            }
            ReplayCommand::ViewFrom(viewpoint) => {
                client.seek(position.from, viewpoint);
                self.show_reply(client, ReplayMove::Jump)?;
            }
            ReplayCommand::LookUp(text) => {
                client.send(ClientMessage::LookUp { text });
                self.show_reply(client, ReplayMove::Jump)?;
            }
            ReplayCommand::StepPastEnd => {
                self.show_note(&text!("The record ends here.", "记录到此结束。"));
            }
            ReplayCommand::Table => self.show_position(client),
            ReplayCommand::Help => self.show_help(&replay_help()),
            ReplayCommand::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn show_remaining_frames(&mut self, client: &mut Client, position: &Frames) -> ControlFlow<()> {
        for frame in position.from + 1..position.total {
            client.seek(frame, position.viewpoint);
            self.show_reply(client, ReplayMove::Step)?;
        }
        ControlFlow::Continue(())
    }

    /// Waits for one message and shows it. Breaks if the output or the connection is gone.
    fn show_reply(&mut self, client: &mut Client, replay_move: ReplayMove) -> ControlFlow<()> {
        if self.printer.is_unread() {
            return ControlFlow::Break(());
        }
        let reply = loop {
            match client.poll(POLL_INTERVAL) {
                Ok(Some(message)) => break message,
                Ok(None) => {}
                Err(Disconnected) => return ControlFlow::Break(()),
            }
        };
        match reply {
            ServerMessage::Frames(frames) => self.show_frames(client, &frames, replay_move),
            message => self.show_message(client, message),
        }
        ControlFlow::Continue(())
    }

    fn show_frames(&mut self, client: &Client, frames: &Frames, replay_move: ReplayMove) {
        if replay_move == ReplayMove::Jump {
            let context_start = frames.log.len().saturating_sub(CONTEXT_LINES);
            for event in &frames.log[context_start..] {
                self.show_event(event);
            }
        }
        for frame in &frames.frames {
            for event in &frame.events {
                self.show_event(event);
            }
        }
        let is_last_frame = frames.from + 1 == frames.total;
        if replay_move == ReplayMove::Jump || is_last_frame {
            self.show_position(client);
        }
    }

    /// Shows the table and, from a seat's viewpoint, that seat's hand.
    fn show_position(&mut self, client: &Client) {
        self.show_table(client);
        if let Some(seat) = client.seat {
            self.show_status(client, seat);
        }
    }
}

//! The main loop for a served table, which adds the seats, chat and the owner's commands to a game.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::RecvTimeoutError;

use super::help::served_help;
use super::state::PlainFrontEnd;
use crate::base::Text;
use crate::frontend::client::{Client, Disconnected};
use crate::frontend::terminal::command::{TypedCommand, server_request};
use crate::frontend::terminal::input::{next_line, table_timeout};
use crate::frontend::terminal::outcome::FrontEndOutcome;
use crate::frontend::terminal::settings::settings_line;
use crate::protocol::{Chair, ClientMessage, Lobby, LobbyStage, Occupant, ServerMessage};

/// Input that has been read, and not yet acted on.
enum PendingInput {
    Line(String),
    EndOfInput,
}

impl PendingInput {
    /// What a person types is acted on at once. Piped input is a script, whose lines wait until
    /// they can be run.
    fn is_due(&self, client: &Client) -> bool {
        if io::stdin().is_terminal() || client.is_awaited() || self.is_chat() {
            return true;
        }
        match client.lobby_stage() {
            Some(LobbyStage::Over) => true,
            Some(LobbyStage::Waiting) => client.is_owner() || self.is_lobby_command(),
            Some(LobbyStage::Playing) | None => false,
        }
    }

    fn is_chat(&self) -> bool {
        let PendingInput::Line(line) = self else {
            return false;
        };
        matches!(server_request(line), Some(ClientMessage::Chat { .. }))
    }

    /// Whether it makes sense before a game has begun.
    fn is_lobby_command(&self) -> bool {
        let PendingInput::Line(line) = self else {
            return false;
        };
        let is_quit = matches!(TypedCommand::parse(line), Ok(TypedCommand::Quit));
        is_quit || server_request(line).is_some()
    }
}

impl PlainFrontEnd {
    /// Stays at a served table until the player quits or leaves, or the server is gone.
    pub fn play_served(mut self, client: &mut Client) -> io::Result<FrontEndOutcome> {
        self.show_greeting();
        self.pause_input(client);
        let mut pending: Option<PendingInput> = None;
        let mut shown_lobby: Option<Lobby> = None;
        while !self.printer.has_failed() && !self.printer.is_unread() {
            let is_table_busy = self.awaits_pong || client.has_answered;
            let wants_line =
                !is_table_busy && pending.as_ref().is_none_or(|input| input.is_due(client));
            match client.poll(table_timeout(wants_line)) {
                Ok(Some(ServerMessage::Lobby(lobby))) => {
                    self.show_lobby_changes(client, shown_lobby.as_ref());
                    shown_lobby = Some(*lobby);
                }
                Ok(Some(message)) => self.show_served_message(client, message),
                Ok(None) if wants_line => {
                    let flow = self.prompt_and_run_input(client, &mut pending);
                    if flow.is_break() {
                        break;
                    }
                }
                Ok(None) => {}
                Err(Disconnected) => break,
            }
        }
        self.finish()
    }

    fn show_served_message(&mut self, client: &mut Client, message: ServerMessage) {
        match &message {
            ServerMessage::Attached { .. } => {
                self.forms.clear();
                self.is_table_due = true;
            }
            ServerMessage::Ended { error: Some(error) } => self.show_note(error),
            _ => {}
        }
        self.show_message(client, message);
    }

    /// Input that isn't due yet is left in `pending`.
    fn prompt_and_run_input(
        &mut self,
        client: &mut Client,
        pending: &mut Option<PendingInput>,
    ) -> ControlFlow<()> {
        if client.is_awaited() {
            self.show_question_if_due(client);
        }
        if client.is_awaited() || client.lobby_stage() != Some(LobbyStage::Playing) {
            self.printer.prompt();
        }
        if pending.is_none() {
            *pending = self.read_input();
        }
        match pending.take_if(|input| input.is_due(client)) {
            Some(PendingInput::Line(line)) => self.run_served_line(client, &line),
            Some(PendingInput::EndOfInput) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn read_input(&self) -> Option<PendingInput> {
        match next_line(&self.input) {
            Ok(line) => Some(PendingInput::Line(line)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(PendingInput::EndOfInput),
        }
    }

    fn run_served_line(&mut self, client: &mut Client, line: &str) -> ControlFlow<()> {
        let command = TypedCommand::parse(line);
        let is_answer = matches!(command, Ok(TypedCommand::Numbers(_)));
        let is_game_over = client.lobby_stage() == Some(LobbyStage::Over);
        if is_answer && is_game_over && !io::stdin().is_terminal() {
            // A script has more answers than the game had questions.
            return ControlFlow::Break(());
        }
        self.printer.echo(line);
        match server_request(line) {
            Some(request) => self.send(client, request),
            None => self.run_line(client, line)?,
        }
        if matches!(command, Ok(TypedCommand::Help)) {
            self.show_help(&served_help());
        }
        ControlFlow::Continue(())
    }

    /// Shows how the client's lobby differs from the one that was shown last.
    fn show_lobby_changes(&mut self, client: &Client, old: Option<&Lobby>) {
        let Some(lobby) = &client.lobby else {
            return;
        };
        if old.is_none() {
            let title = say!(self, "Table {}", "牌桌 {}", lobby.code);
            let settings = settings_line(client, self.lang);
            self.printer.heading(&title);
            self.printer.line(&format!("  {settings}"));
        }
        for (index, chair) in lobby.seats.iter().enumerate() {
            let old_chair = old.and_then(|old| old.seats.get(index));
            if old_chair != Some(chair) {
                self.show_chair(index + 1, chair);
            }
        }
        let spectators_changed = match old {
            Some(old) => old.spectators != lobby.spectators,
            None => !lobby.spectators.is_empty(),
        };
        if spectators_changed {
            self.show_spectators(&lobby.spectators);
        }
        let advice_changed =
            old.is_none_or(|old| old.stage != lobby.stage || old.owner != lobby.owner);
        if advice_changed && let Some(advice) = lobby_advice(client) {
            self.show_note(&advice);
        }
    }

    fn show_chair(&mut self, number: usize, chair: &Chair) {
        let name = chair.name.as_deref().unwrap_or_default();
        let occupant = match chair.occupant {
            Occupant::Nobody => say!(self, "free", "空位"),
            Occupant::Bot => say!(self, "a bot", "电脑玩家"),
            Occupant::Person if chair.connected => name.to_string(),
            Occupant::Person => say!(self, "{name} (not connected)", "{name}（未连接）"),
        };
        let line = say!(
            self,
            "  Seat {number}: {occupant}",
            "  {number}号位：{occupant}"
        );
        self.printer.line(&line);
    }

    fn show_spectators(&mut self, spectators: &[String]) {
        let names = if spectators.is_empty() {
            "-".to_string()
        } else {
            spectators.join(", ")
        };
        let line = say!(self, "  Watching: {names}", "  旁观：{names}");
        self.printer.line(&line);
    }
}

/// What the player can do while no game is being played.
fn lobby_advice(client: &Client) -> Option<Text> {
    let advice = match client.lobby_stage()? {
        LobbyStage::Playing => return None,
        _ if !client.is_owner() => text!(
            "Waiting for the owner to start a game. q quits.",
            "等待房主开始游戏。输入 q 退出。"
        ),
        LobbyStage::Waiting => text!(
            "Type bots to fill the free seats, start to begin, or say WORDS to chat.",
            "输入 bots 补满空位，start 开始游戏，say 加内容可以聊天。"
        ),
        LobbyStage::Over => text!(
            "Type start to play again, or q to quit.",
            "输入 start 再来一局，或输入 q 退出。"
        ),
    };
    Some(advice)
}

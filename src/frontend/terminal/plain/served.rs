//! A served table in plain lines: the game as ever, with the seats, chat and the owner's commands round it.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::Plain;
use crate::base::Text;
use crate::frontend::client::Client;
use crate::frontend::terminal::command::{TypedCommand, request};
use crate::frontend::terminal::settings::settings_line;
use crate::frontend::terminal::{PATIENCE, Visit};
use crate::protocol::{Chair, ClientMessage, Lobby, LobbyStage, Occupant, ServerMessage};

/// What has been read, and waits for its time.
enum Typed {
    Line(String),
    End,
}

fn help() -> Vec<(&'static str, Text)> {
    vec![
        ("say WORDS", text!("chat", "聊天")),
        (
            "bots",
            text!(
                "fill the free seats with bots, if the table is yours",
                "用电脑玩家补满空位（仅限房主）"
            ),
        ),
        (
            "start",
            text!(
                "start a game, or the next, if the table is yours",
                "开始游戏或再来一局（仅限房主）"
            ),
        ),
        (
            "leave",
            text!(
                "give up your seat; after q it stays yours",
                "让出座位；用 q 退出则会保留座位"
            ),
        ),
    ]
}

fn stage(client: &Client) -> Option<LobbyStage> {
    client.lobby.as_ref().map(|lobby| lobby.stage)
}

/// Piped input is a script, whose lines wait until they can be obeyed.
fn is_due(typed: &Typed, client: &Client) -> bool {
    let is_own_move = match (stage(client), typed) {
        (Some(LobbyStage::Over), _) => true,
        (_, Typed::Line(line)) if matches!(request(line), Some(ClientMessage::Chat { .. })) => true,
        (Some(LobbyStage::Waiting), Typed::Line(line)) => {
            client.is_owner()
                || request(line).is_some()
                || matches!(TypedCommand::parse(line, false), Ok(TypedCommand::Quit))
        }
        (Some(LobbyStage::Waiting), Typed::End) => client.is_owner(),
        _ => false,
    };
    is_own_move || client.is_awaited() || io::stdin().is_terminal()
}

impl Plain {
    /// Stays until the player quits or leaves, or the server is gone.
    pub fn sit(mut self, client: &mut Client) -> io::Result<Visit> {
        self.screen
            .line(&say!(self, "Type ? for help.", "输入 ? 查看帮助。"));
        client.send(ClientMessage::Ping);
        self.is_busy = true;
        let (mut held, mut lobby) = (None, None);
        while self.screen.failure.is_none() {
            let can_read = !self.is_busy
                && !client.has_answered
                && held.as_ref().is_none_or(|it| is_due(it, client));
            match client.poll(if can_read { Duration::ZERO } else { PATIENCE }) {
                Err(_) => break,
                Ok(Some(ServerMessage::Lobby(new))) => {
                    self.show_lobby(client, lobby.replace(*new).as_ref())
                }
                Ok(Some(message)) => self.show_served(client, message),
                Ok(None) if can_read && self.read(client, &mut held).is_break() => break,
                Ok(None) => {}
            }
        }
        self.finish()
    }

    fn show_served(&mut self, client: &mut Client, message: ServerMessage) {
        match &message {
            ServerMessage::Attached { .. } => (self.forms, self.table_is_due) = (Vec::new(), true),
            ServerMessage::Ended { error: Some(error) } => self.note(error),
            _ => {}
        }
        self.show(client, message);
    }

    fn read(&mut self, client: &mut Client, held: &mut Option<Typed>) -> ControlFlow<()> {
        if client.is_awaited() && std::mem::take(&mut self.is_stale) {
            self.show_question(client);
        }
        if client.is_awaited() || stage(client) != Some(LobbyStage::Playing) {
            self.screen.prompt();
        }
        let typed = held
            .take()
            .or_else(|| match self.input.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Disconnected) => Some(Typed::End),
                line => line.ok().map(Typed::Line),
            });
        match typed {
            Some(Typed::Line(line)) if is_due(&Typed::Line(line.clone()), client) => {
                self.obey_served(client, &line)?
            }
            Some(Typed::End) if is_due(&Typed::End, client) => return ControlFlow::Break(()),
            typed => *held = typed,
        }
        ControlFlow::Continue(())
    }

    fn obey_served(&mut self, client: &mut Client, line: &str) -> ControlFlow<()> {
        let command = TypedCommand::parse(line, false);
        if matches!(command, Ok(TypedCommand::Numbers(_)))
            && stage(client) == Some(LobbyStage::Over)
            && !io::stdin().is_terminal()
        {
            // A script's answers have outlasted the game.
            return ControlFlow::Break(());
        }
        self.screen.typed(line);
        match request(line) {
            Some(request) => self.send(client, request),
            None => self.obey(client, line)?,
        }
        if matches!(command, Ok(TypedCommand::Help)) {
            self.show_help(help());
        }
        ControlFlow::Continue(())
    }

    /// Tells what has changed.
    fn show_lobby(&mut self, client: &Client, old: Option<&Lobby>) {
        let Some(lobby) = &client.lobby else { return };
        if old.is_none() {
            self.screen
                .heading(&say!(self, "Table {}", "牌桌 {}", lobby.code));
            self.screen
                .line(&format!("  {}", settings_line(client, self.lang)));
        }
        for (index, chair) in lobby.seats.iter().enumerate() {
            if old.and_then(|old| old.seats.get(index)) != Some(chair) {
                let (number, sitter) = (index + 1, sitter(chair));
                self.screen.line(&say!(
                    self,
                    "  Seat {number}: {}",
                    "  {number}号位：{}",
                    sitter.get(self.lang)
                ));
            }
        }
        if old.map_or(&[][..], |old| &old.spectators) != lobby.spectators {
            let names = if lobby.spectators.is_empty() {
                "-".into()
            } else {
                lobby.spectators.join(", ")
            };
            self.screen
                .line(&say!(self, "  Watching: {names}", "  旁观：{names}"));
        }
        if old.is_none_or(|old| (old.stage, old.owner) != (lobby.stage, lobby.owner)) {
            self.note(&match (lobby.stage, client.is_owner()) {
                (LobbyStage::Playing, _) => return,
                (LobbyStage::Waiting, true) => text!(
                    "Type bots to fill the free seats, start to begin, or say WORDS to chat.",
                    "输入 bots 补满空位，start 开始游戏，say 加内容可以聊天。"
                ),
                (LobbyStage::Over, true) => {
                    text!(
                        "Type start to play again, or q to quit.",
                        "输入 start 再来一局，或输入 q 退出。"
                    )
                }
                (_, false) => {
                    text!(
                        "Waiting for the owner to start a game. q quits.",
                        "等待房主开始游戏。输入 q 退出。"
                    )
                }
            });
        }
    }
}

fn sitter(chair: &Chair) -> Text {
    let name = chair.name.as_deref().unwrap_or_default();
    match chair.occupant {
        Occupant::Nobody => text!("free", "空位"),
        Occupant::Bot => text!("a bot", "电脑玩家"),
        Occupant::Person if chair.connected => Text::same(name),
        Occupant::Person => text!("{name} (not connected)", "{name}（未连接）"),
    }
}

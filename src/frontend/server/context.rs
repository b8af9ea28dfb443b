//! What all of a server's tables share: its settings, its content, its folder and its console.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::mutex::lock;
use super::offered_games::OfferedGames;
use super::secret::Fingerprint;
use super::store::Store;
use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::games::GameKind;

/// Once this many reports wait for the console to read them, further ones are dropped.
const MAX_UNREAD_REPORTS: usize = 1_000;

pub struct ServerSettings {
    pub password: Option<Fingerprint>,
    /// Other addresses than its own under which pages may reach the server, such as a proxy's.
    pub origins: Vec<String>,
    /// The time for each question, at tables that don't set their own.
    pub time_limit_ms: u64,
    /// The pause after each action, at tables that don't set their own.
    pub pace_ms: u64,
    pub max_tables: usize,
    pub max_connections: usize,
    /// The most spectators at one table.
    pub max_spectators: usize,
    /// The most messages a second from one connection.
    pub max_rate: u32,
    /// How long a new connection has to say hello.
    pub hello_time: Duration,
    /// How long a table is kept with nobody connected.
    pub idle_time: Duration,
}

pub struct ServerContext {
    pub settings: ServerSettings,
    pub sources: Sources,
    pub store: Store,
    games: &'static [&'static dyn GameKind],
    offered_games: Mutex<Arc<OfferedGames>>,
    console: SyncSender<Diagnostic>,
}

impl ServerContext {
    /// The receiver gets what the server's operator should read.
    pub fn new(
        settings: ServerSettings,
        games: &'static [&'static dyn GameKind],
        program: Program,
        sources: Sources,
        store: Store,
    ) -> (ServerContext, Receiver<Diagnostic>) {
        let (console, reports) = sync_channel(MAX_UNREAD_REPORTS);
        let offered_games = Arc::new(OfferedGames::new(program, games));
        let context = ServerContext {
            settings,
            sources,
            store,
            games,
            offered_games: Mutex::new(offered_games),
            console,
        };
        (context, reports)
    }

    /// The games with the last content that loaded without errors.
    pub fn offered_games(&self) -> Arc<OfferedGames> {
        lock(&self.offered_games).clone()
    }

    pub fn replace_program(&self, program: Program) {
        let offered_games = Arc::new(OfferedGames::new(program, self.games));
        *lock(&self.offered_games) = offered_games;
    }

    /// Never waits, so a console that nobody reads holds up no table.
    pub fn report(&self, diagnostic: Diagnostic) {
        let _ = self.console.try_send(diagnostic);
    }

    pub fn report_table_error(&self, code: &str, why: &Text) {
        let Text { en, zh } = why;
        let message = text!("table {code}: {en}", "牌桌 {code}：{zh}");
        self.report(Diagnostic::error(message));
    }
}

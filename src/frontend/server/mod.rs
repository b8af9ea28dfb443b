//! `sgs serve`: many tables behind WebSockets. `docs/serving.md` is its manual.
//!
//! Each connection is a task and each game a thread. A game only ever adds to a connection's [`link::Link`], so no
//! client can hold it up.

#[cfg(test)]
mod fuzz;
mod games;
mod guards;
mod http;
mod link;
mod menu;
mod requests;
mod secret;
mod session;
mod store;
mod table;
mod tables;

use std::net::TcpListener;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;

use crate::base::Text;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::games::Hosted;
use menu::Menu;
pub use secret::Fingerprint;
pub use store::Store;
pub use table::OwnGame;
use tables::Tables;

const UNREAD_REPORTS: usize = 1_000;
const CLEARING_ROUND: Duration = Duration::from_secs(1);

pub struct ServerSettings {
    pub password: Option<Fingerprint>,
    /// Other addresses than its own under which pages may reach the server, such as a proxy's.
    pub origins: Vec<String>,
    /// For tables that don't set their own.
    pub time_limit_ms: u64,
    pub pace_ms: u64,
    pub max_tables: usize,
    pub max_connections: usize,
    /// At one table.
    pub max_spectators: usize,
    /// Messages a second from one connection.
    pub max_rate: u32,
    pub hello_time: Duration,
    /// How long a table is kept with nobody connected.
    pub idle_time: Duration,
}

pub struct Server {
    settings: ServerSettings,
    sources: Sources,
    games: &'static [&'static dyn Hosted],
    menu: Mutex<Arc<Menu>>,
    store: Store,
    tables: Tables,
    connections: Semaphore,
    replays: requests::LastReplay,
    console: SyncSender<Diagnostic>,
}

/// A panic costs the connection or table that met it, and the others go on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Server {
    /// The receiver gets what the server's operator should read.
    pub fn new(
        settings: ServerSettings,
        games: &'static [&'static dyn Hosted],
        (program, sources): (Program, Sources),
        store: Store,
    ) -> (Arc<Server>, Receiver<Diagnostic>) {
        let (console, reports) = sync_channel(UNREAD_REPORTS);
        let (menu, connections) = (
            Arc::new(Menu::new(program, games)).into(),
            Semaphore::new(settings.max_connections),
        );
        let (tables, replays) = Default::default();
        (
            Arc::new(Server {
                settings,
                sources,
                games,
                menu,
                store,
                tables,
                connections,
                replays,
                console,
            }),
            reports,
        )
    }

    /// Serves until the runtime is dropped.
    pub fn listen(
        self: &Arc<Server>,
        listener: TcpListener,
    ) -> std::io::Result<tokio::runtime::Runtime> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .build()?;
        let _inside = runtime.enter();
        listener.set_nonblocking(true)?;
        let is_private = listener.local_addr()?.ip().is_loopback();
        runtime.spawn(http::accept(
            self.clone(),
            tokio::net::TcpListener::from_std(listener)?,
            is_private,
        ));
        let server = self.clone();
        runtime.spawn(async move {
            loop {
                tokio::time::sleep(CLEARING_ROUND).await;
                server.clear_idle_tables();
            }
        });
        Ok(runtime)
    }

    /// Hands a save to the running games. Those that start later get the last sound content.
    pub fn reload(&self, program: &Program, problems: Vec<Diagnostic>) {
        if !problems.iter().any(Diagnostic::is_error) {
            *lock(&self.menu) = Arc::new(Menu::new(program.clone(), self.games));
        }
        self.tables
            .all()
            .iter()
            .for_each(|table| lock(table).reload(program, &problems));
        problems
            .into_iter()
            .for_each(|problem| self.report(problem));
    }

    fn menu(&self) -> Arc<Menu> {
        lock(&self.menu).clone()
    }

    /// Never waits, so a console that nobody reads holds up no table.
    fn report(&self, diagnostic: Diagnostic) {
        self.console.try_send(diagnostic).ok();
    }

    fn report_table(&self, code: &str, Text { en, zh }: &Text) {
        self.report(Diagnostic::error(text!(
            "table {code}: {en}",
            "牌桌 {code}：{zh}"
        )));
    }
}

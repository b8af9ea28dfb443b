//! The server as its operator and its connections see it. `http` makes it listen.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use tokio::sync::Semaphore;

use super::context::{ServerContext, ServerSettings};
use super::mutex::lock;
use super::replays::ReplayCache;
use super::secret::{Fingerprint, new_token};
use super::store::{SavedSeat, Store, TableSettings};
use super::table::OwnGame;
use super::tables::OpenTables;
use crate::base::Seat;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::games::GameKind;
use crate::protocol::{Options, Refusal};

pub struct Server {
    pub(super) context: Arc<ServerContext>,
    pub(super) tables: OpenTables,
    /// Each WebSocket holds one permit.
    pub(super) connections: Semaphore,
    pub(super) replays: ReplayCache,
}

impl Server {
    /// The receiver gets what the server's operator should read.
    pub fn new(
        settings: ServerSettings,
        games: &'static [&'static dyn GameKind],
        (program, sources): (Program, Sources),
        store: Store,
    ) -> (Arc<Server>, Receiver<Diagnostic>) {
        let connections = Semaphore::new(settings.max_connections);
        let (context, reports) = ServerContext::new(settings, games, program, sources, store);
        let context = Arc::new(context);
        let server = Server {
            tables: OpenTables::new(context.clone()),
            context,
            connections,
            replays: ReplayCache::default(),
        };
        (Arc::new(server), reports)
    }

    pub(super) fn settings(&self) -> &ServerSettings {
        &self.context.settings
    }

    /// Opens the tables that the folder holds, and returns how many are open. What is damaged is
    /// reported and left as it is.
    pub fn resume_tables(&self) -> usize {
        for saved in self.context.store.saved_tables() {
            match saved {
                Ok(saved) => self.tables.resume(saved),
                Err(why) => self.context.report(Diagnostic::error(why)),
            }
        }
        self.tables.count()
    }

    /// Begins the operator's game against bots, with any of its options. Returns the table's code
    /// and the first seat's token.
    pub fn open_own_table(
        &self,
        game: &str,
        options: Options,
        seat_count: usize,
        own_seat: Seat,
        own_game: OwnGame,
    ) -> Result<(String, String), Refusal> {
        let settings = TableSettings {
            game: game.into(),
            options,
            time_limit_ms: self.settings().time_limit_ms,
            pace_ms: self.settings().pace_ms,
        };
        let token = new_token()?;
        let mut seats = vec![SavedSeat::Bot; seat_count];
        seats[own_seat.index()] = SavedSeat::Person {
            name: format!("Player {}", own_seat.0 + 1),
            token_hash: Fingerprint::of(&token),
        };

        let shared_table = self.tables.add(settings, seats)?;
        let mut table = lock(&shared_table);
        table.saved.owner = Some(own_seat);
        table.own_game = Some(own_game);
        table.start_next_game()?;
        Ok((table.saved.code.clone(), token))
    }

    /// Hands edited content to the running games. Games that start later get the last content
    /// that had no errors.
    pub fn reload(&self, program: &Program, problems: Vec<Diagnostic>) {
        if !problems.iter().any(Diagnostic::is_error) {
            self.context.replace_program(program.clone());
        }
        for table in self.tables.all() {
            lock(&table).reload(program, &problems);
        }
        for problem in problems {
            self.context.report(problem);
        }
    }
}

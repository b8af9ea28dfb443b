//! The open tables: making them, finding them by code, and closing those that nobody uses.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::context::ServerContext;
use super::mutex::lock;
use super::refusals::no_such_table;
use super::secret::new_code;
use super::store::{SavedSeat, SavedTable, TableSettings};
use super::table::{ServedTable, SharedTable};
use crate::base::Seat;
use crate::play::record::now;
use crate::protocol::{Refusal, RefusalCode};

pub struct OpenTables {
    context: Arc<ServerContext>,
    /// Never lock a table while this is locked.
    by_code: Mutex<HashMap<String, SharedTable>>,
}

impl OpenTables {
    pub fn new(context: Arc<ServerContext>) -> OpenTables {
        OpenTables {
            context,
            by_code: Mutex::default(),
        }
    }

    /// Accepts a code as a person might type it.
    pub fn find(&self, code: &str) -> Result<SharedTable, Refusal> {
        let code = code.trim().to_uppercase();
        let table = lock(&self.by_code).get(&code).cloned();
        table.ok_or_else(no_such_table)
    }

    /// A copy of the list, so that the caller can lock each table.
    pub fn all(&self) -> Vec<SharedTable> {
        lock(&self.by_code).values().cloned().collect()
    }

    pub fn count(&self) -> usize {
        lock(&self.by_code).len()
    }

    /// Opens a table whose seats are all free, if a client may choose these settings.
    pub fn add_empty(&self, mut settings: TableSettings) -> Result<SharedTable, Refusal> {
        let offered_games = self.context.offered_games();
        settings.options = offered_games.options_to_store(&settings.game, settings.options)?;
        let seat_count = offered_games.seat_count(&settings.game, &settings.options)?;
        self.add(settings, vec![SavedSeat::Nobody; seat_count])
    }

    /// Opens a table under a new code.
    pub fn add(
        &self,
        settings: TableSettings,
        seats: Vec<SavedSeat>,
    ) -> Result<SharedTable, Refusal> {
        let mut by_code = lock(&self.by_code);
        if by_code.len() >= self.context.settings.max_tables {
            let why = text!("The server has too many tables.", "服务器的牌桌已满。");
            return Err(Refusal::new(RefusalCode::Limit, why));
        }
        let mut code = new_code()?;
        while by_code.contains_key(&code) || self.context.store.has_table(&code) {
            code = new_code()?;
        }
        let saved = SavedTable {
            code: code.clone(),
            opened_at: now(),
            settings,
            seats,
            // Whoever makes the table takes the first seat next.
            owner: Some(Seat(0)),
            games_started: 0,
            last_finished_game: None,
        };
        let table = ServedTable::new_shared(self.context.clone(), saved);
        by_code.insert(code, table.clone());
        Ok(table)
    }

    /// Opens a table again after a restart.
    pub fn resume(&self, saved: SavedTable) {
        let code = saved.code.clone();
        let table = ServedTable::new_shared(self.context.clone(), saved);
        lock(&table).resume();
        lock(&self.by_code).insert(code, table);
    }

    pub fn remove_idle(&self) {
        for table in self.all() {
            self.remove_if_idle(&table);
        }
    }

    pub fn remove_if_idle(&self, table: &SharedTable) {
        // This is a statement of its own so that the table is unlocked before the list is locked.
        let closed_code = lock(table).close_if_idle();
        if let Some(code) = closed_code {
            self.context.store.delete_table(&code);
            lock(&self.by_code).remove(&code);
        }
    }
}

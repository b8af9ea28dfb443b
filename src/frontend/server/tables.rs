//! The open tables: making them, finding them, bringing them back after a restart, and clearing them away.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::secret::{Fingerprint, new_code, new_token};
use super::store::{SavedTable, Sitter, TableSettings};
use super::table::{OwnGame, ServedTable, SharedTable, no_such_table};
use super::{Server, ServerSettings, lock};
use crate::base::Seat;
use crate::base::source::Diagnostic;
use crate::play::record::now;
use crate::protocol::{Options, Refusal, RefusalCode};

/// Never lock a table while this is locked.
#[derive(Default)]
pub struct Tables(Mutex<HashMap<String, SharedTable>>);

impl Tables {
    pub fn find(&self, code: &str) -> Result<SharedTable, Refusal> {
        lock(&self.0)
            .get(&code.trim().to_uppercase())
            .cloned()
            .ok_or_else(no_such_table)
    }

    pub fn all(&self) -> Vec<SharedTable> {
        lock(&self.0).values().cloned().collect()
    }
}

impl Server {
    pub(super) fn open_table(
        self: &Arc<Server>,
        plan: TableSettings,
    ) -> Result<SharedTable, Refusal> {
        let sitters = vec![Sitter::Nobody; self.menu().seats(&plan.game, &plan.options)?];
        self.add_table(plan, sitters)
    }

    /// Begins the operator's game against bots, with any of its options. Returns the code and the first seat's token.
    pub fn open_own_table(
        self: &Arc<Server>,
        game: &str,
        options: Options,
        seats: usize,
        own: OwnGame,
    ) -> Result<(String, String), Refusal> {
        let ServerSettings {
            time_limit_ms,
            pace_ms,
            ..
        } = self.settings;
        let token = new_token()?;
        let person = Sitter::Person {
            name: "Player 1".into(),
            token_hash: Fingerprint::of(&token),
        };
        let sitters = std::iter::once(person)
            .chain(std::iter::repeat(Sitter::Bot))
            .take(seats)
            .collect();
        let shared = self.add_table(
            TableSettings {
                game: game.into(),
                options,
                time_limit_ms,
                pace_ms,
            },
            sitters,
        )?;
        let mut table = lock(&shared);
        table.own = Some(own);
        table.begin()?;
        Ok((table.saved.code.clone(), token))
    }

    fn add_table(
        self: &Arc<Server>,
        plan: TableSettings,
        sitters: Vec<Sitter>,
    ) -> Result<SharedTable, Refusal> {
        let mut tables = lock(&self.tables.0);
        if tables.len() >= self.settings.max_tables {
            return Err(Refusal::new(
                RefusalCode::Limit,
                text!("The server has too many tables.", "服务器的牌桌已满。"),
            ));
        }
        let mut code = new_code()?;
        while tables.contains_key(&code) || self.store.has(&code) {
            code = new_code()?;
        }
        // Whoever makes it takes the first seat next.
        let saved = SavedTable {
            code: code.clone(),
            opened: now(),
            plan,
            sitters,
            owner: Some(Seat(0)),
            games: 0,
            finished: None,
        };
        Ok(tables
            .entry(code)
            .or_insert(ServedTable::open(self.clone(), saved))
            .clone())
    }

    /// Opens the tables that the folder holds, and says how many. What is damaged is reported and left as it is.
    pub fn resume_tables(self: &Arc<Server>) -> usize {
        for saved in self.store.tables() {
            match saved {
                Ok(saved) => {
                    let (code, table) =
                        (saved.code.clone(), ServedTable::open(self.clone(), saved));
                    lock(&table).resume();
                    lock(&self.tables.0).insert(code, table);
                }
                Err(why) => self.report(Diagnostic::error(why)),
            }
        }
        lock(&self.tables.0).len()
    }

    pub(super) fn clear_idle_tables(&self) {
        self.tables
            .all()
            .iter()
            .for_each(|table| self.clear_if_idle(table));
    }

    pub(super) fn clear_if_idle(&self, table: &SharedTable) {
        let closed = lock(table).close_if_idle();
        if let Some(code) = closed {
            self.store.forget(&code);
            lock(&self.tables.0).remove(&code);
        }
    }
}

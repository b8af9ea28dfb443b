//! The open tables: making them, finding them, bringing them back after a restart, and clearing them away.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::secret::new_code;
use super::store::{Plan, SavedTable, Sitter};
use super::table::{SharedTable, Table, no_such_table};
use super::{Server, lock};
use crate::content::Diagnostic;
use crate::protocol::{Refusal, RefusalCode};
use crate::record::now;
use crate::table::Seat;

/// Never lock a table while this is locked.
#[derive(Default)]
pub struct Tables(Mutex<HashMap<String, SharedTable>>);

impl Tables {
    pub fn find(&self, code: &str) -> Result<SharedTable, Refusal> {
        lock(&self.0).get(&code.trim().to_uppercase()).cloned().ok_or_else(no_such_table)
    }

    pub fn all(&self) -> Vec<SharedTable> {
        lock(&self.0).values().cloned().collect()
    }
}

impl Server {
    pub(super) fn open_table(self: &Arc<Server>, plan: Plan) -> Result<SharedTable, Refusal> {
        let sitters = vec![Sitter::Nobody; self.menu().seats(&plan.game, &plan.options)?];
        let mut tables = lock(&self.tables.0);
        if tables.len() >= self.settings.max_tables {
            return Err(Refusal::new(
                RefusalCode::Limit,
                text!("The server has too many tables.", "服务器的牌桌已满。"),
            ));
        }
        let mut code = new_code()?;
        while tables.contains_key(&code) {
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
        Ok(tables.entry(code).or_insert(Table::open(self.clone(), saved)).clone())
    }

    /// Opens the tables that the folder holds, and says how many. What is damaged is reported and left as it is.
    pub fn resume_tables(self: &Arc<Server>) -> usize {
        for saved in self.store.tables() {
            match saved {
                Ok(saved) => {
                    let (code, table) = (saved.code.clone(), Table::open(self.clone(), saved));
                    lock(&table).resume();
                    lock(&self.tables.0).insert(code, table);
                }
                Err(why) => self.report(Diagnostic::error(why)),
            }
        }
        lock(&self.tables.0).len()
    }

    pub(super) fn clear_idle_tables(&self) {
        self.tables.all().iter().for_each(|table| self.clear_if_idle(table));
    }

    pub(super) fn clear_if_idle(&self, table: &SharedTable) {
        let closed = lock(table).close_if_idle();
        if let Some(code) = closed {
            self.store.forget(&code);
            lock(&self.tables.0).remove(&code);
        }
    }
}

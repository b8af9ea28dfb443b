//! The server's folder: a record for each game, and in `tables/` a small file for each table that is open.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::secret::{Fingerprint, is_code};
use crate::protocol::Options;
use crate::record::data_folder;
use crate::table::{MAX_SEATS, Seat, Text};

/// What a table plays, and how fast. 0 turns a time off.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub game: String,
    pub options: Options,
    pub time_limit_s: u32,
    pub pace_ms: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sitter {
    Nobody,
    Bot,
    Person { name: String, token: Fingerprint },
}

/// All of a table that outlives the process, beside its records.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedTable {
    pub code: String,
    /// Seconds since 1970. It keeps the records apart from those of an earlier table with this code.
    pub opened: u64,
    pub plan: Plan,
    pub sitters: Vec<Sitter>,
    pub owner: Option<Seat>,
    /// How many games have been started. The last of them is the table's game.
    pub games: u32,
    /// The number of the last game that came to a result.
    pub finished: Option<u32>,
}

pub struct Store {
    folder: PathBuf,
    /// Locked while the server runs.
    _lock: File,
}

fn cannot_use(path: &Path, error: &dyn std::fmt::Display) -> Text {
    let shown = path.display();
    text!("can't use {shown}: {error}", "无法使用 {shown}：{error}")
}

impl Store {
    /// Without a folder it takes the first of `served`, `served-2`, ... in the data folder that no server is using.
    pub fn open(folder: Option<&Path>) -> Result<Store, Text> {
        if let Some(folder) = folder {
            let shown = folder.display();
            return Store::claim(folder)?
                .ok_or(text!("another server is using {shown}", "另一个服务器正在使用 {shown}"));
        }
        Store::first_free("served")
    }

    pub fn first_free(stem: &str) -> Result<Store, Text> {
        let (mut name, mut number) = (stem.to_string(), 1);
        loop {
            if let Some(store) = Store::claim(&data_folder()?.join(name))? {
                return Ok(store);
            }
            number += 1;
            name = format!("{stem}-{number}");
        }
    }

    fn claim(folder: &Path) -> Result<Option<Store>, Text> {
        let tables = folder.join("tables");
        let mut folders = fs::DirBuilder::new();
        // The names of its files are the tables' codes.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        let lock = folders.recursive(true).create(&tables).and_then(|()| File::create(tables.join("lock")));
        let lock = lock.map_err(|error| cannot_use(folder, &error))?;
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Store { folder: folder.into(), _lock: lock }))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn record(&self, table: &SavedTable, game: u32) -> PathBuf {
        self.folder.join(format!("{}-{}-{game}.jsonl", table.opened, table.code))
    }

    fn file(&self, code: &str) -> PathBuf {
        self.folder.join("tables").join(code).with_extension("json")
    }

    /// A kill leaves either the old file or the new one.
    pub fn save(&self, table: &SavedTable) -> Result<(), Text> {
        let path = self.file(&table.code);
        let draft = path.with_extension("new");
        let write = || -> io::Result<()> {
            fs::write(&draft, serde_json::to_vec(table)?)?;
            fs::rename(&draft, &path)
        };
        write().map_err(|error| cannot_use(&path, &error))
    }

    /// Its records stay.
    pub fn forget(&self, code: &str) {
        fs::remove_file(self.file(code)).ok();
    }

    pub fn tables(&self) -> Vec<Result<SavedTable, Text>> {
        let files = fs::read_dir(self.folder.join("tables")).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_table = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|ending| ending == "json");
        files.filter(is_table).map(|path| self.read(&path).map_err(|error| cannot_use(&path, &error))).collect()
    }

    fn read(&self, path: &Path) -> io::Result<SavedTable> {
        let table: SavedTable = serde_json::from_slice(&fs::read(path)?)?;
        let is_sound = is_code(&table.code) && self.file(&table.code) == path && table.sitters.len() <= MAX_SEATS;
        if is_sound { Ok(table) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

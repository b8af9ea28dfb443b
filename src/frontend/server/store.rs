//! The server's folder: a record for each game, and in `tables/` a small file for each table that
//! is open. The types here are the `sgs-table` format, so their JSON keys must stay as they are.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::secret::{Fingerprint, is_code};
use crate::base::{MAX_SEATS, Seat, Text, replace_file};
use crate::play::record::{FormatHeader, RECORD, data_folder, open_exclusively, records_folder};
use crate::protocol::Options;

const TABLE_FORMAT: FormatHeader = FormatHeader {
    format: "sgs-table",
    version: 1,
};
const TABLES_FOLDER: &str = "tables";

/// What a table plays, and how fast. 0 turns a time off.
#[derive(Clone, Serialize, Deserialize)]
pub struct TableSettings {
    pub game: String,
    pub options: Options,
    pub time_limit_ms: u64,
    pub pace_ms: u64,
}

/// Who has a seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedSeat {
    Nobody,
    Bot,
    Person {
        name: String,
        token_hash: Fingerprint,
    },
}

impl SavedSeat {
    pub fn is_free(&self) -> bool {
        matches!(self, SavedSeat::Nobody)
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            SavedSeat::Person { name, .. } => Some(name),
            SavedSeat::Nobody | SavedSeat::Bot => None,
        }
    }
}

/// All of a table that outlives the process, beside its records.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedTable {
    pub code: String,
    /// Seconds since 1970. It keeps the records apart from those of an earlier table that had
    /// this code.
    #[serde(rename = "opened")]
    pub opened_at: u64,
    #[serde(rename = "plan")]
    pub settings: TableSettings,
    #[serde(rename = "sitters")]
    pub seats: Vec<SavedSeat>,
    pub owner: Option<Seat>,
    /// Games are numbered from 1, so this is also the number of the table's current game.
    #[serde(rename = "games")]
    pub games_started: u32,
    /// The number of the last game that came to a result.
    #[serde(rename = "finished")]
    pub last_finished_game: Option<u32>,
}

/// The folder in which a server keeps its tables and records.
pub struct Store {
    folder: PathBuf,
    /// This is locked while the server runs, to keep other servers out. A store without one keeps
    /// only records.
    lock_file: Option<File>,
}

fn cannot_use(path: &Path, error: &dyn Display) -> Text {
    let path = path.display();
    text!("can't use {path}: {error}", "无法使用 {path}：{error}")
}

impl Store {
    /// Opens the given folder, or else the first of `served`, `served-2`, ... in the data folder
    /// that no server is using.
    pub fn open(folder: Option<&Path>) -> Result<Store, Text> {
        let Some(folder) = folder else {
            return Store::open_first_unused();
        };
        Store::try_lock(folder)?.ok_or_else(|| {
            let folder = folder.display();
            text!(
                "another server is using {folder}",
                "另一个服务器正在使用 {folder}"
            )
        })
    }

    fn open_first_unused() -> Result<Store, Text> {
        let data = data_folder()?;
        let mut folder = data.join("served");
        let mut number = 1;
        loop {
            if let Some(store) = Store::try_lock(&folder)? {
                return Ok(store);
            }
            number += 1;
            folder = data.join(format!("served-{number}"));
        }
    }

    /// A store for the user's own games, whose records lie with their others and whose tables end
    /// with the process.
    pub fn for_own_games() -> Result<Store, Text> {
        let folder = records_folder()?;
        fs::create_dir_all(&folder).map_err(|error| cannot_use(&folder, &error))?;
        Ok(Store {
            folder,
            lock_file: None,
        })
    }

    /// Returns `None` if another server is using the folder.
    fn try_lock(folder: &Path) -> Result<Option<Store>, Text> {
        let tables_folder = folder.join(TABLES_FOLDER);
        // The names of its files are the tables' codes, which other users must not learn.
        create_private_folder(&tables_folder).map_err(|error| cannot_use(folder, &error))?;
        let lock_path = tables_folder.join("lock");
        match open_exclusively(&lock_path, File::options().write(true).create(true)) {
            Ok(Some(file)) => Ok(Some(Store {
                folder: folder.into(),
                lock_file: Some(file),
            })),
            Ok(None) => Ok(None),
            Err(error) => Err(cannot_use(folder, &error)),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn record_path(&self, table: &SavedTable, game_number: u32) -> PathBuf {
        let game = &table.settings.game;
        let name = format!(
            "{game}-{}-{}-{game_number}.jsonl",
            table.opened_at, table.code
        );
        self.folder.join(name)
    }

    fn tables_folder(&self) -> PathBuf {
        self.folder.join(TABLES_FOLDER)
    }

    fn table_path(&self, code: &str) -> PathBuf {
        self.tables_folder().join(code).with_extension("json")
    }

    /// Whether a table's file has this code, even one that couldn't be opened.
    pub fn has_table(&self, code: &str) -> bool {
        self.table_path(code).exists()
    }

    pub fn save_table(&self, table: &SavedTable) -> Result<(), Text> {
        if self.lock_file.is_none() {
            return Ok(());
        }
        let path = self.table_path(&table.code);
        let json = TABLE_FORMAT.added_to(table).to_string();
        replace_file(&path, json.as_bytes()).map_err(|error| cannot_use(&path, &error))
    }

    /// The table's records stay.
    pub fn delete_table(&self, code: &str) {
        let _ = fs::remove_file(self.table_path(code));
    }

    /// For each table's file, the table or why it can't be opened.
    pub fn saved_tables(&self) -> Vec<Result<SavedTable, Text>> {
        let Ok(entries) = fs::read_dir(self.tables_folder()) else {
            return Vec::new();
        };
        let mut tables = Vec::new();
        for entry in entries.flatten() {
            let path = entry.path();
            if path.is_file()
                && path
                    .extension()
                    .is_some_and(|extension| extension == "json")
            {
                tables.push(self.read_table(&path));
            }
        }
        tables
    }

    fn read_table(&self, path: &Path) -> Result<SavedTable, Text> {
        let bytes = fs::read(path).map_err(|error| cannot_use(path, &error))?;
        if !TABLE_FORMAT.begins(path, &bytes[..])? {
            return Err(not_a_table(path));
        }
        let table: SavedTable =
            serde_json::from_slice(&bytes).map_err(|error| cannot_use(path, &error))?;
        // The code and the game become parts of file names, so they must not hold a path.
        let has_safe_names =
            is_code(&table.code) && table.settings.game.chars().all(char::is_alphanumeric);
        if !has_safe_names || self.table_path(&table.code) != path || table.seats.len() > MAX_SEATS
        {
            return Err(not_a_table(path));
        }
        self.check_record_is_not_newer(&table)?;
        Ok(table)
    }

    /// A table whose game a newer sgs has recorded is not opened, so that it is still there for
    /// that version. Any other fault of the record is found when the game is resumed.
    fn check_record_is_not_newer(&self, table: &SavedTable) -> Result<(), Text> {
        let path = self.record_path(table, table.games_started);
        if path.is_file()
            && let Ok(file) = File::open(&path)
        {
            RECORD.begins(&path, file)?;
        }
        Ok(())
    }
}

fn not_a_table(path: &Path) -> Text {
    let path = path.display();
    text!("{path} is not the file of a table", "{path} 不是牌桌文件")
}

/// Creates a folder and its missing parents, which on Unix only their owner can look into.
fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

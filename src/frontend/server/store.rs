//! The server's folder: a record for each game, and in `tables/` a small file for each table that is open.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::secret::{Fingerprint, is_code};
use crate::base::{MAX_SEATS, Seat, Text};
use crate::play::record::{FormatHeader, RECORD, data_folder, open_alone, records_folder};
use crate::protocol::Options;

const TABLE: FormatHeader = FormatHeader {
    format: "sgs-table",
    version: 1,
};

/// What a table plays, and how fast. 0 turns a time off.
#[derive(Clone, Serialize, Deserialize)]
pub struct TableSettings {
    pub game: String,
    pub options: Options,
    pub time_limit_ms: u64,
    pub pace_ms: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sitter {
    Nobody,
    Bot,
    Person {
        name: String,
        token_hash: Fingerprint,
    },
}

/// All of a table that outlives the process, beside its records.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedTable {
    pub code: String,
    /// Seconds since 1970. It keeps the records apart from those of an earlier table with this code.
    pub opened: u64,
    pub plan: TableSettings,
    pub sitters: Vec<Sitter>,
    pub owner: Option<Seat>,
    /// How many games have been started. The last of them is the table's game.
    pub games: u32,
    /// The number of the last game that came to a result.
    pub finished: Option<u32>,
}

pub struct Store {
    folder: PathBuf,
    /// Locked while the server runs. Without it only records are kept.
    lock: Option<File>,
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
            return Store::claim(folder)?.ok_or(text!(
                "another server is using {shown}",
                "另一个服务器正在使用 {shown}"
            ));
        }
        let (data, mut name, mut number) = (data_folder()?, "served".to_string(), 1);
        loop {
            if let Some(store) = Store::claim(&data.join(name))? {
                return Ok(store);
            }
            number += 1;
            name = format!("served-{number}");
        }
    }

    /// For the user's own games, whose records lie with their others and whose tables end with the process.
    pub fn for_own_games() -> Result<Store, Text> {
        let folder = records_folder()?;
        fs::create_dir_all(&folder).map_err(|error| cannot_use(&folder, &error))?;
        Ok(Store { folder, lock: None })
    }

    fn claim(folder: &Path) -> Result<Option<Store>, Text> {
        let tables = folder.join("tables");
        let mut folders = fs::DirBuilder::new();
        // The names of its files are the tables' codes.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders
            .recursive(true)
            .create(&tables)
            .map_err(|error| cannot_use(folder, &error))?;
        let lock = open_alone(
            &tables.join("lock"),
            File::options().write(true).create(true),
        );
        let lock = lock.map_err(|error| cannot_use(folder, &error))?;
        Ok(lock.is_some().then(|| Store {
            folder: folder.into(),
            lock,
        }))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn record(&self, table: &SavedTable, game: u32) -> PathBuf {
        self.folder.join(format!(
            "{}-{}-{}-{game}.jsonl",
            table.plan.game, table.opened, table.code
        ))
    }

    fn file(&self, code: &str) -> PathBuf {
        self.folder.join("tables").join(code).with_extension("json")
    }

    /// Whether a file has this code, even one that couldn't be opened.
    pub fn has(&self, code: &str) -> bool {
        self.file(code).exists()
    }

    /// A kill leaves either the old file or the new one.
    pub fn save(&self, table: &SavedTable) -> Result<(), Text> {
        if self.lock.is_none() {
            return Ok(());
        }
        let path = self.file(&table.code);
        let draft = path.with_extension("new");
        let write = || -> io::Result<()> {
            fs::write(&draft, TABLE.on(table).to_string())?;
            fs::rename(&draft, &path)
        };
        write().map_err(|error| cannot_use(&path, &error))
    }

    /// Its records stay.
    pub fn forget(&self, code: &str) {
        fs::remove_file(self.file(code)).ok();
    }

    pub fn tables(&self) -> Vec<Result<SavedTable, Text>> {
        let files = fs::read_dir(self.folder.join("tables"))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let is_table = |path: &PathBuf| {
            path.is_file() && path.extension().is_some_and(|ending| ending == "json")
        };
        files
            .filter(is_table)
            .map(|path| self.read(&path))
            .collect()
    }

    /// A table whose game a newer sgs has recorded is refused too, so that it is still there for that one.
    fn read(&self, path: &Path) -> Result<SavedTable, Text> {
        let (bytes, shown) = (
            fs::read(path).map_err(|error| cannot_use(path, &error))?,
            path.display(),
        );
        let unsound = || text!("{shown} is not the file of a table", "{shown} 不是牌桌文件");
        if !TABLE.is_on(path, &bytes[..])? {
            return Err(unsound());
        }
        let table: SavedTable =
            serde_json::from_slice(&bytes).map_err(|error| cannot_use(path, &error))?;
        let names_no_path =
            is_code(&table.code) && table.plan.game.chars().all(char::is_alphanumeric);
        if !names_no_path || self.file(&table.code) != path || table.sitters.len() > MAX_SEATS {
            return Err(unsound());
        }
        let record = self.record(&table, table.games);
        if record.is_file()
            && let Ok(file) = File::open(&record)
        {
            RECORD.is_on(&record, file)?;
        }
        Ok(table)
    }
}

//! Where records are kept, and the open file of one.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::format::RECORD;
use crate::base::Text;

/// `SGS_DATA_DIR`, or else the user's own.
pub fn data_folder() -> Result<PathBuf, Text> {
    let chosen = std::env::var_os("SGS_DATA_DIR")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let unknown = || {
        text!(
            "there is no data folder; set SGS_DATA_DIR",
            "找不到数据文件夹，请设置 SGS_DATA_DIR"
        )
    };
    chosen
        .or_else(|| Some(dirs::data_dir()?.join("sgs")))
        .ok_or_else(unknown)
}

pub fn records_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("records"))
}

/// Seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |time| time.as_secs())
}

/// Open for writing and locked, so that two processes never play on in one record.
pub struct RecordFile {
    pub path: PathBuf,
    file: File,
}

impl RecordFile {
    /// Replaces a record, but no other file, nor the record of a newer sgs.
    pub fn create(path: &Path) -> Result<RecordFile, Text> {
        let mut record = RecordFile::open(path, OpenOptions::new().create(true))?;
        if record
            .file
            .metadata()
            .is_ok_and(|metadata| metadata.len() > 0)
        {
            if !RECORD.is_on(path, &record.file)? {
                let shown = path.display();
                return Err(text!(
                    "{shown} exists and is not a record",
                    "{shown} 已存在，且不是对局记录"
                ));
            }
            record.cut(0)?;
        }
        Ok(record)
    }

    /// Like [`RecordFile::create`], in a folder that is made if need be.
    pub fn in_folder(folder: &Path, name: &str) -> Result<RecordFile, Text> {
        std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        RecordFile::create(&folder.join(format!("{name}.jsonl")))
    }

    /// A new file in the data folder, named after the game and the time.
    pub fn in_data_folder(game: &str) -> Result<RecordFile, Text> {
        let (folder, time) = (records_folder()?, now());
        std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        let mut copy = 0;
        loop {
            copy += 1;
            let path = folder.join(format!("{game}-{time}-{copy}.jsonl"));
            match RecordFile::open(&path, OpenOptions::new().create_new(true)) {
                Err(_) if path.exists() => {}
                opened => return opened,
            }
        }
    }

    /// Opens a record to add to its first `length` bytes, which drops a torn last line.
    pub(super) fn reopen(path: &Path, length: u64) -> Result<RecordFile, Text> {
        let mut record = RecordFile::open(path, &mut OpenOptions::new())?;
        record.cut(length)?;
        Ok(record)
    }

    fn open(path: &Path, options: &mut OpenOptions) -> Result<RecordFile, Text> {
        // A record holds hidden cards.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
        let file = open_alone(path, options.read(true).write(true))
            .map_err(|error| cannot_write(path, &error))?;
        let shown = path.display();
        let file = file.ok_or_else(|| {
            text!(
                "{shown} is in use by a running game",
                "{shown} 正被另一局游戏使用"
            )
        })?;
        Ok(RecordFile {
            path: path.into(),
            file,
        })
    }

    fn cut(&mut self, length: u64) -> Result<(), Text> {
        let cut = self
            .file
            .set_len(length)
            .and_then(|()| self.file.seek(SeekFrom::Start(length)));
        cut.map(drop)
            .map_err(|error| cannot_write(&self.path, &error))
    }

    /// Unbuffered, so that a line outlives the process as soon as it is written.
    pub(super) fn write(&mut self, lines: &str) -> Result<(), Text> {
        self.file
            .write_all(lines.as_bytes())
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

/// `None` if another writer has the file. Others may still read it.
#[cfg(not(windows))]
pub fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// Here a lock would keep out readers too, such as the replay of a game that still has its record open.
#[cfg(windows)]
pub fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(
        options,
        FILE_SHARE_READ | FILE_SHARE_DELETE,
    )
    .open(path)
    {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

pub(super) fn cannot_read(path: &Path, error: &io::Error) -> Text {
    let shown = path.display();
    text!("can't read {shown}: {error}", "无法读取 {shown}：{error}")
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Text {
    let shown = path.display();
    text!("can't write {shown}: {error}", "无法写入 {shown}：{error}")
}

/// The record in the data folder that was written to last, of one game or of any.
pub fn latest_record(game: Option<&str>) -> Result<PathBuf, Text> {
    let folder = records_folder()?;
    let files = std::fs::read_dir(&folder).into_iter().flatten().flatten();
    let files = files
        .filter(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with(game.unwrap_or_default())
        })
        .map(|entry| entry.path());
    let records = files.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "jsonl")
    });
    let latest = records.max_by_key(|path| {
        (
            path.metadata()
                .and_then(|metadata| metadata.modified())
                .ok(),
            path.clone(),
        )
    });
    latest.ok_or_else(|| {
        text!(
            "there is no record in {}",
            "{} 中没有对局记录",
            folder.display()
        )
    })
}

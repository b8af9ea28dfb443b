//! The open file of a record.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::folders::{now, records_folder};
use super::format::{RECORD, is_finished, record_version};
use crate::base::Text;

/// Open for writing and locked, so that two processes never play on in one record.
pub struct RecordFile {
    pub path: PathBuf,
    file: File,
}

impl RecordFile {
    /// Replaces a record, but no other file, nor the record of a newer sgs. An unfinished game is
    /// first copied to a file beside it.
    pub fn create(path: &Path) -> Result<RecordFile, Text> {
        RecordFile::create_reporting(path, |_| {})
    }

    /// Like [`RecordFile::create`]. `on_set_aside` is given the path of any copy.
    pub fn create_reporting(
        path: &Path,
        on_set_aside: impl FnOnce(&Path),
    ) -> Result<RecordFile, Text> {
        let mut record = RecordFile::open(path, OpenOptions::new().create(true))?;
        let Some(old) = record.read_old_record()? else {
            return Ok(record);
        };
        if !is_finished(&old) {
            on_set_aside(&set_aside(path, &old)?);
        }
        record.truncate(0)?;
        Ok(record)
    }

    /// For a game that can be dealt again, whose old record is therefore not kept. The folder is
    /// made if need be.
    pub fn in_folder(folder: &Path, name: &str) -> Result<RecordFile, Text> {
        std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        let path = folder.join(format!("{name}.jsonl"));
        let mut record = RecordFile::open(&path, OpenOptions::new().create(true))?;
        if record.read_old_record()?.is_some() {
            record.truncate(0)?;
        }
        Ok(record)
    }

    /// A new file in the data folder, named after the game and the time.
    pub fn in_data_folder(game: &str) -> Result<RecordFile, Text> {
        let folder = records_folder()?;
        std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, &error))?;
        let time = now();
        RecordFile::numbered(|number| folder.join(format!("{game}-{time}-{number}.jsonl")))
    }

    /// A new file, with the lowest number that is free.
    fn numbered(path_for: impl Fn(u32) -> PathBuf) -> Result<RecordFile, Text> {
        let mut number = 1;
        loop {
            let path = path_for(number);
            match RecordFile::open(&path, OpenOptions::new().create_new(true)) {
                Err(_) if path.exists() => number += 1,
                opened => return opened,
            }
        }
    }

    /// What the file holds, or `None` if it is empty. Anything but a record that this sgs can read
    /// is an error.
    fn read_old_record(&mut self) -> Result<Option<Vec<u8>>, Text> {
        let length = self.file.metadata().map_or(0, |metadata| metadata.len());
        if length == 0 {
            return Ok(None);
        }
        // The header is checked first, so that some other large file isn't read whole.
        if !RECORD.begins(&self.path, &self.file)? {
            let shown = self.path.display();
            return Err(text!(
                "{shown} exists and is not a record",
                "{shown} 已存在，且不是对局记录"
            ));
        }
        let contents = self
            .read_all()
            .map_err(|error| cannot_read(&self.path, &error))?;
        record_version(&self.path, &contents)?;
        Ok(Some(contents))
    }

    /// Opens a record to add to its first `length` bytes, which drops a torn last line.
    pub(super) fn reopen(path: &Path, length: u64) -> Result<RecordFile, Text> {
        let mut record = RecordFile::open(path, &mut OpenOptions::new())?;
        record.truncate(length)?;
        Ok(record)
    }

    fn open(path: &Path, options: &mut OpenOptions) -> Result<RecordFile, Text> {
        // A record holds hidden cards, so only its owner may read it.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
        let file = open_exclusively(path, options.read(true).write(true))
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

    fn read_all(&mut self) -> io::Result<Vec<u8>> {
        let mut contents = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut contents)?;
        Ok(contents)
    }

    /// The next line is written at the new end.
    fn truncate(&mut self, length: u64) -> Result<(), Text> {
        let failed = |error| cannot_write(&self.path, &error);
        self.file.set_len(length).map_err(failed)?;
        self.file.seek(SeekFrom::Start(length)).map_err(failed)?;
        Ok(())
    }

    /// Unbuffered, so that a line outlives the process as soon as it is written.
    pub(super) fn write(&mut self, lines: &str) -> Result<(), Text> {
        self.file
            .write_all(lines.as_bytes())
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

/// Copies a record's contents to a new file beside it, and returns that file's path.
fn set_aside(path: &Path, contents: &[u8]) -> Result<PathBuf, Text> {
    let mut copy =
        RecordFile::numbered(|number| path.with_extension(format!("unfinished-{number}.jsonl")))?;
    if let Err(error) = copy.file.write_all(contents) {
        let _ = std::fs::remove_file(&copy.path);
        return Err(cannot_write(&copy.path, &error));
    }
    Ok(copy.path)
}

/// Refuses a path for a log or a report if it holds a record, which would be lost.
pub fn refuse_if_record(path: &Path) -> Result<(), Text> {
    // Only a regular file is opened, since opening a named pipe would wait for its writer.
    if path.is_file()
        && let Ok(file) = File::open(path)
        && RECORD.begins(path, file)?
    {
        let shown = path.display();
        return Err(text!(
            "{shown} is the record of a game, which would be lost: name another file",
            "{shown} 是对局记录，写入会使其丢失：请换一个文件名"
        ));
    }
    Ok(())
}

/// `None` if another writer has the file. Others may still read it.
#[cfg(not(windows))]
pub fn open_exclusively(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Ok(None),
        // A file system without locks must not stop a game.
        Ok(()) | Err(std::fs::TryLockError::Error(_)) => Ok(Some(file)),
    }
}

/// Here a lock would keep out readers too, such as the replay of a game that still has its record
/// open.
#[cfg(windows)]
pub fn open_exclusively(path: &Path, options: &mut OpenOptions) -> io::Result<Option<File>> {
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

//! The tokens of the user's seats, kept in the data folder so that `sgs join` can return to them.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::address::Address;
use crate::base::Text;
use crate::play::record::{FormatHeader, cannot_write, data_folder};

const TICKET_FORMAT: FormatHeader = FormatHeader {
    format: "sgs-ticket",
    version: 1,
};
/// Thirty days. No server keeps a table for this long.
const LIFETIME: Duration = Duration::from_hours(30 * 24);
/// Whoever can read a token can take its seat, so only the file's owner may.
#[cfg(unix)]
const OWNER_ONLY: u32 = 0o600;

/// What a client needs to return to its seat at a served table.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub host: String,
    pub port: Option<u16>,
    pub code: String,
    /// The player's name, as the user gave it.
    pub name: Option<String>,
    pub token: String,
}

/// A ticket's file. It is locked, so that two players on one machine never take each other's seat.
pub struct LockedTicket {
    path: PathBuf,
    /// The lock lasts as long as the file is open.
    _file: File,
}

/// A file in the folder of tickets. Sorting puts the newest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TicketFile {
    age: Duration,
    path: PathBuf,
}

impl Ticket {
    pub fn new(address: &Address, code: String, name: Option<String>, token: String) -> Ticket {
        Ticket {
            host: address.server.host().into(),
            port: address.server.port_u16(),
            code,
            name,
            token,
        }
    }

    /// Finds the newest ticket for this server, table and name that no running client holds.
    ///
    /// It also deletes the tickets that are too old, and calls `warn` for each that a newer sgs
    /// wrote.
    pub fn find(
        address: &Address,
        name: Option<&str>,
        warn: impl Fn(Text),
    ) -> Option<(Ticket, LockedTicket)> {
        let mut candidates = Vec::new();
        for TicketFile { age, path } in ticket_files()? {
            match Ticket::read(&path) {
                Ok(Some(_)) if age >= LIFETIME => {
                    let _ = fs::remove_file(path);
                }
                Ok(Some(ticket)) if ticket.is_for(address, name) => candidates.push((ticket, path)),
                Ok(_) => {}
                Err(warning) => warn(warning),
            }
        }
        for (ticket, path) in candidates {
            if let Some(lock) = LockedTicket::acquire(path) {
                return Some((ticket, lock));
            }
        }
        None
    }

    /// Returns `None` for a file that holds no ticket, and an error for one from a newer sgs.
    fn read(path: &Path) -> Result<Option<Ticket>, Text> {
        let bytes = fs::read(path).unwrap_or_default();
        if !TICKET_FORMAT.begins(path, &bytes[..])? {
            return Ok(None);
        }
        Ok(serde_json::from_slice(&bytes).ok())
    }

    fn is_for(&self, address: &Address, name: Option<&str>) -> bool {
        let is_same_table = match &address.code {
            // The port may differ, since a server that restarts may get another.
            Some(code) => *code == self.code,
            None => self.port == address.server.port_u16(),
        };
        let is_same_name = name.is_none() || self.name.as_deref() == name;
        is_same_table && is_same_name && self.host == address.server.host()
    }

    /// Saves the ticket in a new file, and locks that.
    pub fn save(&self) -> Result<LockedTicket, Text> {
        let folder = ticket_folder()?;
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = folder.join(format!("{}-{}.json", time.as_millis(), std::process::id()));
        match self.write_locked(&folder, &path) {
            Ok(file) => Ok(LockedTicket { path, _file: file }),
            Err(error) => Err(cannot_write(&path, &error)),
        }
    }

    fn write_locked(&self, folder: &Path, path: &Path) -> io::Result<File> {
        fs::create_dir_all(folder)?;
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, OWNER_ONLY);
        let mut file = options.open(path)?;
        // A ticket is still useful on a file system that has no locks.
        let _ = file.try_lock();
        file.write_all(TICKET_FORMAT.added_to(self).to_string().as_bytes())?;
        Ok(file)
    }
}

impl LockedTicket {
    /// Returns `None` if another client holds the ticket, or if it can't be opened.
    fn acquire(path: PathBuf) -> Option<LockedTicket> {
        let file = File::open(&path).ok()?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            Ok(()) | Err(TryLockError::Error(_)) => Some(LockedTicket { path, _file: file }),
        }
    }

    /// Deletes the file.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn ticket_folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("tickets"))
}

/// Lists the newest first. Returns `None` if the folder can't be read.
fn ticket_files() -> Option<Vec<TicketFile>> {
    let folder = ticket_folder().ok()?;
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let path = entry.path();
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        if let Ok(modified) = modified
            && path.is_file()
        {
            let age = modified.elapsed().unwrap_or_default();
            files.push(TicketFile { age, path });
        }
    }
    files.sort();
    Some(files)
}

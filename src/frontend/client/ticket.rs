//! The tokens of the user's seats, kept in the data folder so that `sgs join` can return to them.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Address;
use crate::base::Text;
use crate::play::record::{FormatHeader, cannot_write, data_folder};

const TICKET: FormatHeader = FormatHeader {
    format: "sgs-ticket",
    version: 1,
};
/// No server keeps a table for this long.
const LIFETIME: Duration = Duration::from_secs(30 * 86_400);

#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub host: String,
    pub port: Option<u16>,
    pub code: String,
    /// As the user gave it.
    pub name: Option<String>,
    pub token: String,
}

/// A ticket's file. It is locked, so that two players on one machine never take each other's seat.
pub struct LockedTicket {
    path: PathBuf,
    _file: File,
}

fn folder() -> Result<PathBuf, Text> {
    Ok(data_folder()?.join("tickets"))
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

    /// The newest for this server, table and name that no running client holds. It clears away those that are too
    /// old, and tells `warn` of those that are from a newer sgs.
    pub fn find(
        address: &Address,
        name: Option<&str>,
        warn: impl Fn(Text),
    ) -> Option<(Ticket, LockedTicket)> {
        let aged = |entry: fs::DirEntry| {
            Some((
                entry
                    .metadata()
                    .ok()?
                    .modified()
                    .ok()?
                    .elapsed()
                    .unwrap_or_default(),
                entry.path(),
            ))
        };
        let mut files: Vec<_> = fs::read_dir(folder().ok()?)
            .ok()?
            .flatten()
            .filter_map(aged)
            .collect();
        files.sort();
        let mut tickets = Vec::new();
        for (age, path) in files.into_iter().filter(|(_, path)| path.is_file()) {
            match Ticket::read(&path) {
                Ok(Some(_)) if age >= LIFETIME => drop(fs::remove_file(path)),
                Ok(ticket) => tickets.extend(
                    ticket
                        .filter(|it| it.is_for(address, name))
                        .map(|it| (it, path)),
                ),
                Err(newer) => warn(newer),
            }
        }
        tickets.into_iter().find_map(|(ticket, path)| {
            let file = File::open(&path).ok()?;
            (!matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
                .then(|| (ticket, LockedTicket { path, _file: file }))
        })
    }

    fn read(path: &Path) -> Result<Option<Ticket>, Text> {
        let bytes = fs::read(path).unwrap_or_default();
        Ok(TICKET
            .is_on(path, &bytes[..])?
            .then(|| serde_json::from_slice(&bytes).ok())
            .flatten())
    }

    /// With a code the port may differ, since a server that restarts may get another.
    fn is_for(&self, address: &Address, name: Option<&str>) -> bool {
        let is_table = address
            .code
            .as_ref()
            .map_or(self.port == address.server.port_u16(), |code| {
                *code == self.code
            });
        is_table
            && self.host == address.server.host()
            && name.is_none_or(|name| self.name.as_deref() == Some(name))
    }

    pub fn keep(&self) -> Result<LockedTicket, Text> {
        let (folder, time) = (
            folder()?,
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        );
        let path = folder.join(format!("{}-{}.json", time.as_millis(), std::process::id()));
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut write = || -> io::Result<File> {
            fs::create_dir_all(&folder)?;
            let mut file = options.write(true).create_new(true).open(&path)?;
            file.try_lock().ok();
            file.write_all(TICKET.on(self).to_string().as_bytes())
                .map(|()| file)
        };
        let file = write().map_err(|error| cannot_write(&path, &error))?;
        Ok(LockedTicket { path, _file: file })
    }
}

impl LockedTicket {
    pub fn discard(self) {
        fs::remove_file(&self.path).ok();
    }
}

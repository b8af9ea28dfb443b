//! The two ways to begin a session.

use super::LoadedGame;
use crate::base::Text;
use crate::play::record::{Header, Record, RecordFile, TableSetup, Writer};

pub enum Start {
    New(TableSetup, Option<RecordFile>),
    /// Goes on in the same file.
    Resume(Box<Record>),
}

/// A [`Start`] whose file is open and locked. Unlike a session, it can be sent to another thread.
pub enum Opening {
    New(TableSetup, Option<Writer>),
    Resume(Box<Record>, Writer),
}

impl Start {
    pub fn open(self, content: &dyn LoadedGame) -> Result<Opening, Text> {
        match self {
            Start::New(setup, file) => {
                let header =
                    Header::new(setup, content.hash().into(), content.mods(), content.sets());
                let writer = file.map(|file| Writer::start(file, &header));
                Ok(Opening::New(header.setup, writer))
            }
            Start::Resume(record) => {
                let writer = Writer::resume(&record)?;
                Ok(Opening::Resume(record, writer))
            }
        }
    }
}

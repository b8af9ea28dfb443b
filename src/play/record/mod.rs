//! Records of games, the same for every game. `docs/records.md` describes the format.
//!
//! Frames keep a game viewable whatever becomes of its mods. Checkpoints and answers let it be resumed and re-run.

mod file;
mod format;
mod patch;
mod reader;
mod replay;
mod results;
mod stamp;
mod tape;
mod writer;

pub use file::{
    RecordFile, cannot_write, data_folder, latest_record, now, open_alone, records_folder,
};
pub use format::{AnswerLine, CheckpointCause, Header, RECORD, RecordLine, Seed, TableSetup};
pub use reader::Record;
pub use replay::Replay;
pub use results::{OwnResult, SeatResult, count_result, own_results};
pub use stamp::FormatHeader;
pub use tape::{Checkpoint, RecordState};
pub use writer::Writer;

//! Records of games, the same for every game. `docs/records.md` describes the format.
//!
//! Frames keep a game viewable whatever becomes of its mods. Checkpoints and answers let it be
//! resumed and played again.

mod file;
mod folders;
mod format;
mod format_header;
mod patch;
mod reader;
mod replay;
mod results;
mod state;
mod writer;

pub use file::{RecordFile, cannot_write, open_exclusively, refuse_if_record};
pub use folders::{data_folder, latest_record, now, records_folder};
pub use format::{AnswerLine, CheckpointCause, Header, RECORD, RecordLine, Seed, TableSetup};
pub use format_header::FormatHeader;
pub use patch::without_nulls;
pub use reader::Record;
pub use replay::Replay;
pub use results::{OwnResult, SeatResult, count_result, own_results};
pub use state::{Checkpoint, NewCheckpoint, RecordState};
pub use writer::Writer;

//! Reads the replays of finished games for clients.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::Mutex;

use super::send_queue::encode;
use crate::base::Text;
use crate::play::record::{Record, Replay};
use crate::protocol::{ServerMessage, Viewpoint};

/// The frames of a replay that a client asks for.
pub struct FrameRange {
    pub viewpoint: Viewpoint,
    pub from: usize,
    pub count: Option<usize>,
}

/// A replay is large, so the server holds only the last one that was asked for, and reads one at
/// a time.
#[derive(Default)]
pub struct ReplayCache {
    last: Arc<Mutex<Option<CachedReplay>>>,
}

struct CachedReplay {
    record_path: PathBuf,
    replay: Replay,
}

impl ReplayCache {
    /// The encoded `frames` message. The work is done on a thread that may block.
    pub async fn frames(&self, record_path: PathBuf, range: FrameRange) -> Result<Utf8Bytes, Text> {
        let mut last = self.last.clone().lock_owned().await;
        let task = tokio::task::spawn_blocking(move || read_frames(&mut last, record_path, range));
        match task.await {
            Ok(result) => result,
            Err(panic) => Err(Text::same(panic.to_string())),
        }
    }
}

fn read_frames(
    last: &mut Option<CachedReplay>,
    record_path: PathBuf,
    range: FrameRange,
) -> Result<Utf8Bytes, Text> {
    // Another game's replay is dropped first, so that there are never two in memory.
    if last
        .as_ref()
        .is_some_and(|cached| cached.record_path != record_path)
    {
        *last = None;
    }
    let replay = match last.take() {
        Some(cached) => cached.replay,
        None => Replay::new(&Record::read(&record_path)?)?,
    };
    let frames = replay.frames(range.viewpoint, range.from, range.count);
    *last = Some(CachedReplay {
        record_path,
        replay,
    });
    Ok(encode(&ServerMessage::Frames(Box::new(frames))))
}

//! Standard input, read on a thread so that the game can do other things while it waits.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::base::stdout;

/// How long a front end waits for the table or the keyboard before it looks at the other.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// Once nobody reads the questions, only answers that were piped in can come, and they come at once.
const UNPROMPTED_WAIT: Duration = Duration::from_secs(1);
/// More than any game needs. It ends `yes | sgs play | head`, whose input never does.
const MAX_UNPROMPTED_LINES: usize = 10_000;
/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: u64 = 4096;
/// Some Windows programs put this before what they pipe.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Starts reading lines. The channel closes at the end of input.
pub fn spawn_line_reader() -> Receiver<String> {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        let mut unprompted_lines = 0;
        while let Ok(Some(line)) = read_line(&mut input) {
            if stdout::is_closed() {
                unprompted_lines += 1;
            }
            if unprompted_lines > MAX_UNPROMPTED_LINES || sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Waits briefly for a line. Once nobody reads the output, a pause counts as the end of input.
pub fn next_line(input: &Receiver<String>) -> Result<String, RecvTimeoutError> {
    if !stdout::is_closed() {
        return input.recv_timeout(POLL_INTERVAL);
    }
    let line = input.recv_timeout(UNPROMPTED_WAIT);
    line.map_err(|_| RecvTimeoutError::Disconnected)
}

/// How long to wait for the table. A front end that wants a line spends its wait on the keyboard.
pub fn table_timeout(wants_line: bool) -> Duration {
    if wants_line {
        Duration::ZERO
    } else {
        POLL_INTERVAL
    }
}

/// Returns `None` at the end of input.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    let is_too_long = length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_too_long {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok(Some(line.trim_start_matches(BYTE_ORDER_MARK).trim().into()))
}

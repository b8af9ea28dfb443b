//! Standard output, whose reader may leave at any time, as in `sgs test | head`.
//!
//! Printing never fails, so a command goes on to write its files and to find its exit status. One
//! that has nothing else to deliver asks [`is_closed`], and stops.

use std::io::{self, Write};
use std::sync::OnceLock;

/// Why the first write that failed did so. Nothing is printed after it.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

pub fn print(text: &str) {
    // A failure is kept, for `is_closed` and `error` to tell.
    let _ = Stdout.write_all(text.as_bytes());
}

pub fn print_line(line: &str) {
    print(&format!("{line}\n"));
}

/// Whether a write has failed, so that nobody will see what is printed.
pub fn is_closed() -> bool {
    FAILURE.get().is_some()
}

/// Why output was lost that somebody wanted, as on a full disk. A reader that left wanted no more.
pub fn error() -> Option<&'static io::Error> {
    FAILURE.get().filter(|error| !is_closed_pipe(error))
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// [`print`] for code that needs a writer.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !is_closed()
            && let Err(error) = write_and_flush(bytes)
        {
            FAILURE.get_or_init(|| error);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_and_flush(bytes: &[u8]) -> io::Result<()> {
    let mut stream = io::stdout().lock();
    stream.write_all(bytes)?;
    stream.flush()
}

//! The ways in which a subcommand can fail.

use std::io;

use crate::base::Text;
use crate::base::source::Diagnostic;

pub enum CommandError {
    /// Invalid content, a failed test or a script error, which has already been printed.
    Reported,
    /// The command was well formed, but what it names can't be used.
    Invalid(Diagnostic),
    /// The command line is wrong.
    Usage(Diagnostic),
    /// An error from the system or a library, which has no translation.
    Other(anyhow::Error),
}

impl CommandError {
    pub fn invalid(message: Text) -> CommandError {
        CommandError::Invalid(Diagnostic::error(message))
    }

    pub fn usage(message: Text) -> CommandError {
        CommandError::Usage(Diagnostic::error(message))
    }

    /// Whether the reader of our output has gone, as in `sgs list generals | head`.
    pub fn is_closed_pipe(&self) -> bool {
        let CommandError::Other(error) = self else {
            return false;
        };
        error
            .chain()
            .any(|cause| io_error_kind(cause) == Some(io::ErrorKind::BrokenPipe))
    }
}

impl<E: Into<anyhow::Error>> From<E> for CommandError {
    fn from(error: E) -> CommandError {
        CommandError::Other(error.into())
    }
}

fn io_error_kind(error: &(dyn std::error::Error + 'static)) -> Option<io::ErrorKind> {
    match error.downcast_ref::<io::Error>() {
        Some(error) => Some(error.kind()),
        None => error.downcast_ref::<serde_json::Error>()?.io_error_kind(),
    }
}

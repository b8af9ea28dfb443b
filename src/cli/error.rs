//! The ways in which a subcommand can fail.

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
}

impl<E: Into<anyhow::Error>> From<E> for CommandError {
    fn from(error: E) -> CommandError {
        CommandError::Other(error.into())
    }
}

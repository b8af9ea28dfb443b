//! What every subcommand shares: the mods, the language, and how problems reach the user.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, printable};
use crate::engine::content::{Sources, is_mod};
use crate::engine::lua::Program;
use crate::frontend::terminal::TerminalOptions;
use crate::play::watcher::Watcher;

pub struct Context {
    pub sources: Sources,
    pub lang: Lang,
}

pub enum CommandError {
    /// Invalid content, a failed test or a script error, already told to the user.
    Reported,
    Invalid(Diagnostic),
    Usage(Diagnostic),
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

impl Context {
    pub fn new(mut mods: Vec<PathBuf>, sets: Vec<String>, lang: Option<Lang>) -> Context {
        if is_mod(Path::new(".")) {
            mods.insert(0, ".".into());
        }
        let lang = lang.unwrap_or_else(lang_of_locale);
        Context {
            sources: Sources { mods, sets },
            lang,
        }
    }

    pub fn load(&self) -> Result<Program, CommandError> {
        self.load_from(&self.sources)
    }

    /// Prints every problem, and fails if any is an error.
    pub fn load_from(&self, sources: &Sources) -> Result<Program, CommandError> {
        let (program, diagnostics) = Program::load(sources);
        diagnostics
            .iter()
            .for_each(|diagnostic| self.report(diagnostic));
        if diagnostics.iter().any(Diagnostic::is_error) {
            Err(CommandError::Reported)
        } else {
            Ok(program)
        }
    }

    pub fn report(&self, diagnostic: &Diagnostic) {
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(
            io::stderr(),
            "{}",
            diagnostic.render(self.lang, uses_color(&io::stderr()))
        );
    }

    /// For a game under `--watch`. Call it before loading, so that a save meanwhile isn't missed.
    pub fn watcher(
        &self,
        is_wanted: bool,
        sources: &Sources,
    ) -> Result<Option<Watcher>, CommandError> {
        if is_wanted && sources.mods.is_empty() {
            let idle = text!(
                "no mod is loaded, so --watch has no file to watch",
                "没有加载任何扩展，--watch 没有可监视的文件"
            );
            let help = text!(
                "add `--mod DIR`, or run in a mod's folder",
                "请加上 `--mod DIR`，或在扩展的文件夹中运行"
            );
            self.report(&Diagnostic::warning(idle).help(help));
        }
        Ok(is_wanted.then(|| Watcher::new(&sources.mods)).transpose()?)
    }

    pub fn terminal_options(&self) -> TerminalOptions {
        let color = [uses_color(&io::stdout()), uses_color(&io::stderr())];
        TerminalOptions {
            lang: self.lang,
            color,
            ..TerminalOptions::default()
        }
    }

    /// Runs `job` now and after every save, whatever problems it reports.
    pub fn repeat_on_save(
        &self,
        mut watcher: Watcher,
        job: impl Fn() -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        loop {
            match job() {
                Ok(()) | Err(CommandError::Reported) => {}
                Err(failure) => return Err(failure),
            }
            watcher.wait();
            writeln!(
                io::stderr(),
                "\n{}",
                self.lang
                    .pick("Files changed: running again", "文件已修改，重新运行")
            )?;
        }
    }

    /// A line on standard error.
    pub fn tell(&self, line: &Text) {
        let _ = writeln!(io::stderr(), "{}", printable(line.get(self.lang)));
    }

    pub fn exit_code(&self, failure: CommandError) -> ExitCode {
        match failure {
            CommandError::Reported => {}
            CommandError::Invalid(diagnostic) => self.report(&diagnostic),
            CommandError::Usage(diagnostic) => {
                self.report(&diagnostic);
                return ExitCode::from(2);
            }
            CommandError::Other(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
            CommandError::Other(error) => {
                self.report(&Diagnostic::error(Text::same(format!("{error:#}"))))
            }
        }
        ExitCode::FAILURE
    }
}

fn lang_of_locale() -> Lang {
    // Windows and macOS have a setting of their own, which would hide the variable.
    let chosen = std::env::var("LC_ALL")
        .ok()
        .filter(|name| !name.is_empty() && !cfg!(target_os = "linux"));
    let locale = chosen.or_else(sys_locale::get_locale).unwrap_or_default();
    if locale.to_lowercase().starts_with("zh") {
        Lang::Zh
    } else {
        Lang::En
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind())
            == Some(io::ErrorKind::BrokenPipe)
    })
}

pub fn uses_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

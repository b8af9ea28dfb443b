//! What every subcommand shares: the mods, the language, and how problems reach the user.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::error::CommandError;
use super::nearby_mods::{
    find_mods_below, mod_without_manifest, surrounding_mod, unloaded_mod_warning,
};
use crate::base::source::Diagnostic;
use crate::base::{Lang, Text, printable, stdout};
use crate::engine::content::{Demand, Sources, is_mod};
use crate::engine::lua::Program;
use crate::frontend::terminal::TerminalOptions;
use crate::play::watcher::Watcher;
use crate::tools::check::cards_left_out_warning;

/// The exit status for a wrong command line, which is the one that clap uses too.
const USAGE_STATUS: u8 = 2;

pub struct Context {
    /// The named sources, or if they have no mod, those with the mod that the user is in.
    pub sources: Sources,
    /// What the flags name, and the current folder if it is a mod itself.
    pub named_sources: Sources,
    /// The mod that the user is in, unless it is among the named sources. It may be unfit to load.
    surrounding_mod: Option<PathBuf>,
    pub lang: Lang,
}

impl Context {
    /// The current folder is loaded before `mods` if it is a mod itself.
    pub fn new(mut mods: Vec<PathBuf>, sets: Vec<String>, lang: Option<Lang>) -> Context {
        if is_mod(Path::new(".")) {
            mods.insert(0, ".".into());
        }
        let surrounding_mod = surrounding_mod(&mods);
        let named_sources = Sources { mods, sets };
        let mut sources = named_sources.clone();
        if let Some(folder) = &surrounding_mod
            && sources.mods.is_empty()
            && is_mod(folder)
        {
            sources.mods.push(folder.clone());
        }
        Context {
            sources,
            named_sources,
            surrounding_mod,
            lang: lang.unwrap_or_else(lang_of_locale),
        }
    }

    /// The mods that `check` and `test` examine when they are given no path. A folder that was only
    /// meant as a mod is among them, so that loading it says what is wrong.
    pub fn mods_to_examine(&self) -> Vec<PathBuf> {
        let mut mods = Vec::from_iter(self.surrounding_mod.clone());
        mods.extend_from_slice(&self.named_sources.mods);
        if !mods.is_empty() {
            return mods;
        }
        if let Some((mods, note)) = find_mods_below() {
            self.print_note(&note);
            return mods;
        }
        Vec::from_iter(mod_without_manifest())
    }

    pub fn warn_of_unloaded_mod(&self) {
        let surrounding = self.surrounding_mod.as_deref();
        if let Some(warning) = unloaded_mod_warning(surrounding, &self.sources.mods) {
            self.report(&warning);
        }
    }

    pub fn warn_of_cards_left_out(&self, program: &Program, deck: &str) {
        if let Some(warning) = cards_left_out_warning(&program.book, deck) {
            self.report(&warning);
        }
    }

    /// Loads the content that the command line names.
    pub fn load(&self) -> Result<Program, CommandError> {
        self.warn_of_unloaded_mod();
        self.load_from(&self.sources)
    }

    /// Like [`Context::load`], with only the later packs that are needed. See [`Program::load_for`].
    pub fn load_for(
        &self,
        demand: &Demand,
        suffices: impl FnOnce(&Program) -> bool,
    ) -> Result<Program, CommandError> {
        self.warn_of_unloaded_mod();
        self.accept(Program::load_for(&self.sources, demand, suffices))
    }

    pub fn load_from(&self, sources: &Sources) -> Result<Program, CommandError> {
        self.accept(Program::load(sources))
    }

    /// Prints every problem with the content, and fails if any is an error.
    pub fn accept(&self, loaded: (Program, Vec<Diagnostic>)) -> Result<Program, CommandError> {
        let (program, diagnostics) = loaded;
        self.report_all(&diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(CommandError::Reported);
        }
        Ok(program)
    }

    /// Prints an error or a warning on standard error.
    pub fn report(&self, diagnostic: &Diagnostic) {
        let rendered = diagnostic.render(self.lang, uses_color(&io::stderr()));
        // If standard error is closed, there is nowhere to report that either.
        let _ = writeln!(io::stderr(), "{rendered}");
    }

    pub fn report_all(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            self.report(diagnostic);
        }
    }

    pub fn warn(&self, message: Text) {
        self.report(&Diagnostic::warning(message));
    }

    /// Prints a line on standard error, so that standard output holds nothing but results.
    pub fn print_note(&self, note: &Text) {
        let _ = writeln!(io::stderr(), "{}", printable(note.get(self.lang)));
    }

    /// Reports output that was lost, and then fails.
    pub fn check_stdout(&self) -> Result<(), CommandError> {
        let Some(error) = stdout::error() else {
            return Ok(());
        };
        self.report(&Diagnostic::error(text!(
            "cannot write the output: {error}",
            "无法写入输出：{error}"
        )));
        Err(CommandError::Reported)
    }

    /// Prints why a command failed, unless that has been done, and returns the status to exit with.
    pub fn report_failure(&self, error: CommandError) -> ExitCode {
        match error {
            CommandError::Reported => ExitCode::FAILURE,
            CommandError::Invalid(diagnostic) => {
                self.report(&diagnostic);
                ExitCode::FAILURE
            }
            CommandError::Usage(diagnostic) => {
                self.report(&diagnostic);
                ExitCode::from(USAGE_STATUS)
            }
            CommandError::Other(error) => {
                self.report(&Diagnostic::error(Text::same(format!("{error:#}"))));
                ExitCode::FAILURE
            }
        }
    }

    /// Starts to watch the mods if `--watch` was given. Call it before loading them, so that a file
    /// saved during the load isn't missed.
    pub fn watcher_if(
        &self,
        has_watch_flag: bool,
        sources: &Sources,
    ) -> Result<Option<Watcher>, CommandError> {
        if !has_watch_flag {
            return Ok(None);
        }
        if sources.mods.is_empty() {
            let message = text!(
                "no mod is loaded, so --watch has no file to watch",
                "没有加载任何扩展，--watch 没有可监视的文件"
            );
            let help = text!(
                "add `--mod DIR`, or run in a mod's folder",
                "请加上 `--mod DIR`，或在扩展的文件夹中运行"
            );
            self.report(&Diagnostic::warning(message).help(help));
        }
        Ok(Some(Watcher::new(&sources.mods)?))
    }

    /// Runs `job` now and after every save, whatever problems it reports, for as long as its
    /// output is read.
    pub fn repeat_on_save(
        &self,
        mut watcher: Watcher,
        job: impl Fn() -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let separator = text!("\nFiles changed: running again", "\n文件已修改，重新运行");
        loop {
            match job() {
                result if stdout::is_closed() => return result,
                Ok(()) | Err(CommandError::Reported) => {}
                Err(error) => return Err(error),
            }
            watcher.wait();
            self.print_note(&separator);
        }
    }

    pub fn terminal_options(&self) -> TerminalOptions {
        let color = [uses_color(&io::stdout()), uses_color(&io::stderr())];
        TerminalOptions {
            lang: self.lang,
            color,
            ..TerminalOptions::default()
        }
    }
}

fn lang_of_locale() -> Lang {
    if locale_name().to_lowercase().starts_with("zh") {
        Lang::Zh
    } else {
        Lang::En
    }
}

fn locale_name() -> String {
    // On Windows and macOS `sys_locale` reads the system's own setting and ignores this variable.
    if !cfg!(target_os = "linux")
        && let Ok(name) = std::env::var("LC_ALL")
        && !name.is_empty()
    {
        return name;
    }
    sys_locale::get_locale().unwrap_or_default()
}

pub fn uses_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

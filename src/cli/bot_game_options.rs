//! What `sgs sim` and `sgs balance` share: the flags of their games, and the log of those games.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::batch_options::{BatchOptions, ProgressDisplay, STOP_BATCH};
use super::output_options::OutputOptions;
use super::table_options::{TableOptions, create_log};
use super::{CommandError, Context};
use crate::base::stdout::{self, Stdout, is_closed_pipe};
use crate::engine::options::{GameOptions, SimOptions, TableRequest};
use crate::engine::rules::Rulebook;
use crate::tools::report::Batch;
use crate::tools::sim::Transcript;

/// How many more seeds are played once only the exit status is left to deliver. A short batch
/// keeps its status, and a long one doesn't keep `sgs sim --trace | head` waiting.
const MAX_UNREAD_SEEDS: usize = 30;

#[derive(clap::Args)]
pub struct BotGameOptions {
    /// Check the engine's invariants after every action
    #[arg(long)]
    pub verify: bool,
    /// Make bots ignore the hints in data files
    #[arg(long)]
    no_hints: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl BotGameOptions {
    pub fn request(&self) -> TableRequest {
        self.table.request(GameOptions::default().players)
    }

    pub fn sim_options(&self, book: &Rulebook) -> Result<SimOptions, CommandError> {
        Ok(SimOptions {
            table: self.request().complete(book).map_err(CommandError::Usage)?,
            no_hints: self.no_hints,
            mix_skills: false,
        })
    }

    /// The words of `command`, followed by `--verify` if that was given.
    pub fn with_verify_flag<'a>(&self, command: &[&'a str]) -> Vec<&'a str> {
        let mut words = command.to_vec();
        if self.verify {
            words.push("--verify");
        }
        words
    }

    /// Calls `play` with the batch, and with a transcript if `--log` or `--trace` asks for one.
    pub fn run<T>(
        &self,
        context: &Context,
        book: &Rulebook,
        batch_options: &BatchOptions,
        output: &OutputOptions,
        play: impl FnOnce(&Batch, Option<Transcript>) -> io::Result<T>,
    ) -> Result<T, CommandError> {
        let seed = self.table.seed;
        let Some(stream) = self.open_log(output)? else {
            let display = ProgressDisplay::Bar;
            return batch_options.run(context, seed, display, |batch| play(batch, None));
        };
        let log = Arc::new(SharedLog::new(stream));
        let transcript = Transcript::new(book, context.lang, self.table.trace, {
            let log = log.clone();
            move |line| log.write_line(line)
        });

        // Logged games are played in order, and only one is played unless more are asked for.
        let in_order = BatchOptions {
            games: batch_options.games.or(Some(1)),
            threads: Some(1),
        };
        // A bar would garble a trace that goes to the terminal.
        let log_path = self.table.log.as_deref();
        let display = match log_path {
            Some(_) => ProgressDisplay::Bar,
            None => ProgressDisplay::Hidden,
        };
        in_order.run(context, seed, display, |batch| {
            let unread_seeds = AtomicUsize::new(0);
            let progress = || {
                (batch.progress)();
                let is_unread = stdout::is_closed() && output.out.is_empty();
                if is_unread && unread_seeds.fetch_add(1, Relaxed) >= MAX_UNREAD_SEEDS {
                    STOP_BATCH.store(true, Relaxed);
                }
            };
            let batch = Batch {
                progress: &progress,
                ..*batch
            };
            let results = play(&batch, Some(transcript))?;
            log.finish().map_err(|error| with_path(error, log_path))?;
            Ok(results)
        })
    }

    /// Where the games are logged, if anywhere.
    fn open_log(&self, output: &OutputOptions) -> Result<Option<LogStream>, CommandError> {
        let stream: LogStream = match &self.table.log {
            Some(path) => Box::new(create_log(path)?),
            None if !self.table.trace => return Ok(None),
            // Standard output must hold nothing but the JSON.
            None if output.json => Box::new(io::stderr()),
            None => Box::new(Stdout),
        };
        Ok(Some(stream))
    }
}

type LogStream = Box<dyn Write + Send>;

/// A log that the games' thread writes and the command's thread finishes. After a failed write it
/// holds that error in place of the writer.
struct SharedLog(Mutex<io::Result<BufWriter<LogStream>>>);

impl SharedLog {
    fn new(stream: LogStream) -> SharedLog {
        SharedLog(Mutex::new(Ok(BufWriter::new(stream))))
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<BufWriter<LogStream>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A failure stops the batch, and `finish` returns it. A closed pipe only ends the log.
    fn write_line(&self, line: &str) {
        let mut state = self.lock();
        let Ok(writer) = &mut *state else {
            return;
        };
        if let Err(error) = writeln!(writer, "{line}") {
            if !is_closed_pipe(&error) {
                STOP_BATCH.store(true, Relaxed);
            }
            *state = Err(error);
        }
    }

    fn finish(&self) -> io::Result<()> {
        let flushed = match &mut *self.lock() {
            Ok(writer) => writer.flush(),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        };
        match flushed {
            Err(error) if is_closed_pipe(&error) => Ok(()),
            other => other,
        }
    }
}

fn with_path(error: io::Error, path: Option<&Path>) -> io::Error {
    match path {
        Some(path) => io::Error::new(error.kind(), format!("{}: {error}", path.display())),
        None => error,
    }
}

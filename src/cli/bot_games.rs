//! What `sgs sim` and `sgs balance` share: the flags of their games, and telling those games to a log.

use std::io::{self, BufWriter, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::batch_options::{BatchOptions, OutputOptions, STOP};
use super::table_options::{TableOptions, create_log};
use super::{CommandError, Context};
use crate::engine::options::{GameOptions, SimOptions};
use crate::engine::rules::Rulebook;
use crate::tools::report::Batch;
use crate::tools::sim::Transcript;

#[derive(clap::Args)]
pub struct BotGames {
    /// Check the engine's invariants after every action
    #[arg(long)]
    pub verify: bool,
    /// Make bots ignore the hints in data files
    #[arg(long)]
    no_hints: bool,
    #[command(flatten)]
    pub table: TableOptions,
}

impl BotGames {
    pub fn options(&self) -> SimOptions {
        let table = self.table.game_options(GameOptions::default().players);
        SimOptions {
            table,
            no_hints: self.no_hints,
            mix_skills: false,
        }
    }

    /// `command`, and `--verify` if that was given.
    pub fn command<'a>(&self, command: &[&'a str]) -> Vec<&'a str> {
        command
            .iter()
            .copied()
            .chain(self.verify.then_some("--verify"))
            .collect()
    }

    /// Runs `play`. Games that are told are played in order, and only one unless more are asked for.
    pub fn run<T>(
        &self,
        context: &Context,
        book: &Rulebook,
        (batch, output): (&BatchOptions, &OutputOptions),
        play: impl FnOnce(&Batch, Option<Transcript>) -> io::Result<T>,
    ) -> Result<T, CommandError> {
        let TableOptions {
            seed, trace, log, ..
        } = &self.table;
        let stream: Box<dyn Write + Send> = match log {
            Some(path) => Box::new(create_log(path)?),
            None if !trace => return batch.run(context, *seed, true, |batch| play(batch, None)),
            None if output.json => Box::new(io::stderr()),
            None => Box::new(io::stdout()),
        };
        let sink = Arc::new(Mutex::new(io::Result::Ok(BufWriter::new(stream))));
        let shared = sink.clone();
        let transcript = Transcript::new(book, context.lang, *trace, move |line| {
            let mut sink = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(error) = sink
                .as_mut()
                .ok()
                .and_then(|writer| writeln!(writer, "{line}").err())
            {
                *sink = Err(error);
                STOP.store(true, Relaxed);
            }
        });
        let in_order = BatchOptions {
            games: batch.games.or(Some(1)),
            threads: Some(1),
        };
        in_order.run(context, *seed, log.is_some(), |batch| {
            let results = play(batch, Some(transcript))?;
            let mut sink = sink.lock().unwrap_or_else(PoisonError::into_inner);
            let flushed = sink.as_mut().map(Write::flush);
            let failure = |error: &io::Error| {
                let place = log
                    .as_ref()
                    .map(|path| format!("{}: ", path.display()))
                    .unwrap_or_default();
                io::Error::new(error.kind(), format!("{place}{error}"))
            };
            flushed
                .map_err(|error| failure(error))?
                .map_err(|error| failure(&error))?;
            Ok(results)
        })
    }
}

//! What the commands that play many games share: threads, the progress bar, Ctrl-C, and where results go.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use super::context::uses_color;
use super::{CommandError, Context};
use crate::base::source::Diagnostic;
use crate::tools::report::{Batch, OutputFile, Report, SeedRange};
use crate::tools::sim::SimProblems;

/// So that a command with no `--seed` repeats too.
const DEFAULT_SEED: u64 = 1;
const DEFAULT_GAMES: u64 = 1000;
const MAX_THREADS: i64 = 256;
const INTERRUPTED_STATUS: i32 = 130;

/// Ends the batch that is running, after the games in progress.
pub static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args, Clone, Debug)]
pub struct BatchOptions {
    /// How many seeds to play, counting up from --seed [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Results don't depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

impl BatchOptions {
    /// Runs `play` under a progress bar. The first Ctrl-C ends the batch early, and a second one the program.
    pub fn run<T>(
        &self,
        context: &Context,
        seed: Option<u64>,
        shows_progress: bool,
        play: impl FnOnce(&Batch) -> io::Result<T>,
    ) -> Result<T, CommandError> {
        let seeds = SeedRange {
            first: seed.unwrap_or(DEFAULT_SEED),
            count: self.games.unwrap_or(DEFAULT_GAMES),
        };
        if !seeds.fits() {
            let largest = u64::MAX;
            return Err(CommandError::usage(text!(
                "--seed and --games go past the largest seed, {largest}",
                "--seed 与 --games 超出了最大的种子 {largest}"
            )));
        }
        // Without the handler Ctrl-C just ends the program, which is no reason not to run.
        let _ = ctrlc::set_handler(|| {
            if STOP.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED_STATUS);
            }
        });
        let target = if shows_progress {
            ProgressDrawTarget::stderr()
        } else {
            ProgressDrawTarget::hidden()
        };
        let template = context.lang.pick(
            "{wide_bar} {human_pos}/{human_len}, {eta} left (Ctrl-C keeps the results so far)",
            "{wide_bar} {human_pos}/{human_len}，剩余 {eta}（按 Ctrl-C 可保留已有结果）",
        );
        let bar = ProgressBar::with_draw_target(Some(seeds.count), target);
        bar.set_style(ProgressStyle::with_template(template)?);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        let results = play(&Batch {
            seeds,
            threads,
            stop: &STOP,
            progress: &|| bar.inc(1),
        });
        let (played, wanted) = (bar.position(), seeds.count);
        bar.finish_and_clear();
        let results = results?;
        if played < wanted {
            context.report(&Diagnostic::warning(text!(
                "stopped after {played} of {wanted} games; the results are for those",
                "已在完成 {wanted} 局中的 {played} 局后停止；结果只包含这些对局"
            )));
        }
        Ok(results)
    }
}

#[derive(clap::Args, Clone, Debug)]
pub struct OutputOptions {
    /// Print one JSON object instead of tables
    #[arg(long)]
    pub json: bool,
    /// Also save the results, as .json, .csv or .html (repeatable)
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
}

impl OutputOptions {
    /// Call it before the games, so that a bad path costs no results.
    pub fn files(&self) -> Result<Vec<OutputFile>, CommandError> {
        let checked = |path: &PathBuf| {
            let output = OutputFile::new(path).map_err(CommandError::usage)?;
            output
                .check()
                .map_err(CommandError::invalid)
                .map(|()| output)
        };
        self.out.iter().map(checked).collect()
    }

    /// Saves and prints. Whichever of them fails, the others are still done.
    pub fn deliver(
        &self,
        context: &Context,
        files: &[OutputFile],
        results: &impl Serialize,
        report: &Report,
    ) -> Result<(), CommandError> {
        let failures: Vec<_> = files
            .iter()
            .filter_map(|file| file.save(results, report).err())
            .collect();
        let text = if self.json {
            serde_json::to_string(results)? + "\n"
        } else {
            report.to_text(uses_color(&io::stdout()))
        };
        let printed = io::stdout().write_all(text.as_bytes());
        failures
            .iter()
            .for_each(|failure| context.report(&Diagnostic::error(failure.clone())));
        if failures.is_empty() {
            Ok(printed?)
        } else {
            Err(CommandError::Reported)
        }
    }
}

/// Tells each problem once, with the command that `reproduce` gives for its seed, and fails if there is any.
pub fn report_problems(
    context: &Context,
    problems: &SimProblems,
    reproduce: impl Fn(u64) -> String,
) -> Result<(), CommandError> {
    problems
        .0
        .iter()
        .for_each(|problem| context.report(&problem.diagnostic(&reproduce(problem.seed))));
    if problems.0.is_empty() {
        Ok(())
    } else {
        Err(CommandError::Reported)
    }
}

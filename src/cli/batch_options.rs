//! What the commands that play many games share: seeds, threads, the progress bar and Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{CommandError, Context};
use crate::base::Lang;
use crate::tools::report::{Batch, SeedRange};

/// The default is fixed, so that a command with no `--seed` gives the same results each time.
const DEFAULT_SEED: u64 = 1;
const DEFAULT_GAMES: u64 = 1000;
const MAX_THREADS: i64 = 256;
/// The status that shells give a program which Ctrl-C has ended.
const INTERRUPTED_STATUS: i32 = 130;

/// Setting this ends the batch that is running, after the games in progress.
pub static STOP_BATCH: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args, Clone, Debug)]
pub struct BatchOptions {
    /// How many seeds to play, counting up from --seed [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub games: Option<u64>,
    /// Results don't depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
}

#[derive(Clone, Copy)]
pub enum ProgressDisplay {
    Bar,
    Hidden,
}

impl BatchOptions {
    /// Calls `play` with the batch that these flags describe, and shows its progress.
    pub fn run<T>(
        &self,
        context: &Context,
        first_seed: Option<u64>,
        display: ProgressDisplay,
        play: impl FnOnce(&Batch) -> io::Result<T>,
    ) -> Result<T, CommandError> {
        let seeds = self.seeds(first_seed)?;
        stop_on_ctrl_c();
        let bar = progress_bar(seeds.count, display, context.lang)?;
        let results = play(&Batch {
            seeds,
            threads: self.thread_count(),
            stop: &STOP_BATCH,
            progress: &|| bar.inc(1),
        });
        let played = bar.position();
        bar.finish_and_clear();

        let results = results?;
        let wanted = seeds.count;
        if played < wanted {
            context.warn(text!(
                "stopped after {played} of {wanted} games; the results are for those",
                "已在完成 {wanted} 局中的 {played} 局后停止；结果只包含这些对局"
            ));
        }
        Ok(results)
    }

    fn seeds(&self, first_seed: Option<u64>) -> Result<SeedRange, CommandError> {
        let seeds = SeedRange {
            first: first_seed.unwrap_or(DEFAULT_SEED),
            count: self.games.unwrap_or(DEFAULT_GAMES),
        };
        if !seeds.fits() {
            let largest = u64::MAX;
            return Err(CommandError::usage(text!(
                "--seed and --games go past the largest seed, {largest}",
                "--seed 与 --games 超出了最大的种子 {largest}"
            )));
        }
        Ok(seeds)
    }

    fn thread_count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

/// Makes the first Ctrl-C end the batch early, and a second one end the program.
fn stop_on_ctrl_c() {
    // If the handler can't be set, Ctrl-C just ends the program, which is no reason not to run.
    let _ = ctrlc::set_handler(|| {
        let was_stopping = STOP_BATCH.swap(true, Relaxed);
        if was_stopping {
            std::process::exit(INTERRUPTED_STATUS);
        }
    });
}

/// A hidden bar still counts the games.
fn progress_bar(
    games: u64,
    display: ProgressDisplay,
    lang: Lang,
) -> Result<ProgressBar, CommandError> {
    let target = match display {
        ProgressDisplay::Bar => ProgressDrawTarget::stderr(),
        ProgressDisplay::Hidden => ProgressDrawTarget::hidden(),
    };
    let template = lang.pick(
        "{wide_bar} {human_pos}/{human_len}, {eta} left (Ctrl-C keeps the results so far)",
        "{wide_bar} {human_pos}/{human_len}，剩余 {eta}（按 Ctrl-C 可保留已有结果）",
    );
    let bar = ProgressBar::with_draw_target(Some(games), target);
    bar.set_style(ProgressStyle::with_template(template)?);
    Ok(bar)
}

//! `sgs completions`.

use std::io::Write;

use clap::CommandFactory;

use super::{Cli, CommandError};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sgs completions bash > ~/.local/share/bash-completion/completions/sgs"
)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(Args { shell }: Args) -> Result<(), CommandError> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sgs", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

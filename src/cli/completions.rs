//! `sgs completions`: the script that lets a shell complete our subcommands and flags.

use std::io::Write;

use super::CommandError;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sgs completions bash > ~/.local/share/bash-completion/completions/sgs"
)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn run(args: CompletionsArgs, mut command: clap::Command) -> Result<(), CommandError> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sgs", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(())
}

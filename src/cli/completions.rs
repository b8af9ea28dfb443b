//! `sgs completions`: the script that lets a shell complete our subcommands and flags.

use super::CommandError;
use crate::base::stdout::Stdout;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sgs completions bash > ~/.local/share/bash-completion/completions/sgs"
)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn run(args: CompletionsArgs, mut command: clap::Command) -> Result<(), CommandError> {
    clap_complete::generate(args.shell, &mut command, "sgs", &mut Stdout);
    Ok(())
}

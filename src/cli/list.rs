//! `sgs list`: everything of one kind.

use std::io::{Write, stdout};

use super::{Context, Failure};
use crate::narration::{Kind, Narrator, Reference};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sgs list generals --lang zh")]
pub struct List {
    #[arg(ignore_case = true)]
    kind: Kind,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let book = &context.load()?.book;
        let reference = Reference { book, narrator: &Narrator::new(book, context.lang, Vec::new()) };
        let output = match self.json {
            true => format!("{:#}", reference.json(&reference.items(self.kind))),
            false => reference.list(self.kind).join("\n"),
        };
        Ok(writeln!(stdout(), "{output}")?)
    }
}

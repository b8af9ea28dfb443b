//! Compiles a script so that all its work costs steps.

use std::sync::Arc;

use mlua::chunk::Compiler;

use super::native_errors::syntax_error;
use super::rewriting::{Refusal, rewrite};
use crate::base::source::{Diagnostic, Location, SourceFile};

pub fn compile(file: &Arc<SourceFile>) -> Result<Vec<u8>, Diagnostic> {
    // The text is compiled as written first, which finds syntax errors and bounds its depth.
    let bytecode = compile_text(&file.text, file)?;
    match rewrite(&file.text, bytecode.len()) {
        Ok(None) => Ok(bytecode),
        Ok(Some(rewritten)) => compile_text(&rewritten, file),
        Err(Refusal { message, span }) => {
            let file = file.clone();
            Err(Diagnostic::error(message).at(Location { file, span }))
        }
    }
}

fn compile_text(text: &str, file: &Arc<SourceFile>) -> Result<Vec<u8>, Diagnostic> {
    Compiler::new()
        .compile(text)
        .map_err(|error| syntax_error(&error, file))
}

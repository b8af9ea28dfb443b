//! Loading the content again whenever one of its files is saved.

use crate::base::THREAD_STACK;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::engine::lua::Program;
use crate::play::watcher::Watcher;

/// Loads on a thread of its own, and hands over each result until `hand_over` returns false.
pub fn watch(
    mut watcher: Watcher,
    sources: Sources,
    mut hand_over: impl FnMut(Program, Vec<Diagnostic>) -> bool + Send + 'static,
) -> std::io::Result<()> {
    let builder = std::thread::Builder::new()
        .name("watcher".into())
        .stack_size(THREAD_STACK);
    builder.spawn(move || {
        loop {
            watcher.wait();
            let (program, problems) = Program::load(&sources);
            let is_wanted = hand_over(program, problems);
            if !is_wanted {
                return;
            }
        }
    })?;
    Ok(())
}

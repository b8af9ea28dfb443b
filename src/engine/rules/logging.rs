//! Writing the log, and passing it to the controller.

use super::{Game, LogEntry, LogEvent};

impl Game {
    /// A replay has been told before.
    pub(super) fn is_logging(&self) -> bool {
        self.settings.get().log && self.run.steps_to_replay.borrow().is_empty()
    }

    pub(super) fn notify(&self, notice: impl FnOnce() -> LogEvent) {
        if self.is_logging() {
            let entry = LogEntry {
                depth: self.run.event_stack.borrow().len(),
                notice: notice(),
            };
            self.run.pending_log.borrow_mut().push(entry);
        }
    }

    pub fn trace(&self, notice: impl FnOnce() -> LogEvent) {
        if self.settings.get().trace {
            self.notify(notice);
        }
    }

    pub(super) fn flush_log(&self) {
        if self.run.pending_log.borrow().is_empty() {
            return;
        }
        let (entries, controller) = (
            self.run.pending_log.take(),
            self.machine.controller.borrow().clone(),
        );
        controller
            .into_iter()
            .for_each(|controller| controller.borrow_mut().observe(self, &entries));
    }
}

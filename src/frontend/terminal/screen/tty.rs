//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    pub terminal: Terminal<CrosstermBackend<Stdout>>,
}

impl Tty {
    pub fn take() -> io::Result<Tty> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
            #[cfg(unix)]
            give_back_on_signals();
        });
        let tty = Tty {
            terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?,
        };
        IS_TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Without this a paste would be taken for keys. Old Windows consoles lack it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(tty)
    }

    /// False after a panic on another thread.
    pub fn is_taken(&self) -> bool {
        IS_TAKEN.load(Ordering::SeqCst)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are ignored: they mean that the terminal is gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            Show
        );
        let _ = disable_raw_mode();
    }
}

#[cfg(unix)]
fn give_back_on_signals() {
    use signal_hook::consts::TERM_SIGNALS;
    let Ok(mut signals) = signal_hook::iterator::Signals::new(TERM_SIGNALS) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Held to the end, so that no frame is drawn on the shell's screen.
            let _output = io::stdout().lock();
            give_back();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

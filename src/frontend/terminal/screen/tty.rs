//! Takes over the terminal, and restores it however the program ends.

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

/// Whether a paste arrives as an event of its own. On Windows it arrives as keys.
pub const REPORTS_PASTES: bool = !cfg!(windows);

/// It is global, because the panic hook and the signal thread restore the terminal too.
static IS_ACQUIRED: AtomicBool = AtomicBool::new(false);
static INSTALL_HOOKS: Once = Once::new();

/// The terminal in raw mode, on its alternate screen. Dropping this restores it.
pub struct Tty {
    pub terminal: Terminal<CrosstermBackend<Stdout>>,
}

impl Tty {
    pub fn acquire() -> io::Result<Tty> {
        INSTALL_HOOKS.call_once(|| {
            restore_on_panic();
            #[cfg(unix)]
            restore_on_signals();
        });
        // This is made first, so that dropping it restores the terminal if a later step fails.
        let tty = Tty {
            terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?,
        };
        IS_ACQUIRED.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        if REPORTS_PASTES {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        Ok(tty)
    }

    /// It is false after a panic on another thread.
    pub fn is_acquired(&self) -> bool {
        IS_ACQUIRED.load(Ordering::SeqCst)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored, since they mean that the terminal is gone.
fn restore() {
    let was_acquired = IS_ACQUIRED.swap(false, Ordering::SeqCst);
    if !was_acquired {
        return;
    }
    let mut output = io::stdout();
    let _ = execute!(output, DisableBracketedPaste);
    let _ = execute!(output, DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

/// The panic's message would otherwise vanish with the alternate screen.
fn restore_on_panic() {
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        previous_hook(panic);
    }));
}

#[cfg(unix)]
fn restore_on_signals() {
    use signal_hook::consts::TERM_SIGNALS;
    let Ok(mut signals) = signal_hook::iterator::Signals::new(TERM_SIGNALS) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // The lock is held until the program ends, so no frame is drawn on the shell's screen.
            let _output = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

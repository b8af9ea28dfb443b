//! The full-screen table through the real program, in a terminal that tmux provides.
//!
//! Without tmux these tests are ignored, or fail if `CI` or `SGS_REQUIRE_TOOLS` is set.

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

/// Only a fault makes a test take this long.
const TIMEOUT: Duration = Duration::from_secs(180);
/// The time that the program gets to draw before each look at the screen.
const DRAW_TIME: Duration = Duration::from_millis(120);
/// A shell gives 128 plus the signal's number as the status of a program that a signal ended.
const SIGTERM_STATUS: u8 = 128 + 15;

/// Runs a game. When `sgs` has ended, it says how, and whether the terminal's modes are as before.
const SCRIPT: &str = r#"
    modes=$(stty -g)
    sh -c 'echo $$ > pid; exec "$SGS" play --players 2 --bot random --seed 1 --lang en'
    echo "status $?"
    [ "$modes" = "$(stty -g)" ] && echo modes restored
    echo finished
    read line
"#;

fn main() -> ExitCode {
    let trials = vec![
        trial("a_whole_game_is_played_with_the_keys", play_whole_game),
        trial("the_terminal_is_restored_after_ctrl_c", press_ctrl_c),
        trial("the_terminal_is_restored_after_sigterm", send_sigterm),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// `test` gets a window that shows the game's first question.
fn trial(name: &'static str, test: fn(&TmuxWindow)) -> Trial {
    let has_tmux = Command::new("tmux").arg("-V").output().is_ok();
    let is_required = ["CI", "SGS_REQUIRE_TOOLS"]
        .iter()
        .any(|variable| std::env::var_os(variable).is_some());
    let trial = Trial::test(name, move || {
        if !has_tmux {
            return Err("this test needs tmux, which is not installed".into());
        }
        let window = TmuxWindow::open(name);
        window.wait_for("Choose your general");
        test(&window);
        Ok(())
    });
    trial
        .with_kind("needs tmux")
        .with_ignored_flag(!has_tmux && !is_required)
}

fn play_whole_game(window: &TmuxWindow) {
    window.resize(40, 10);
    window.wait_for("too small");
    window.resize(120, 40);

    let mut screen = window.capture();
    while !screen.contains("[q]Quit") {
        window.press(next_key(&screen));
        screen = window.capture();
    }
    let shows_result = screen.contains("You win!") || screen.contains("You lose.");
    assert!(shows_result, "{screen}");
    window.press("q");
    window.assert_restored(0);
}

/// Enter takes the first available pick, and then confirms. With none, only declining is left.
fn next_key(screen: &str) -> &'static str {
    if screen.contains("Skip ahead") {
        "Space"
    } else if screen.contains("▸[") || screen.contains("[Enter]") {
        "Enter"
    } else {
        "n"
    }
}

fn press_ctrl_c(window: &TmuxWindow) {
    window.press("C-c");
    window.assert_restored(0);
}

fn send_sigterm(window: &TmuxWindow) {
    let status = Command::new("sh")
        .args(["-c", "kill $(cat pid)"])
        .current_dir(&window.folder)
        .status()
        .unwrap();
    assert!(status.success(), "the game could not be signalled");
    window.assert_restored(SIGTERM_STATUS);
}

/// A tmux server of the test's own, with one window of 80 by 24 that runs [`SCRIPT`].
struct TmuxWindow {
    socket: String,
    folder: TempDir,
    opened_at: Instant,
}

impl TmuxWindow {
    fn open(name: &str) -> TmuxWindow {
        let window = TmuxWindow {
            socket: format!("sgs-test-{}-{name}", std::process::id()),
            folder: TempDir::new().unwrap(),
            opened_at: Instant::now(),
        };
        let utf8_without_config = ["-f", "/dev/null", "-u"].as_slice();
        let new_session = ["new-session", "-d", "-x", "80", "-y", "24"].as_slice();
        let shell = ["sh", "-c", SCRIPT].as_slice();
        window.tmux(&[utf8_without_config, new_session, shell].concat());
        window
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("tmux");
        command
            .args(["-L", &self.socket])
            .args(arguments)
            .current_dir(&self.folder)
            .env("SGS", env!("CARGO_BIN_EXE_sgs"))
            .env("SGS_DATA_DIR", self.folder.path());
        command
    }

    /// Runs a tmux command, which must succeed, and returns its output.
    fn tmux(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "tmux {arguments:?}: {errors}");
        String::from_utf8_lossy(&output.stdout).into()
    }

    fn press(&self, key: &str) {
        self.tmux(&["send-keys", key]);
    }

    fn resize(&self, width: u16, height: u16) {
        let width = width.to_string();
        let height = height.to_string();
        self.tmux(&["resize-window", "-x", &width, "-y", &height]);
    }

    /// The text on the screen. It fails once the test has run out of time.
    fn capture(&self) -> String {
        std::thread::sleep(DRAW_TIME);
        let screen = self.tmux(&["capture-pane", "-p"]);
        assert!(self.opened_at.elapsed() < TIMEOUT, "stuck at\n{screen}");
        screen
    }

    fn wait_for(&self, words: &str) -> String {
        loop {
            let screen = self.capture();
            if screen.contains(words) {
                return screen;
            }
        }
    }

    /// The program must have ended with this status, and left the terminal as it found it.
    fn assert_restored(&self, status: u8) {
        let screen = self.wait_for("finished");
        let report = format!("status {status}\nmodes restored");
        assert!(screen.contains(&report), "{screen}");

        let format = "alternate=#{alternate_on} mouse=#{mouse_any_flag} cursor=#{cursor_flag}";
        let modes = self.tmux(&["display-message", "-p", format]);
        assert_eq!(modes.trim(), "alternate=0 mouse=0 cursor=1");
    }
}

impl Drop for TmuxWindow {
    fn drop(&mut self) {
        // The server is gone already if it failed to start.
        let _ = self.command(&["kill-server"]).output();
    }
}

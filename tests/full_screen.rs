//! The full-screen table through the real program, in a terminal that tmux provides.

use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a fault makes a test wait this long.
const PATIENCE: Duration = Duration::from_secs(180);
const GAME: &str = "play --players 2 --bot random --seed 1 --lang en";

/// A tmux server of its own, with one 80x24 window.
struct Window {
    socket: String,
    folder: TempDir,
    start: Instant,
}

impl Window {
    /// When `sgs` has ended, the shell says how, and whether the terminal's modes are as they were.
    fn open(name: &str) -> Option<Window> {
        if Command::new("tmux").arg("-V").output().is_err() {
            eprintln!("skipped: tmux is not installed");
            return None;
        }
        let socket = format!("sgs-test-{}-{name}", std::process::id());
        let window = Window {
            socket,
            folder: TempDir::new().unwrap(),
            start: Instant::now(),
        };
        let script = format!(
            r#"modes=$(stty -g); sh -c 'echo $$ > pid; exec "$SGS" {GAME}'; echo "status $?"
               [ "$modes" = "$(stty -g)" ] && echo modes restored; echo finished; read line"#
        );
        window.tmux(&[
            "-f",
            "/dev/null",
            "-u",
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            "24",
            "sh",
            "-c",
            &script,
        ]);
        Some(window)
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-L", &self.socket])
            .args(arguments)
            .current_dir(&self.folder);
        let output = tmux
            .env("SGS", env!("CARGO_BIN_EXE_sgs"))
            .env("SGS_DATA_DIR", self.folder.path())
            .output();
        String::from_utf8_lossy(&output.unwrap().stdout).into()
    }

    fn press(&self, key: &str) {
        self.tmux(&["send-keys", key]);
    }

    fn look(&self) -> String {
        std::thread::sleep(Duration::from_millis(120));
        let screen = self.tmux(&["capture-pane", "-p"]);
        assert!(self.start.elapsed() < PATIENCE, "stuck at\n{screen}");
        screen
    }

    fn wait_for(&self, words: &str) -> String {
        std::iter::repeat_with(|| self.look())
            .find(|screen| screen.contains(words))
            .unwrap()
    }

    fn assert_restored(&self, status: u8) {
        let screen = self.wait_for("finished");
        assert!(
            screen.contains(&format!("status {status}\nmodes restored")),
            "{screen}"
        );
        let modes = self.tmux(&[
            "display-message",
            "-p",
            "#{alternate_on} #{mouse_any_flag} #{cursor_flag}",
        ]);
        assert_eq!(modes.trim(), "0 0 1");
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn a_whole_game_is_played_with_the_keys() {
    let Some(window) = Window::open("game") else {
        return;
    };
    window.wait_for("Choose your general");
    window.tmux(&["resize-window", "-x", "40", "-y", "10"]);
    window.wait_for("too small");
    window.tmux(&["resize-window", "-x", "120", "-y", "40"]);
    loop {
        let screen = window.look();
        if screen.contains("[q]Quit") {
            assert!(
                screen.contains("You win!") || screen.contains("You lose."),
                "{screen}"
            );
            break;
        }
        // Enter takes the first lit pick, and then confirms. With nothing lit, only declining is left.
        let can_pick = screen.contains("▸[") || screen.contains("[Enter]");
        window.press(match screen.contains("Skip ahead") {
            true => "Space",
            false if can_pick => "Enter",
            false => "n",
        });
    }
    window.press("q");
    window.assert_restored(0);
}

#[test]
fn the_terminal_is_restored_after_ctrl_c() {
    let Some(window) = Window::open("interrupt") else {
        return;
    };
    window.wait_for("Choose your general");
    window.press("C-c");
    window.assert_restored(0);
}

#[test]
fn the_terminal_is_restored_after_sigterm() {
    let Some(window) = Window::open("terminate") else {
        return;
    };
    window.wait_for("Choose your general");
    Command::new("sh")
        .args(["-c", "kill $(cat pid)"])
        .current_dir(&window.folder)
        .status()
        .unwrap();
    window.assert_restored(143);
}

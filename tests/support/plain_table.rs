//! A running `sgs play`, typed at as a person would, and a small mod to play with.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tempfile::TempDir;

/// Only turns a hang into a failure.
const GIVE_UP: Duration = Duration::from_secs(120);
const PROMPT: &str = "\n> ";

pub const DATA: &str = r#"
[general.scholar]
name = { en = "Scholar", zh = "书生" }
hp = 4
gender = "male"
skills = ["study"]

[skill.study]
name = { en = "Study", zh = "苦读" }
text = "Draw cards."

[deck.quiet]
cards = ["80 x jink heart 2"]
"#;

/// A mod in which nothing can be played but the skill `study`.
pub struct Mod(pub TempDir);

impl Mod {
    pub fn with_study(body: &str) -> Mod {
        let folder = Mod(TempDir::new().unwrap());
        folder.write(
            "data/pack.toml",
            "[pack]\nid = \"school\"\nversion = \"1\"\napi = 1\n",
        );
        folder.write("data/school.toml", DATA);
        folder.write_skill("study", body);
        folder
    }

    pub fn write_skill(&self, id: &str, body: &str) {
        let script = format!(
            "sgs.skill(\"{id}\"):active({{\n  run = function(me)\n    {body}\n  end,\n}})\n"
        );
        self.write(&format!("scripts/{id}.lua"), &script);
    }

    /// Saves by renaming, as many editors do.
    pub fn write(&self, path: &str, text: &str) {
        let (path, draft) = (self.0.path().join(path), self.0.path().join(".draft"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&draft, text).unwrap();
        std::fs::rename(draft, path).unwrap();
    }

    /// A game against one soldier, at its first play-phase question.
    pub fn play(&self, flags: &[&str]) -> Session {
        let table = "--seed 1 --players 2 --mode free --deck quiet --generals soldier --general scholar --mod";
        let mut args: Vec<&str> = table.split(' ').chain(self.0.path().to_str()).collect();
        args.extend(flags);
        let mut session = Session::start(&args);
        session.until("Your play phase");
        session
    }
}

pub struct Session {
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    _data: TempDir,
}

impl Session {
    /// Standard output and standard error are read as one, as on a terminal.
    pub fn start(args: &[&str]) -> Session {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let data = TempDir::new().unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_sgs"))
            .args(["play", "--plain"])
            .args(args)
            .env("SGS_DATA_DIR", data.path())
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE")
            .current_dir(std::env::temp_dir())
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Session {
            child,
            output,
            unread: Vec::new(),
            _data: data,
        }
    }

    /// The output up to the first prompt after `words`, or to its end.
    pub fn until(&mut self, words: &str) -> String {
        loop {
            let text = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some(end) = text
                .find(words)
                .and_then(|start| Some(start + text[start..].find(PROMPT)?))
            {
                self.unread.drain(..end + PROMPT.len());
                return text[..end + PROMPT.len()].into();
            }
            match self.output.recv_timeout(GIVE_UP) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(error) => {
                    let has_ended = error == std::sync::mpsc::RecvTimeoutError::Disconnected;
                    assert!(
                        has_ended && text.contains(words),
                        "no prompt after {words:?} in:\n{text}"
                    );
                    self.unread.clear();
                    return text;
                }
            }
        }
    }

    /// Types a line and returns the output up to the prompt that follows `words`.
    pub fn send(&mut self, line: &str, words: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.until(words)
    }

    /// Ends the input and returns the exit status.
    pub fn finish(&mut self) -> Option<i32> {
        self.child.stdin.take();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The size of the hand in the last status line.
pub fn hand_size(output: &str) -> usize {
    let status = output
        .lines()
        .rfind(|line| line.contains("Hand: "))
        .expect(output);
    status.matches(['♠', '♥', '♣', '♦']).count()
}

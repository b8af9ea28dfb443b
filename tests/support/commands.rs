//! An empty folder to run `sgs` in, with a mod of its own if a test writes one.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Lab(pub TempDir);

impl Lab {
    pub fn new() -> Lab {
        Lab(TempDir::new().unwrap())
    }

    /// The mod is in the folder `folder`.
    pub fn with_mod(folder: &str, data: &str, script: &str) -> Lab {
        let lab = Lab::new();
        lab.write(
            &format!("{folder}/data/pack.toml"),
            format!("[pack]\nid = \"trial\"\nversion = \"1\"\napi = 1\n{data}"),
        );
        lab.write(&format!("{folder}/scripts/skills.lua"), script);
        lab
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env_remove("LANGUAGE");
        command.env("SGS_DATA_DIR", self.path(".data"));
        command
    }

    /// Standard output and standard error of a run that must end with `status`.
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        let done = self.command(line).output().unwrap();
        let [out, errors] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(done.status.code(), Some(status), "sgs {line}\n{errors}");
        (out, errors)
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, status: i32, words: &str) {
        let (out, errors) = self.run(line, status);
        assert!(
            out.is_empty() && errors.contains(words),
            "sgs {line}\n{errors}"
        );
    }
}

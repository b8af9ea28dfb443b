//! An `sgs serve` process on loopback, with a data folder of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// Dropping it kills the process.
pub struct Server {
    pub data: TempDir,
    /// Host and port.
    pub address: String,
    child: Child,
    flags: Vec<String>,
}

/// A command that runs `sgs` in English, with this data folder.
pub fn sgs(data: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command
        .current_dir(data)
        .env("SGS_DATA_DIR", data.path())
        .env_remove("SGS_PASSWORD")
        .args(["--lang", "en"]);
    command
}

/// The file that collects the server's standard error, across restarts.
fn console_path(data: &TempDir) -> PathBuf {
    data.path().join("console")
}

/// Starts a server on a free port, and returns it with its address.
fn spawn_server(data: &TempDir, flags: &[String]) -> (Child, String) {
    let console = File::options()
        .create(true)
        .append(true)
        .open(console_path(data))
        .unwrap();
    let mut child = sgs(data)
        .args(["serve", "--port", "0", "--pace", "0", "--time-limit", "0"])
        .args(flags)
        .stdout(Stdio::piped())
        .stderr(console)
        .spawn()
        .unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let mut first_line = String::new();
    stdout.read_line(&mut first_line).unwrap();
    let Some(address) = first_line.trim().strip_prefix("http://") else {
        let _ = child.kill();
        child.wait().unwrap();
        let console = fs::read_to_string(console_path(data)).unwrap();
        panic!("the server did not start: {first_line}{console}");
    };
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    (child, address.into())
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        let data = TempDir::new().unwrap();
        let flags: Vec<String> = flags.iter().map(|flag| flag.to_string()).collect();
        let (child, address) = spawn_server(&data, &flags);
        Server {
            data,
            address,
            child,
            flags,
        }
    }

    /// Kills it with SIGKILL, so that it can save nothing more.
    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Starts it again after a kill, on another port.
    pub fn restart(&mut self) {
        let (child, address) = spawn_server(&self.data, &self.flags);
        self.child = child;
        self.address = address;
    }

    pub fn console(&self) -> String {
        fs::read_to_string(console_path(&self.data)).unwrap()
    }

    /// The record of a table's first game.
    pub fn record(&self, code: &str) -> PathBuf {
        let ending = format!("-{code}-1.jsonl");
        let entries = fs::read_dir(self.data.path().join("served")).unwrap();
        let mut paths = entries.map(|entry| entry.unwrap().path());
        paths
            .find(|path| path.to_string_lossy().ends_with(&ending))
            .unwrap()
    }

    /// Where the server saves an open table.
    pub fn table_file(&self, code: &str) -> PathBuf {
        self.data.path().join(format!("served/tables/{code}.json"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! A port that stays the same while the server behind it is restarted on another.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use super::Server;

pub struct Relay {
    pub address: String,
    /// The address to which new connections are forwarded.
    target: Arc<Mutex<Option<String>>>,
}

/// Copies bytes one way, on a thread of its own, until either side closes.
fn forward(from: &TcpStream, to: &TcpStream) {
    let mut from = from.try_clone().unwrap();
    let mut to = to.try_clone().unwrap();
    std::thread::spawn(move || {
        let _ = std::io::copy(&mut from, &mut to);
        let _ = to.shutdown(Shutdown::Both);
    });
}

impl Relay {
    pub fn to(server: &Server) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let target = Arc::new(Mutex::new(Some(server.address.clone())));
        let relay = Relay {
            address: listener.local_addr().unwrap().to_string(),
            target: target.clone(),
        };
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Some(address) = target.lock().unwrap().clone() else {
                    continue;
                };
                if let Ok(server) = TcpStream::connect(address) {
                    forward(&client, &server);
                    forward(&server, &client);
                }
            }
        });
        relay
    }

    /// With `None` it hangs up on new connections.
    pub fn point_to(&self, server: Option<&Server>) {
        *self.target.lock().unwrap() = server.map(|server| server.address.clone());
    }
}

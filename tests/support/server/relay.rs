//! A port that stays the same while the server behind it is restarted on another.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use super::Server;

pub struct Relay {
    pub address: String,
    target: Arc<Mutex<Option<String>>>,
}

fn pump(from: &TcpStream, to: &TcpStream) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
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
                if let Some(Ok(server)) = target.lock().unwrap().as_ref().map(TcpStream::connect) {
                    pump(&client, &server);
                    pump(&server, &client);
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

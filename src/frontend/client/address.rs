//! A server's address, as people send it to each other.

use std::str::FromStr;

use tungstenite::http::uri::Authority;

const UNSUPPORTED_SCHEME: &str =
    "only http:// is spoken; to encrypt it, use an SSH tunnel or a VPN";
const MALFORMED: &str = "write it like http://127.0.0.1:7447 or http://127.0.0.1:7447/K7QF2M";

/// Such as `http://host:7447/K7QF2M`.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub server: Authority,
    /// The code of a table on that server.
    pub code: Option<String>,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Address, &'static str> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
        if !["http", "ws"].contains(&scheme) {
            return Err(UNSUPPORTED_SCHEME);
        }

        let path_start = rest.find(['/', '#']).unwrap_or(rest.len());
        let (server, path) = rest.split_at(path_start);
        let server = server.parse().map_err(|_| MALFORMED)?;
        let code = path.trim_matches(['/', '#']).to_uppercase();
        if !code.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(MALFORMED);
        }

        // `/ws` is the path of the WebSocket itself, and names no table.
        let has_code = !code.is_empty() && code != "WS";
        Ok(Address {
            server,
            code: has_code.then_some(code),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_parses(url: &str, server: &str, code: Option<&str>) {
        let address: Address = url.parse().unwrap();
        assert_eq!(address.server.as_str(), server);
        assert_eq!(address.code.as_deref(), code);
    }

    #[test]
    fn an_address_may_have_a_code() {
        assert_parses("http://127.0.0.1:7447/", "127.0.0.1:7447", None);
        assert_parses("ws://[::1]:1/ws", "[::1]:1", None);
        assert_parses("localhost:1/#k7qf2m", "localhost:1", Some("K7QF2M"));
    }

    #[test]
    fn a_wrong_scheme_server_or_code_is_refused() {
        for url in ["https://localhost", "http://", "http://localhost/../x"] {
            assert!(url.parse::<Address>().is_err(), "{url}");
        }
    }
}

//! A server's address as people pass it round.

use std::str::FromStr;

use tungstenite::http::uri::Authority;

/// Such as `http://host:7447/K7QF2M`.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub server: Authority,
    pub code: Option<String>,
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Address, &'static str> {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or(("http", url.trim()));
        if !["http", "ws"].contains(&scheme) {
            return Err("only http:// is spoken; to encrypt it, use an SSH tunnel or a VPN");
        }
        let (server, path) = rest.split_at(rest.find(['/', '#']).unwrap_or(rest.len()));
        let code = path.trim_matches(['/', '#']).to_uppercase();
        let wrong = "write it like http://127.0.0.1:7447 or http://127.0.0.1:7447/K7QF2M";
        let server = server
            .parse()
            .ok()
            .filter(|_| code.chars().all(|c| c.is_ascii_alphanumeric()))
            .ok_or(wrong)?;
        Ok(Address {
            server,
            code: Some(code).filter(|code| !code.is_empty() && code != "WS"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_have_a_code() {
        let read = |url: &str| {
            url.parse::<Address>()
                .map(|it| (it.server.to_string(), it.code))
                .ok()
        };
        assert_eq!(
            read("http://127.0.0.1:7447/"),
            Some(("127.0.0.1:7447".into(), None))
        );
        assert_eq!(read("ws://[::1]:1/ws"), Some(("[::1]:1".into(), None)));
        assert_eq!(
            read("localhost:1/#k7qf2m"),
            Some(("localhost:1".into(), Some("K7QF2M".into())))
        );
        assert_eq!(
            [
                read("https://localhost"),
                read("http://"),
                read("http://localhost/../x")
            ],
            [None, None, None]
        );
    }
}

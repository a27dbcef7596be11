//! Telling who is at the other end of a connection on loopback.

use std::net::TcpStream;

/// Only Linux tells. Root passes, since WSL relays the connections of Windows as root.
#[cfg(target_os = "linux")]
pub(crate) fn is_another_users(client: &TcpStream) -> bool {
    let (Ok(ours), Ok(theirs)) = (client.local_addr(), client.peer_addr()) else { return true };
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(std::fs::read_to_string);
    let rows = tables.iter().flatten().flat_map(|table| table.lines());
    let mut sockets = rows.filter_map(linux::Socket::parse);
    match sockets.find(|socket| socket.local == theirs && socket.remote == ours) {
        Some(socket) => !socket.is_trusted_by(rustix::process::getuid().as_raw()),
        // Either it is outside this kernel, or it has reset the connection and left no trace.
        None => client.peer_addr().is_err(),
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_another_users(_client: &TcpStream) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::net::{IpAddr, SocketAddr};

    /// A row of `/proc/net/tcp`.
    pub(crate) struct Socket {
        pub local: SocketAddr,
        pub remote: SocketAddr,
        user: u32,
        /// A socket that no process holds is listed as root's, whoever had it.
        is_held: bool,
    }

    impl Socket {
        pub(crate) fn parse(row: &str) -> Option<Self> {
            let fields: Vec<_> = row.split_whitespace().collect();
            let [_, local, remote, _, _, _, _, user, _, inode, ..] = fields[..] else {
                return None;
            };
            Some(Self {
                local: address(local)?,
                remote: address(remote)?,
                user: user.parse().ok()?,
                is_held: inode != "0",
            })
        }

        pub(crate) fn is_trusted_by(&self, user: u32) -> bool {
            const ROOT: u32 = 0;
            if self.user == ROOT { self.is_held } else { self.user == user }
        }
    }

    /// The host is written as words of 32 bits, each in the machine's byte order.
    fn address(text: &str) -> Option<SocketAddr> {
        let (host, port) = text.split_once(':')?;
        let mut bytes = Vec::new();
        for word in host.as_bytes().chunks(8) {
            bytes.extend(u32::from_str_radix(str::from_utf8(word).ok()?, 16).ok()?.to_ne_bytes());
        }
        let host = match <[u8; 4]>::try_from(bytes) {
            Ok(four) => IpAddr::from(four),
            Err(bytes) => IpAddr::from(<[u8; 16]>::try_from(bytes).ok()?).to_canonical(),
        };
        Some(SocketAddr::new(host, u16::from_str_radix(port, 16).ok()?))
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn only_we_and_a_living_root_are_trusted() {
            let is_trusted = |user: u32, inode: u32| {
                let row =
                    format!("0: 0100007F:273B 0100007F:A000 01 0:0 00:0 0 {user} 0 {inode} 1");
                Socket::parse(&row).unwrap().is_trusted_by(1000)
            };
            assert!(is_trusted(1000, 7) && is_trusted(0, 7));
            assert!(!is_trusted(1001, 7) && !is_trusted(0, 0));
        }

        #[test]
        #[cfg(target_endian = "little")]
        fn an_address_is_the_same_in_both_tables() {
            let expected = "127.0.0.1:10043".parse().ok();
            assert_eq!(address("0100007F:273B"), expected);
            assert_eq!(address("0000000000000000FFFF00000100007F:273B"), expected);
        }
    }
}

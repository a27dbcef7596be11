//! Just enough HTTP for the browser's extensions, on loopback alone.
//!
//! Each client gets a thread, so that one which stalls holds up no other.

use super::loopback;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

const MOST_HEAD_BYTES: u64 = 32 << 10;
/// How long a client may stay silent.
const PATIENCE: Duration = Duration::from_secs(10);

/// A request up to its body.
pub(crate) enum Request {
    /// It comes from an extension, or from no browser at all.
    Admitted(Head),
    Refused(Refusal),
}

pub(crate) struct Head {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
}

/// Why a request was turned away.
#[derive(Debug, PartialEq)]
pub(crate) struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

/// Gives the port. Port 0 picks a free one. `answer` gets each client, and the refusal that is
/// due to it if it is another user's.
pub(crate) fn serve(
    port: u16,
    answer: impl Fn(TcpStream, Option<Refusal>) -> io::Result<()> + Clone + Send + 'static,
) -> io::Result<u16> {
    let bind = |address: IpAddr, port| TcpListener::bind((address, port));
    let v4 = bind(Ipv4Addr::LOCALHOST.into(), port)?;
    let port = v4.local_addr()?.port();
    let v6 = match bind(Ipv6Addr::LOCALHOST.into(), port) {
        // The browser may take `localhost` for `::1`, and would then talk to the other program.
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        bound => bound.ok(),
    };
    let greet = move |client: TcpStream| {
        client.set_read_timeout(Some(PATIENCE))?;
        let stranger = loopback::is_another_users(&client).then(|| Refusal {
            status: "403 Forbidden",
            reason: "it comes from another user of this machine, or its sender left at once".into(),
        });
        answer(client, stranger)
    };
    for socket in [v4].into_iter().chain(v6) {
        let greet = greet.clone();
        thread::spawn(move || {
            for client in socket.incoming() {
                let greet = greet.clone();
                let served =
                    client.and_then(|client| thread::Builder::new().spawn(move || greet(client)));
                if served.is_err() {
                    // Out of descriptors or threads, until the stalled clients time out.
                    thread::sleep(Duration::from_millis(50));
                }
            }
        });
    }
    Ok(port)
}

/// Fails if the client leaves or stalls first.
pub(crate) fn read_request(client: &mut impl BufRead) -> io::Result<Request> {
    let refuse = |status, reason: String| Ok(Request::Refused(Refusal { status, reason }));
    let mut bytes = Vec::new();
    let mut limited = client.take(MOST_HEAD_BYTES);
    while !bytes.ends_with(b"\n\r\n") && !bytes.ends_with(b"\n\n") {
        match limited.read_until(b'\n', &mut bytes)? {
            0 if limited.limit() > 0 => return Err(ErrorKind::UnexpectedEof.into()),
            0 => {
                return refuse(
                    "431 Request Header Fields Too Large",
                    "its headers are too long".into(),
                );
            }
            _ => {}
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut parsed = httparse::Request::new(&mut headers);
    if !parsed.parse(&bytes).is_ok_and(|status| status.is_complete()) {
        return refuse("400 Bad Request", "it is not HTTP".into());
    }
    let owned = |header: &httparse::Header| {
        (header.name.to_owned(), String::from_utf8_lossy(header.value).trim().to_owned())
    };
    let head = Head {
        method: parsed.method.unwrap_or_default().into(),
        path: parsed.path.unwrap_or_default().into(),
        headers: parsed.headers.iter().map(owned).collect(),
    };
    if let Some(origin) = head.values("Origin").find(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", format!("it comes from a web page ({origin:.100})"));
    }
    Ok(Request::Admitted(head))
}

impl Head {
    pub(crate) fn values(&self, header: &str) -> impl Iterator<Item = &str> {
        let named = self.headers.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(header));
        named.map(|(_, value)| value.as_str())
    }
}

/// No page can claim an extension's origin.
fn is_extension(origin: &str) -> bool {
    origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
}

pub(crate) fn respond(mut client: &TcpStream, status: &str, body: &str) -> io::Result<()> {
    let length = body.len();
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nCache-Control: no-store\r\n\
         Connection: close\r\n\r\n{body}"
    );
    client.write_all(response.as_bytes())?;
    client.shutdown(Shutdown::Write)
}

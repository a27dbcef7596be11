//! A small HTTP server on loopback that takes the extension's posts.
//!
//! It answers as soon as a body has arrived, since the extension gives up after half a second, and
//! gives each client a thread, so that one which stalls holds up no other.

use crate::commands::loopback;
use crate::error::fixable;
use crate::scaffold::companion::MOST_BYTES;
use anyhow::Result;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

const MOST_HEAD_BYTES: u64 = 32 << 10;
/// How long a client may stay silent.
const PATIENCE: Duration = Duration::from_secs(10);

pub enum Post {
    Body(Vec<u8>),
    Refused(Refusal),
}

/// Why a request was turned away.
#[derive(Debug, PartialEq)]
pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

pub struct Listener {
    pub port: u16,
    pub posts: Receiver<Post>,
}

/// Port 0 picks a free one.
pub fn listen(port: u16) -> Result<Listener> {
    let bind = |address: IpAddr, port| TcpListener::bind((address, port));
    let explain = |error: io::Error| {
        fixable(
            format!("cannot listen on port {port}: {error}"),
            "pick another with --port; the extension also tries 10045, 10042 and 6174",
        )
    };
    let v4 = bind(Ipv4Addr::LOCALHOST.into(), port).map_err(explain)?;
    let port = v4.local_addr()?.port();
    let v6 = match bind(Ipv6Addr::LOCALHOST.into(), port) {
        // The browser may take `localhost` for `::1`, and would then post to the other program.
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(explain(error)),
        bound => bound.ok(),
    };
    let (sender, posts) = mpsc::channel();
    for socket in [v4].into_iter().chain(v6) {
        let sender = sender.clone();
        std::thread::spawn(move || accept(&socket, &sender));
    }
    Ok(Listener { port, posts })
}

fn accept(socket: &TcpListener, posts: &Sender<Post>) {
    for client in socket.incoming() {
        let posts = posts.clone();
        let served = client
            .and_then(|client| std::thread::Builder::new().spawn(move || serve(&client, &posts)));
        if served.is_err() {
            // Out of descriptors or threads, until the stalled clients time out.
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn serve(mut client: &TcpStream, posts: &Sender<Post>) -> io::Result<()> {
    client.set_read_timeout(Some(PATIENCE))?;
    let is_stranger = loopback::is_another_users(client);
    let mut post = read_post(BufReader::new(client), client)?;
    if is_stranger {
        let reason =
            "it comes from another user of this machine, or its sender left at once".into();
        post = Post::Refused(Refusal { status: "403 Forbidden", reason });
    }
    let (status, body) = match &post {
        Post::Body(_) => ("200 OK", ""),
        Post::Refused(refusal) => (refusal.status, refusal.reason.as_str()),
    };
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    // The extension may have hung up already; its problem is wanted all the same.
    _ = client.write_all((head + body).as_bytes()).and_then(|()| client.shutdown(Shutdown::Write));
    _ = posts.send(post);
    // Closing with unread data would reset the connection before the client has read our answer.
    io::copy(&mut client.take(MOST_BYTES.0 * 2), &mut io::sink()).map(drop)
}

/// The body of one request. Fails if the client leaves or stalls first.
fn read_post(mut request: impl BufRead, mut reply: impl Write) -> io::Result<Post> {
    let refuse = |status, reason: String| Ok(Post::Refused(Refusal { status, reason }));
    let mut head = Vec::new();
    let mut limited = (&mut request).take(MOST_HEAD_BYTES);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        match limited.read_until(b'\n', &mut head)? {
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
    if !parsed.parse(&head).is_ok_and(|status| status.is_complete()) {
        return refuse("400 Bad Request", "it is not HTTP".into());
    }
    let values = |name: &'static str| {
        let headers =
            parsed.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        headers.map(|header| String::from_utf8_lossy(header.value))
    };
    if let Some(origin) = values("Origin").find(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", format!("it comes from a web page ({origin:.100})"));
    }
    if parsed.method != Some("POST") {
        return refuse("405 Method Not Allowed", "only POST is served".into());
    }
    let Some(length) =
        values("Content-Length").next().and_then(|length| length.trim().parse::<u128>().ok())
    else {
        return refuse("411 Length Required", "it has no Content-Length".into());
    };
    if length > MOST_BYTES.0.into() {
        return refuse("413 Content Too Large", format!("its body is larger than {MOST_BYTES}"));
    }
    if values("Expect").any(|expect| expect.eq_ignore_ascii_case("100-continue")) {
        reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    if (request.take(length as u64).read_to_end(&mut body)? as u128) < length {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(Post::Body(body))
}

/// Browsers put an origin on every post, and no page can claim an extension's.
fn is_extension(origin: &str) -> bool {
    origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn status(head: &str) -> &'static str {
        let request = format!("{head}\r\n\r\n{{}}");
        match read_post(request.as_bytes(), io::sink()).unwrap() {
            Post::Body(_) => "200",
            Post::Refused(refusal) => &refusal.status[..3],
        }
    }

    #[test]
    fn only_extensions_and_plain_clients_may_post() {
        let post =
            |origin| status(&format!("POST / HTTP/1.1\r\ncontent-length: 2\r\nORIGIN: {origin}"));
        assert_eq!(["chrome-extension://a", "moz-extension://b"].map(post), ["200"; 2]);
        assert_eq!(["https://a.example", "null", "http://a-extension://"].map(post), ["403"; 3]);
        assert_eq!(status("POST / HTTP/1.1\r\nContent-Length: 2"), "200");
    }

    #[test]
    fn unfit_requests_are_refused_before_their_body() {
        assert_eq!(status("POST / HTTP/1.1\r\nContent-Length: 67108865"), "413");
        assert_eq!(status("POST / HTTP/1.1\r\nTransfer-Encoding: chunked"), "411");
        assert_eq!(status("GET / HTTP/1.1"), "405");
        assert_eq!(status("hello"), "400");
        assert_eq!(status(&format!("POST /{} HTTP/1.1", "x".repeat(40_000))), "431");
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn a_damaged_request_never_gives_a_body_that_was_not_sent(
            damage in prop::collection::vec((0..70usize, any::<u8>()), 0..4),
            body in prop::collection::vec(any::<u8>(), 0..30),
        ) {
            let mut request = [b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 12\r\n\r\n", &body[..]].concat();
            for &(at, byte) in &damage {
                request.insert(at.min(request.len()), byte);
            }
            let read = match read_post(&request[..], io::sink()) {
                Ok(Post::Body(body)) => Some(body),
                _ => None,
            };
            if damage.is_empty() {
                prop_assert_eq!(read.as_deref(), body.get(..12));
            } else if let Some(read @ [_, ..]) = read.as_deref() {
                prop_assert!(request.windows(read.len()).any(|sent| sent == read));
                _ = crate::scaffold::companion::parse(read);
            }
        }
    }
}

//! The server that takes the extension's posts. It answers as soon as a body has arrived, since
//! the extension gives up after half a second.

use crate::commands::http::{self, Refusal, Request};
use crate::scaffold::companion::MOST_BYTES;
use anyhow::Result;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, Sender};
use xtask_base::error::fixable;

pub(crate) enum Post {
    Body(Vec<u8>),
    Refused(Refusal),
}

pub(crate) struct Listener {
    pub port: u16,
    pub posts: Receiver<Post>,
}

/// Port 0 picks a free one.
pub(crate) fn listen(port: u16) -> Result<Listener> {
    let (sender, posts) = mpsc::channel();
    let served = http::serve(port, move |client, stranger| answer(&client, stranger, &sender));
    let port = served.map_err(|error| {
        fixable(
            format!("cannot listen on port {port}: {error}"),
            "pick another with --port; the extension also tries 10045, 10042 and 6174",
        )
    })?;
    Ok(Listener { port, posts })
}

fn answer(client: &TcpStream, stranger: Option<Refusal>, posts: &Sender<Post>) -> io::Result<()> {
    let post = read_post(BufReader::new(client), client)?;
    let post = stranger.map_or(post, Post::Refused);
    let (status, body) = match &post {
        Post::Body(_) => ("200 OK", ""),
        Post::Refused(refusal) => (refusal.status, refusal.reason.as_str()),
    };
    // The extension may have hung up already; its problem is wanted all the same.
    _ = http::respond(client, status, body);
    _ = posts.send(post);
    // Closing with unread data would reset the connection before the client has read our answer.
    io::copy(&mut client.take(MOST_BYTES.0 * 2), &mut io::sink()).map(drop)
}

/// The body of one request. Fails if the client leaves or stalls first.
fn read_post(mut request: impl BufRead, mut reply: impl Write) -> io::Result<Post> {
    let refuse = |status, reason: String| Ok(Post::Refused(Refusal { status, reason }));
    let head = match http::read_request(&mut request)? {
        Request::Admitted(head) => head,
        Request::Refused(refusal) => return Ok(Post::Refused(refusal)),
    };
    if head.method != "POST" {
        return refuse("405 Method Not Allowed", "only POST is served".into());
    }
    let Some(length) =
        head.values("Content-Length").next().and_then(|length| length.parse::<u128>().ok())
    else {
        return refuse("411 Length Required", "it has no Content-Length".into());
    };
    if length > MOST_BYTES.0.into() {
        return refuse("413 Content Too Large", format!("its body is larger than {MOST_BYTES}"));
    }
    if head.values("Expect").any(|expect| expect.eq_ignore_ascii_case("100-continue")) {
        reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    if (request.take(length as u64).read_to_end(&mut body)? as u128) < length {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(Post::Body(body))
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
        #![proptest_config(xtask_base::seeded(3000))]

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

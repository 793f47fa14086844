//! A server that goes away, and does not come back.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::time::{Duration, Instant};

use wshla_client::generic::{Blocking, Core, block};
use wshla_client::{Call, ExceptionKind, Options};
use wshla_fedpro::{Frame, FrameType};

/// Opens a session, and closes its link. The listener gets the attempts to resume.
fn broken_session() -> (Core<Blocking>, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    let opening = std::thread::spawn(move || block(Core::open(Blocking, &url, &Options::default())).unwrap());
    let (mut link, _) = listener.accept().unwrap();
    assert!(link.read(&mut [0; 100]).unwrap() > 0);
    link.write_all(&Frame::unnumbered(FrameType::NewSessionStatus, 1, &[0])).unwrap();
    (opening.join().unwrap(), listener)
}

#[test]
fn the_pause_between_attempts_stops_growing() {
    let (_rti, listener) = broken_session();
    // A pause that went on doubling would be 8 s by the last of these.
    let attempts = Vec::from_iter(listener.incoming().take(15).map(|_| Instant::now()));
    assert!(attempts[14] - attempts[13] < Duration::from_secs(3));
}

#[test]
fn a_shorter_resume_window_ends_a_wait_that_has_begun() {
    let (rti, listener) = broken_session();
    std::thread::scope(|scope| {
        let call = scope.spawn(|| block(rti.call_any(Call::ListFederationExecutions {})));
        drop(listener.accept().unwrap());
        drop(listener);
        let since = Instant::now();
        rti.limit_resume_window(Duration::ZERO);
        let error = call.join().unwrap().unwrap_err();
        assert_eq!(error.kind(), ExceptionKind::NotConnected);
        assert!(error.to_string().contains("stayed broken"), "{error}");
        assert!(since.elapsed() < Options::EXIT_RESUME_WINDOW);
    });
}

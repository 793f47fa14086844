//! Federates whose time an operator pauses or paces.

use std::io::Write;
use std::net::TcpStream;
use std::pin::{Pin, pin};

use super::saves::exercise;
use super::*;

const RUN: &str = r#"{"action": "run"}"#;
const PACE: &str = r#"{"action": "pace", "rate": 100}"#;

fn steer(server: &Server, body: &str) {
    let mut socket = TcpStream::connect(server.address()).unwrap();
    let head = format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(socket, "POST /v1/federations/road/time HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    let response = std::io::read_to_string(socket).unwrap();
    assert!(response.starts_with("HTTP/1.1 2"), "{response}");
}

/// Whether a call ends within far more round trips of its federate than it needs when nothing holds it back.
async fn ends_soon<T>(federate: &AsyncFederate, call: Pin<&mut impl Future<Output = Result<T>>>) -> bool {
    let round_trips = async {
        for _ in 0..50 {
            federate.rti().query_galt().await.unwrap();
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        outcome = call => outcome.map(|_| true).unwrap(),
        () = round_trips => false,
    }
}

#[tokio::test]
async fn a_pause_does_not_count_as_a_federate_at_a_synchronization_point() {
    let server = server();
    let alice = road(&server, "alice").step(1).connect_async().await.unwrap();
    steer(&server, r#"{"action": "pause"}"#);
    assert!(ends_soon(&alice, pin!(alice.synchronize("alone", 1))).await);
    let mut waiting = pin!(alice.synchronize("both", 2));
    assert!(!ends_soon(&alice, waiting.as_mut()).await, "she went through alone");

    let bob = road(&server, "bob").connect_async().await.unwrap();
    let both = async { tokio::try_join!(waiting, bob.synchronize("both", 2)) };
    tokio::time::timeout(LONG, both).await.unwrap().unwrap();
    let mut advance = pin!(alice.advance(1));
    assert!(!ends_soon(&alice, advance.as_mut()).await, "time is not paused");
    steer(&server, RUN);
    assert_eq!(advance.await.unwrap().time.as_f64(), 1.0);
}

#[test]
fn new_federates_restore_a_save_that_was_made_while_paced() {
    let folder = tempfile::tempdir().unwrap();
    let paced = exercise(folder.path(), false, |server| steer(server, PACE));
    assert_eq!(paced.last().unwrap(), r#"5: red {"Position":5.0}"#);
    // Such a save is restored paused.
    assert_eq!(exercise(folder.path(), true, |server| steer(server, RUN)), paced);
}

#[tokio::test]
async fn a_federate_that_restores_while_still_paced_goes_back_and_is_paused() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let alice = road(&server, "alice").step(1).saves(folder.path()).connect_async().await.unwrap();
    steer(&server, PACE);
    alice.advance(1).await.unwrap();
    alice.save("one").await.unwrap();
    alice.advance(2).await.unwrap();
    alice.advance(5).await.unwrap();
    alice.restore("one", 1).await.unwrap();
    assert_eq!(alice.time().as_f64(), 1.0);
    let mut advance = pin!(alice.advance(3));
    assert!(!ends_soon(&alice, advance.as_mut()).await, "time is not paused");
    steer(&server, RUN);
    assert_eq!(advance.await.unwrap().time.as_f64(), 3.0);
}

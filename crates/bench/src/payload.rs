//! The payload of a benchmark: the sender, a sequence number, and random bytes that differ from message to message, so
//! that compression gains nothing.

use anyhow::{Result, ensure};
use rand::{RngCore, SeedableRng};

pub const HEADER_BYTES: usize = 8;
/// Larger than deflate's window.
const RANDOM_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Payloads {
    random_bytes: Vec<u8>,
    next: Vec<u8>,
}

impl Payloads {
    pub fn new(bytes: usize) -> Self {
        let mut random_bytes = vec![0; RANDOM_BYTES + bytes];
        rand::rngs::SmallRng::seed_from_u64(0).fill_bytes(&mut random_bytes);
        Self { random_bytes, next: vec![0; bytes] }
    }

    fn body(random_bytes: &[u8], sequence: u32) -> &[u8] {
        let bytes = random_bytes.len() - RANDOM_BYTES;
        &random_bytes[sequence as usize * bytes % RANDOM_BYTES..][..bytes - HEADER_BYTES]
    }

    pub fn make(&mut self, sender: u32, sequence: u32) -> &[u8] {
        self.next[..4].copy_from_slice(&sender.to_be_bytes());
        self.next[4..HEADER_BYTES].copy_from_slice(&sequence.to_be_bytes());
        self.next[HEADER_BYTES..].copy_from_slice(Self::body(&self.random_bytes, sequence));
        &self.next
    }

    /// Checks that the payload is its sender's next one and is undamaged, and counts it. Returns its sequence number.
    pub fn accept(&self, payload: &[u8], counts: &mut [u32]) -> Result<u32> {
        ensure!(payload.len() == self.next.len(), "a payload has {} bytes", payload.len());
        let [sender, sequence] = [0, 1].map(|word| u32::from_be_bytes(payload.as_chunks().0[word]));
        ensure!(counts.get(sender as usize) == Some(&sequence), "a message was lost, repeated or reordered");
        ensure!(payload[HEADER_BYTES..] == *Self::body(&self.random_bytes, sequence), "a payload was damaged");
        counts[sender as usize] += 1;
        Ok(sequence)
    }
}

//! What the benchmarks send: a sender, a sequence number, and then a moving slice of noise, which nothing can compress.

use anyhow::{Result, ensure};
use rand::{RngCore, SeedableRng};

pub const HEADER_BYTES: usize = 8;
/// Larger than deflate's window.
const NOISE_BYTES: usize = 128 << 10;

pub struct Payloads {
    noise: Vec<u8>,
    next: Vec<u8>,
}

impl Payloads {
    pub fn new(bytes: usize) -> Self {
        let mut noise = vec![0; NOISE_BYTES + bytes];
        rand::rngs::SmallRng::seed_from_u64(0).fill_bytes(&mut noise);
        Self { noise, next: vec![0; bytes] }
    }

    fn body(noise: &[u8], sequence: u32) -> &[u8] {
        let bytes = noise.len() - NOISE_BYTES;
        &noise[sequence as usize * bytes % NOISE_BYTES..][..bytes - HEADER_BYTES]
    }

    pub fn make(&mut self, sender: u32, sequence: u32) -> &[u8] {
        self.next[..4].copy_from_slice(&sender.to_be_bytes());
        self.next[4..HEADER_BYTES].copy_from_slice(&sequence.to_be_bytes());
        self.next[HEADER_BYTES..].copy_from_slice(Self::body(&self.noise, sequence));
        &self.next
    }

    /// Checks that this is its sender's next message, whole, and counts it. Returns its sequence number.
    pub fn accept(&self, payload: &[u8], counts: &mut [u32]) -> Result<u32> {
        ensure!(payload.len() == self.next.len(), "a payload has {} bytes", payload.len());
        let [sender, sequence] = [0, 1].map(|word| u32::from_be_bytes(payload.as_chunks().0[word]));
        ensure!(counts.get(sender as usize) == Some(&sequence), "a message was lost, repeated or reordered");
        ensure!(payload[HEADER_BYTES..] == *Self::body(&self.noise, sequence), "a payload was damaged");
        counts[sender as usize] += 1;
        Ok(sequence)
    }
}

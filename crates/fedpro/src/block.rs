//! The memory that sockets are read into. Each thread keeps a pool of blocks, which saves zeroing them and page faults.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

pub const BLOCK_BYTES: usize = 256 << 10;
const MAX_POOLED: usize = 48;

thread_local! {
    static POOL: RefCell<Vec<Box<[u8]>>> = const { RefCell::new(Vec::new()) };
}

/// A buffer that returns to the pool when dropped. A reused one still holds its old bytes.
#[derive(Debug, Default)]
pub struct Block(Box<[u8]>);

impl Block {
    /// A block that starts with a copy of `start`. Its length is `size`, but at least [`BLOCK_BYTES`].
    pub fn starting_with(start: &[u8], size: usize) -> Self {
        let reused = POOL.try_with(|pool| pool.borrow_mut().pop_if(|_| size <= BLOCK_BYTES)).ok().flatten();
        let mut block = reused.unwrap_or_else(|| vec![0; size.max(BLOCK_BYTES)].into());
        block[..start.len()].copy_from_slice(start);
        Self(block)
    }

    pub fn copy_of(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if self.0.len() == BLOCK_BYTES {
            _ = POOL.try_with(|pool| {
                let mut pool = pool.borrow_mut();
                if pool.len() < MAX_POOLED {
                    pool.push(std::mem::take(&mut self.0));
                }
            });
        }
    }
}

impl Deref for Block {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Block {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl AsRef<[u8]> for Block {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

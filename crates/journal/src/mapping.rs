//! A part of a file that is mapped into memory, for writing.
//!
//! A store into such memory cannot return an error. If the file system has no room for it, or the file has been cut short,
//! the thread gets SIGBUS. Inside [`guarded`], that becomes an error instead of ending the process.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering, compiler_fence};

use memmap2::{MmapOptions, MmapRaw};

#[derive(Clone, Copy, PartialEq)]
enum Guard {
    Off,
    On,
    Faulted,
}

thread_local! {
    static GUARD: Cell<Guard> = const { Cell::new(Guard::Off) };
}

pub struct Mapping(MmapRaw);

impl Mapping {
    pub fn new(file: &File, offset: u64, len: usize) -> io::Result<Self> {
        #[cfg(unix)]
        signal::install();
        let mapping = MmapOptions::new().offset(offset).len(len).map_raw(file)?;
        // One call is much cheaper than a fault for each page.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::PopulateWrite);
        Ok(Self(mapping))
    }

    #[inline]
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        assert!(offset <= self.0.len() && bytes.len() <= self.0.len() - offset);
        // SAFETY: the range is mapped, and no reference into a mapping is ever made.
        unsafe { self.0.as_mut_ptr().add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }

    /// Sets the first eight bytes at once, and only after all that has been written before.
    #[inline]
    pub fn publish(&mut self, word: u64) {
        assert!(self.0.len() >= size_of::<u64>() && self.0.as_ptr().cast::<AtomicU64>().is_aligned());
        // SAFETY: the word is mapped and aligned, and `&mut self` keeps other accesses out.
        unsafe { AtomicU64::from_ptr(self.0.as_mut_ptr().cast()) }.store(word.to_le(), Ordering::Release);
    }
}

/// Runs stores into mappings. After an error, those mappings no longer lead to their files.
#[inline]
pub fn guarded(stores: impl FnOnce()) -> io::Result<()> {
    GUARD.set(Guard::On);
    compiler_fence(Ordering::SeqCst);
    stores();
    compiler_fence(Ordering::SeqCst);
    match GUARD.replace(Guard::Off) {
        Guard::Faulted => Err(io::Error::other("the log cannot be written; the disk may be full or faulty")),
        _ => Ok(()),
    }
}

#[cfg(unix)]
mod signal {
    use std::ffi::{c_int, c_void};
    use std::sync::OnceLock;

    use super::{GUARD, Guard};

    /// The action that SIGBUS had before, and the size of a page.
    static BEFORE: OnceLock<(libc::sigaction, usize)> = OnceLock::new();

    pub fn install() {
        // SAFETY: a `sigaction` of zeros is valid, and the handler has the signature that `SA_SIGINFO` asks for.
        BEFORE.get_or_init(|| unsafe {
            let [mut action, mut before]: [libc::sigaction; 2] = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) =
                (handle as *const () as usize, libc::SA_SIGINFO | libc::SA_ONSTACK);
            libc::sigaction(libc::SIGBUS, &action, &mut before);
            (before, libc::sysconf(libc::_SC_PAGESIZE) as usize)
        });
    }

    /// Puts ordinary memory in place of the page, so that the store succeeds when it is repeated. Any other fault comes
    /// again too, and then meets the former action.
    extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        let Some((before, page)) = BEFORE.get() else { return };
        // SAFETY: the system gives a valid `info`. Inside `guarded`, only a page of a `Mapping` can raise this signal.
        unsafe {
            let start = (*info).si_addr().map_addr(|address| address / page * page);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
            if GUARD.get() != Guard::Off
                && libc::mmap(start, *page, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) == start
            {
                GUARD.set(Guard::Faulted);
            } else {
                libc::sigaction(signal, before, std::ptr::null_mut());
            }
        }
    }
}

//! Writes to a broken connection without raising SIGPIPE, which would end a C or C++ program.

use std::io::{self, IoSlice, Read, Write};
use std::net::TcpStream;

use socket2::SockRef;

#[cfg(unix)]
const FLAGS: i32 = libc::MSG_NOSIGNAL;
#[cfg(not(unix))]
const FLAGS: i32 = 0;

/// A socket for rustls, whose writes are vectored. The standard library suppresses the signal only in a plain write.
pub struct NoSignal<'a>(pub &'a TcpStream);

impl Write for NoSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        SockRef::from(self.0).send_vectored_with_flags(slices, FLAGS)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for NoSignal<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

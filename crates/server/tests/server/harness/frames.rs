//! A client of the Federate Protocol that does only what it is told.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use bytes::Bytes;
use wshla_api::*;
use wshla_fedpro::message::{Encoded, decode_callback, decode_response};
use wshla_fedpro::{Frame, FrameType, Frames, NO_NUMBER};

use super::LONG;

pub struct Raw {
    pub stream: TcpStream,
    pub session: u64,
    pub next: u32,
    pub last_received: u32,
}

/// A frame that has been read.
#[derive(Debug)]
pub struct Received {
    pub kind: FrameType,
    pub number: u32,
    pub payload: Bytes,
}

impl Received {
    pub fn word(&self, index: usize) -> u32 {
        u32::from_be_bytes(self.payload.as_chunks().0[index])
    }

    pub fn callback(&self) -> Callback {
        assert_eq!(self.kind, FrameType::CallbackRequest);
        decode_callback(&self.payload, &self.payload, TimeType::Float64).unwrap()
    }

    pub fn reply(&self, service: Service) -> Result<Reply> {
        assert_eq!(self.kind, FrameType::CallResponse);
        decode_response(&self.payload, &self.payload[4..], service, TimeType::Float64)
    }
}

impl Raw {
    pub fn dial(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(LONG)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, session: 0, next: 0, last_received: NO_NUMBER }
    }

    pub fn open(address: SocketAddr) -> Self {
        let mut raw = Self::dial(address);
        raw.send(FrameType::NewSession, &1u32.to_be_bytes());
        let status = raw.read().unwrap();
        assert_eq!((status.kind, status.number, status.word(0)), (FrameType::NewSessionStatus, 1, 0));
        raw
    }

    pub fn join(address: SocketAddr, name: &str) -> Self {
        Self::try_join(address, name, None).unwrap()
    }

    pub fn try_join(address: SocketAddr, name: &str, token: Option<&str>) -> Result<Self> {
        let mut raw = Self::open(address);
        raw.call(Call::Connect { configuration: None, credentials: token.map(Credentials::password) })?;
        let (name, federate_type, federation) = (Some(name.into()), "test".into(), "road".into());
        raw.call(Call::JoinFederationExecution { name, federate_type, federation, modules: Vec::new() }).map(|_| raw)
    }

    /// Another handle on the connection, for a thread that only writes.
    pub fn writer(&self) -> Self {
        Self { stream: self.stream.try_clone().unwrap(), ..*self }
    }

    /// Asks to go on with this session on a new connection, and gives the status.
    pub fn resume(&mut self, address: SocketAddr) -> Received {
        self.resume_keeping(address, 0, NO_NUMBER)
    }

    /// The same, for a client that has its frames from `oldest` on, and puts `in_header` in the request's header.
    pub fn resume_keeping(&mut self, address: SocketAddr, oldest: u32, in_header: u32) -> Received {
        let (kind, payload) = (FrameType::ResumeRequest, &[self.last_received, oldest].map(u32::to_be_bytes).concat());
        let request = Frame { kind, number: NO_NUMBER, session: self.session, last_received: in_header, payload };
        self.stream = Self::dial(address).stream;
        self.stream.write_all(&request.to_bytes()).unwrap();
        self.read().unwrap()
    }

    pub fn send(&mut self, kind: FrameType, payload: &[u8]) -> u32 {
        let frame =
            Frame { kind, number: self.next, session: self.session, last_received: self.last_received, payload };
        self.stream.write_all(&frame.to_bytes()).unwrap();
        self.next += 1;
        frame.number
    }

    pub fn send_call(&mut self, call: &Call) -> u32 {
        self.send(FrameType::CallRequest, &Encoded::default().call(call, None).unwrap().to_bytes())
    }

    /// Skips the callbacks that come before the response.
    pub fn call(&mut self, call: Call) -> Result<Reply> {
        self.send_call(&call);
        std::iter::from_fn(|| self.read())
            .find(|frame| frame.kind == FrameType::CallResponse)
            .unwrap()
            .reply(call.service())
    }

    /// `None` at the end of the stream.
    pub fn read(&mut self) -> Option<Received> {
        let mut bytes = vec![0; 4];
        if self.stream.read_exact(&mut bytes).is_err_and(|error| error.kind() != std::io::ErrorKind::WouldBlock) {
            return None;
        }
        bytes.resize(u32::from_be_bytes(bytes.as_chunks().0[0]) as usize, 0);
        self.stream.read_exact(&mut bytes[4..]).unwrap();
        let frame = Frames(&bytes).next().unwrap().unwrap();
        self.session = frame.session;
        if frame.kind.is_hla() {
            self.last_received = frame.number;
        }
        Some(Received { kind: frame.kind, number: frame.number, payload: Bytes::copy_from_slice(frame.payload) })
    }
}

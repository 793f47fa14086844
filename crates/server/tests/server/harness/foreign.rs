//! Another vendor's RTI, made by disguising ours. It knows none of our settings, its handles have 1 to 304 bytes, and an
//! attribute or a parameter has another handle in each class.

use std::collections::HashMap;
use std::io::{BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;
use wshla_api::*;
use wshla_fedpro::message::{CallForm, Encoded, decode_call, decode_callback, decode_response};
use wshla_fedpro::{Frame, FrameType, Frames};

/// It leaves the bits of any time as they are.
const TIME: TimeType = TimeType::Integer64;

/// Gives the URL.
pub fn before(server: SocketAddr) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("tcp://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let (Ok(far), disguise) = (TcpStream::connect(server), Arc::<Mutex<Disguise>>::default()) else { return };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (from, to, disguise) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&disguise));
                std::thread::spawn(move || (carry(from, &to, &disguise), to.shutdown(Shutdown::Both)));
            }
        }
    });
    url
}

fn carry(from: TcpStream, mut to: &TcpStream, disguise: &Mutex<Disguise>) -> std::io::Result<()> {
    to.set_nodelay(true)?;
    let mut from = BufReader::new(from);
    loop {
        let mut bytes = vec![0; 4];
        from.read_exact(&mut bytes)?;
        bytes.resize(u32::from_be_bytes(bytes.as_chunks().0[0]) as usize, 0);
        from.read_exact(&mut bytes[4..])?;
        let bytes = Bytes::from(bytes);
        let frame = Frames(&bytes).next().unwrap().unwrap();
        let payload = disguise.lock().payload(&bytes, frame);
        to.write_all(&Frame { payload: &payload, ..frame }.to_bytes())?;
    }
}

#[derive(Default)]
struct Disguise {
    calls: HashMap<u32, (CallForm, Call, u8)>,
    classes: HashMap<ObjectInstanceHandle, u8>,
    is_revealing: bool,
    /// The class that attributes and parameters now belong to. That of parameters comes first if there are both.
    class: Option<u8>,
}

impl Disguise {
    fn payload(&mut self, bytes: &Bytes, frame: Frame<'_>) -> Vec<u8> {
        let mut encoded = Encoded::default();
        (self.is_revealing, self.class) = (frame.kind == FrameType::CallRequest, None);
        match frame.kind {
            FrameType::CallRequest => {
                let (form, mut call) = decode_call(bytes, frame.payload, TIME).unwrap();
                if let Call::Connect { configuration: Some(configuration), .. } = &mut call {
                    let ours = Extensions::parse(&configuration.settings).settings();
                    for setting in ours.chain([wshla_fedpro::lazy::SETTING.into()]) {
                        configuration.settings = configuration.settings.replace(&setting, "");
                    }
                }
                call.edit(self);
                encoded.call(&call, None).unwrap();
                self.calls.insert(frame.number, (form, call, self.class.unwrap_or_default()));
            }
            FrameType::CallResponse => {
                let ([number], payload) = frame.words().unwrap();
                let (form, call, class) = self.calls.remove(&number).unwrap();
                let Ok(mut reply) = decode_response(bytes, payload, call.service(), TIME) else {
                    return frame.payload.into();
                };
                if let (
                    Call::RegisterObjectInstance { .. } | Call::RegisterObjectInstanceWithRegions { .. },
                    Reply::Object(object),
                ) = (call, &reply)
                {
                    self.classes.insert(*object, class);
                }
                self.class = Some(class);
                reply.edit(self);
                return [&number.to_be_bytes()[..], &encoded.reply(form, &reply).to_bytes()].concat();
            }
            FrameType::CallbackRequest => {
                let mut callback = decode_callback(bytes, frame.payload, TIME).unwrap();
                if let Callback::DiscoverObjectInstance { object, class, .. } = callback {
                    self.classes.insert(object, class.as_bytes()[3]);
                }
                callback.edit(self);
                encoded.callback(&callback);
            }
            _ => return frame.payload.into(),
        }
        encoded.to_bytes().into()
    }

    /// Puts a prefix on, or takes it off. Gives our handle.
    fn prefixed<H: Handle>(&self, handle: &mut H, prefix: &[u8]) -> H {
        let given = *handle;
        if self.is_revealing {
            *handle = given.as_bytes().strip_prefix(prefix).and_then(H::from_bytes).unwrap_or_default();
            return *handle;
        }
        if given != H::default() {
            *handle = H::from_bytes(&[prefix, given.as_bytes()].concat()).unwrap();
        }
        given
    }

    /// Leaves one byte of a class's handle, or puts the others back.
    fn class<H: Handle>(&mut self, handle: &mut H) {
        let number = handle.as_bytes().last().copied().unwrap_or_default();
        let bytes = [0, 0, 0, number];
        *handle = H::from_bytes(&bytes[if self.is_revealing { 0 } else { 3 }..]).unwrap();
        self.class = Some(number);
    }
}

editors! { for Disguise, |this, value|
    (), bool, u32, f64, String, Tag, FomModule, Credentials, RtiConfiguration, ConfigurationResult, RangeBounds,
        LogicalTime, LogicalTimeInterval, TimeQuery, OrderType, ResignAction, ServiceGroup, FederationInfo, MemberInfo,
        SynchronizationPointFailureReason, SaveFailureReason, RestoreFailureReason => {};
    ObjectClassHandle, InteractionClassHandle => this.class(value);
    AttributeHandle, ParameterHandle => this.prefixed(value, &[this.class.unwrap_or_default(); 130]);
    ObjectInstanceHandle => {
        let object = this.prefixed(value, b"an object, whose handle is long: ");
        this.class = this.class.or(this.classes.get(&object).copied());
    };
    FederateHandle, DimensionHandle, TransportationTypeHandle => this.prefixed(value, b"xy");
    RegionHandle => this.prefixed(value, &[9; 300]);
    MessageRetractionHandle => this.prefixed(value, b"r");
    Retraction => this.edit(&mut value.0);
    Joined, FederateSaveStatus => this.edit(&mut value.federate);
    FederateRestoreStatus => (this.edit(&mut value.before), this.edit(&mut value.after));
    DimensionRange => this.edit(&mut value.dimension);
    AttributeRegions => (this.edit(&mut value.attributes), this.edit(&mut value.regions));
    AttributeValues, ParameterValues => *value = value.iter().map(|(mut handle, bytes)| {
        this.edit(&mut handle);
        (handle, bytes)
    }).collect();
}

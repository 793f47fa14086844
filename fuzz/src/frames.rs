//! The input is a series of steps by two joined federates, one on plain frames and one on a WebSocket. A step's first
//! byte picks the federate and what it does with the rest.

use std::any::Any;
use std::convert::Infallible;
use std::sync::LazyLock;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use wshla_api::catalogue::{Fallible, Reader};
use wshla_api::*;
use wshla_fedpro::message::{Encoded, decode_callback};
use wshla_fedpro::websocket::{Opcode, put_header};
use wshla_fedpro::{Frame, FrameType, Frames, Framing, Inbound, NO_NUMBER, PROTOCOL_VERSION, Received};
use wshla_fom::{Fom, Module};
use wshla_server::fuzzing::InMemory;

use crate::server::with_server;

/// Parts the steps. No field of the protocol starts with it.
const SEPARATOR: u8 = 0xF7;
/// Even numbers, since the lowest bit picks the federate. All other first bytes mean a call.
const RAW: u8 = 2;
const UNWRAPPED: u8 = 4;
const ACKNOWLEDGE: u8 = 6;
const RESUME: u8 = 8;
const HEARTBEAT: u8 = 10;
const TERMINATE: u8 = 12;

static FOM: LazyLock<Fom> = LazyLock::new(|| {
    let module = Module::parse("fom.xml", include_bytes!("../../crates/server/tests/server/fom.xml")).unwrap();
    Fom::new(None, Edition::Hla4, vec![module]).unwrap()
});

static OPENING: LazyLock<Vec<u8>> = LazyLock::new(|| {
    use Service::*;
    let both = [JoinFederationExecution, PublishObjectClassAttributes, SubscribeObjectClassAttributes];
    let both = both.into_iter().chain([PublishInteractionClass, SubscribeInteractionClass]);
    let first = [RegisterObjectInstance, CreateRegion, SetRangeBounds, CommitRegionModifications];
    let steps = [(0, Connect), (1, Connect), (0, CreateFederationExecution)].into_iter();
    let steps =
        steps.chain(both.flat_map(|service| [(0, service), (1, service)])).chain(first.map(|service| (0, service)));
    steps.flat_map(|(who, service)| step(who, service, false)).collect()
});

/// Arguments that fit the federation after its opening, with or without the optional ones.
struct Examples(bool);

impl Fallible for Examples {
    type Error = Infallible;
}

impl<T: Any + Default> Reader<T> for Examples {
    fn read(&mut self, _: usize) -> Result<T, Infallible> {
        let (car, chat) = (FOM.object_class_named("Car").unwrap(), FOM.interaction_class_named("Chat").unwrap());
        let (dimension, region, mut value) = (car.dimensions()[0], RegionHandle::from_number(3), T::default());
        macro_rules! by_type {
            ($($type:ty => $made:expr,)*) => {$(
                let any = &mut value as &mut dyn Any;
                if let Some(one) = any.downcast_mut::<$type>() {
                    *one = $made;
                } else if let Some(list) = any.downcast_mut::<Vec<$type>>() {
                    list.push($made);
                } else if let Some(optional) = any.downcast_mut::<Option<$type>>() {
                    *optional = self.0.then(|| $made);
                }
            )*};
        }
        by_type! {
            bool => self.0,
            String => "road".into(),
            Tag => "t".into(),
            FomModule => FomModule::Designator("fom.xml".into()),
            FederateHandle => FederateHandle::from_number(1),
            ObjectClassHandle => car.handle(),
            ObjectInstanceHandle => ObjectInstanceHandle::from_number(4),
            AttributeHandle => car.attributes()[1],
            AttributeValues => [(car.attributes()[1], "1")].into(),
            InteractionClassHandle => chat.handle(),
            ParameterHandle => chat.parameters()[0],
            ParameterValues => [(chat.parameters()[0], "1")].into(),
            TransportationTypeHandle => TransportationTypeHandle::BEST_EFFORT,
            MessageRetractionHandle => MessageRetractionHandle::from_bytes(&[0, 0, 0, 1, 0, 0, 0, 1]).unwrap(),
            DimensionHandle => dimension,
            RegionHandle => region,
            AttributeRegions => AttributeRegions { attributes: vec![car.attributes()[1]], regions: vec![region] },
            RangeBounds => RangeBounds { lower: 1, upper: 5 },
            LogicalTime => 4.0.into(),
            LogicalTimeInterval => 2.0.into(),
        }
        Ok(value)
    }
}

fn step(who: u8, service: Service, with_options: bool) -> Vec<u8> {
    let Ok(call) = Call::read(service, &mut Examples(with_options));
    let payload = Encoded::default().call(&call, None).map(Encoded::to_bytes).unwrap_or_default();
    [&[who], &payload[..], &[SEPARATOR]].concat()
}

struct Federate {
    stream: DuplexStream,
    inbound: Inbound,
    session: u64,
    next: u32,
    last_received: u32,
    callbacks: usize,
}

impl Federate {
    async fn open(server: &InMemory, framing: Framing) -> Self {
        let (stream, inbound) = (server.frames(framing), Inbound::new(framing, usize::MAX));
        let mut federate = Self { stream, inbound, session: 0, next: 0, last_received: NO_NUMBER, callbacks: 0 };
        federate.send(FrameType::NewSession, &PROTOCOL_VERSION.to_be_bytes()).await;
        federate
    }

    async fn send(&mut self, kind: FrameType, payload: &[u8]) {
        let Self { session, next: number, last_received, .. } = *self;
        self.next += 1;
        self.write(&Frame { kind, number, session, last_received, payload }.to_bytes()).await;
    }

    async fn write(&mut self, bytes: &[u8]) {
        let mut wrapped = Vec::new();
        if self.inbound.framing() == Framing::WebSocket {
            put_header(&mut wrapped, Opcode::Binary, bytes.len(), Some([0; 4]));
        }
        _ = self.stream.write_all(&[&wrapped, bytes].concat()).await;
        self.read().await;
    }

    /// Lets the server run until it has nothing to do. All that it writes must be sound.
    async fn read(&mut self) {
        let moment = Duration::from_millis(1);
        while let Ok(Ok(length @ 1..)) = tokio::time::timeout(moment, self.stream.read(self.inbound.space())).await {
            self.inbound.fill(length);
            while let Some(received) = self.inbound.next_received().unwrap() {
                let Received::Frames(bytes) = received else { continue };
                for frame in Frames(&bytes).map(Result::unwrap) {
                    self.session = frame.session;
                    self.last_received = if frame.kind.is_hla() { frame.number } else { self.last_received };
                    if frame.kind == FrameType::CallbackRequest {
                        decode_callback(&bytes, frame.payload, TimeType::Integer64).unwrap();
                        self.callbacks += 1;
                    }
                }
            }
        }
    }

    async fn take(&mut self, server: &InMemory, action: u8, rest: &[u8]) {
        match action {
            RAW => self.write(rest).await,
            UNWRAPPED => _ = self.stream.write_all(rest).await,
            ACKNOWLEDGE if rest.is_empty() => {
                self.send(FrameType::CallbackResponse, &self.last_received.to_be_bytes()).await
            }
            ACKNOWLEDGE => self.send(FrameType::CallbackResponse, rest).await,
            RESUME => {
                let framing = self.inbound.framing();
                (self.stream, self.inbound) = (server.frames(framing), Inbound::new(framing, usize::MAX));
                let received = rest.first_chunk().map_or(self.last_received, |word| u32::from_be_bytes(*word));
                self.write(&Frame::unnumbered(FrameType::ResumeRequest, self.session, &[received, 0])).await;
            }
            HEARTBEAT => self.send(FrameType::Heartbeat, rest).await,
            TERMINATE => self.send(FrameType::TerminateSession, rest).await,
            _ => self.send(FrameType::CallRequest, rest).await,
        }
    }
}

async fn play(server: &InMemory, federates: &mut [Federate; 2], input: &[u8]) {
    for (first, rest) in input.split(|byte| *byte == SEPARATOR).filter_map(<[u8]>::split_first) {
        federates[usize::from(first & 1)].take(server, first & !1, rest).await;
    }
    for federate in federates {
        federate.read().await;
    }
}

pub fn run(input: &[u8]) {
    with_server(async |server| {
        let mut federates =
            [Federate::open(server, Framing::Plain).await, Federate::open(server, Framing::WebSocket).await];
        play(server, &mut federates, &OPENING).await;
        assert_eq!(federates[1].callbacks, 1, "the opening ends with a discovery");
        play(server, &mut federates, input).await;
    });
}

pub fn seeds() -> Vec<Vec<u8>> {
    let calls = |services: &[Service], with_options| -> Vec<u8> {
        services.iter().flat_map(|service| [0, 1].map(|who| step(who, *service, with_options))).flatten().collect()
    };
    let chunks = [1, 6].into_iter().flat_map(|size| Service::ALL.chunks(size));
    let heartbeat = Frame::unnumbered(FrameType::Heartbeat, 0, &[]);
    let others = [RAW, UNWRAPPED].map(|action| [&[action + 1], &heartbeat[..]].concat());
    let session =
        [ACKNOWLEDGE + 1, RESUME + 1, RESUME, HEARTBEAT, TERMINATE].map(|action| [action, SEPARATOR]).concat();
    chunks.flat_map(|services| [calls(services, false), calls(services, true)]).chain(others).chain([session]).collect()
}

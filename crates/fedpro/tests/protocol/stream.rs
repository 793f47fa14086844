//! Cutting a byte stream into frames, and keeping frames for a resume.

use bytes::{Buf, Bytes};
use tungstenite::protocol::frame::Frame as WebSocketFrame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use wshla_api::*;
use wshla_fedpro::message::{Encoded, decode_call};
use wshla_fedpro::*;

fn frame(number: u32, payload_len: usize) -> Vec<u8> {
    let payload: Vec<u8> = (0..payload_len).map(|index| (index * 7) as u8).collect();
    Frame { kind: FrameType::CallRequest, number, session: 7, last_received: NO_NUMBER, payload: &payload }.to_bytes()
}

/// Feeds the bytes in reads of at most `read` bytes. Gives the frames' bytes, and whatever else arrived.
fn receive(mut inbound: Inbound, mut bytes: &[u8], read: usize) -> Result<(Vec<u8>, Vec<Received>), ProtocolError> {
    let (mut frames, mut others) = (Vec::new(), Vec::new());
    while !bytes.is_empty() {
        let space = inbound.space();
        let len = space.len().min(read).min(bytes.len());
        bytes.copy_to_slice(&mut space[..len]);
        inbound.fill(len);
        while let Some(received) = inbound.next_received()? {
            match received {
                Received::Frames(run) => frames.extend(Frames(&run).flat_map(|frame| frame.unwrap().to_bytes())),
                other => others.push(other),
            }
        }
    }
    Ok((frames, others))
}

fn masked(mut frame: WebSocketFrame) -> Vec<u8> {
    frame.header_mut().mask = Some([1, 2, 3, 4]);
    let mut bytes = Vec::new();
    frame.format(&mut bytes).unwrap();
    bytes
}

#[test]
fn frames_survive_any_cut_into_messages_and_reads() {
    let stream = [0, 1, 100, 5_000, 300_000, 3].map(|len| frame(1, len)).concat();
    for read in [1, 5, 4096, usize::MAX] {
        assert_eq!(receive(Inbound::new(Framing::Plain, 1 << 20), &stream, read), Ok((stream.clone(), vec![])));
        for message in [23, 125, 126, 70_000, stream.len()] {
            let pieces = stream.chunks(message).map(|piece| {
                let data = masked(WebSocketFrame::message(piece.to_vec(), OpCode::Data(Data::Binary), true));
                [data, masked(WebSocketFrame::ping("hi"))].concat()
            });
            let wire = pieces.collect::<Vec<_>>().concat();
            let (frames, others) = receive(Inbound::new(Framing::WebSocket, 1 << 20), &wire, read).unwrap();
            assert!(frames == stream, "reads of {read}, messages of {message}");
            assert_eq!(others.len(), stream.len().div_ceil(message));
            assert!(others.iter().all(|other| *other == Received::Ping(b"hi".to_vec())));
        }
    }
}

#[test]
fn an_oversized_call_is_skipped_and_the_stream_goes_on() {
    let stream = [frame(1, 10), frame(2, 100_000), frame(3, 10)].concat();
    let fault = ProtocolError::FrameTooLarge { size: 100_024, limit: 1000 };
    for read in [1, 50, usize::MAX] {
        let (frames, others) = receive(Inbound::new(Framing::Plain, 1000), &stream, read).unwrap();
        assert_eq!(frames, [frame(1, 10), frame(3, 10)].concat());
        assert_eq!(others, [Received::Oversized { session: 7, number: 2, fault: fault.clone() }]);
    }
}

#[test]
fn a_broken_stream_is_named_for_its_fault() {
    let plain = |bytes: &[u8]| receive(Inbound::new(Framing::Plain, 1000), bytes, 99).unwrap_err();
    assert_eq!(plain(&[0, 0, 0, 23]), ProtocolError::FrameTooSmall(23));
    assert_eq!(plain(&[0xFF; 24]), ProtocolError::FrameTooLarge { size: u32::MAX as usize, limit: 1000 });
    let text = masked(WebSocketFrame::message("{}", OpCode::Data(Data::Text), true));
    let fault = receive(Inbound::new(Framing::WebSocket, 1000), &text, 99).unwrap_err();
    assert!(fault.to_string().contains("binary messages only"), "{fault}");
}

fn take(log: &mut SendLog) -> Bytes {
    let mut out = Outgoing::default();
    log.take(&mut out);
    out.copy_to_bytes(out.remaining())
}

fn numbers(frames: &[u8]) -> Vec<u32> {
    Frames(frames).map(|frame| frame.unwrap().number).collect()
}

#[test]
fn a_resume_replays_only_the_missed_hla_frames_even_across_the_wrap() {
    const LAST: u32 = NO_NUMBER - 1;
    let mut log = SendLog::new(7, LAST - 1);
    for kind in [FrameType::CallRequest, FrameType::CallRequest, FrameType::Heartbeat, FrameType::CallRequest] {
        log.push(kind, None, b"x");
    }
    assert_eq!(numbers(&take(&mut log)), [LAST - 1, LAST, 0, 1]);
    log.push(FrameType::CallRequest, None, b"not yet written");
    let mut replay = |number| log.replay(number).map(|mut missed| numbers(&missed.copy_to_bytes(missed.remaining())));
    assert_eq!(replay(NO_NUMBER).unwrap(), [LAST - 1, LAST, 1, 2]);
    assert_eq!(replay(LAST - 1).unwrap(), [LAST, 1, 2]);
    assert_eq!(replay(2).unwrap(), []);
    assert_eq!((replay(LAST), log.held_bytes()), (None, 0));
}

#[test]
fn large_values_are_written_from_where_they_lie() {
    let values = AttributeValues::from([(AttributeHandle::from_number(1), vec![9; 100_000])]);
    let call = Call::UpdateAttributeValues {
        object: ObjectInstanceHandle::from_bytes(b"a handle of 20 bytes").unwrap(),
        values: values.clone(),
        tag: "after the values".into(),
        time: Some(2.5.into()),
    };
    let (mut log, mut out) = (SendLog::new(7, 0), Outgoing::default());
    log.push_message(FrameType::CallRequest, None, Encoded::default().call(&call, None).unwrap());
    log.take(&mut out);
    let mut slices = [std::io::IoSlice::new(&[]); 3];
    assert_eq!(out.chunks_vectored(&mut slices), 3);
    assert_eq!(slices[1].as_ptr(), values.packed().as_ptr());
    let bytes = out.copy_to_bytes(out.remaining());
    assert_eq!(decode_call(&bytes, &bytes[HEADER_BYTES..], TimeType::Float64).unwrap().1, call);

    for _ in 0..2 {
        log.push_message(FrameType::CallRequest, None, Encoded::default().call(&call, None).unwrap());
    }
    let mut missed = log.replay(1).unwrap();
    let missed = missed.copy_to_bytes(missed.remaining());
    assert_eq!((numbers(&missed), &missed[HEADER_BYTES..]), (vec![2], &bytes[HEADER_BYTES..]));
}

#[test]
fn callbacks_that_wait_in_several_logs_are_sent_and_replayed_as_if_each_had_its_own() {
    let mut logs = [7, 8, 7].map(|session| SendLog::new(session, 1));
    let mut encoded = Encoded::default();
    for index in 0..3000 {
        let message = encoded.callback(&Callback::FederateResigned { reason: format!("{index:1000}") });
        let mut copy = CommonCopy::new(index > 10);
        for (log, is_common) in logs.iter_mut().zip([true, true, false]) {
            log.push_callback(message, is_common.then_some(&mut copy));
            if index % 100 == 0 {
                log.push([FrameType::CallResponse, FrameType::HeartbeatResponse][index / 100 % 2], Some(1), &[]);
            }
        }
    }
    let [common, _, own] = &mut logs;
    for _ in 0..4 {
        assert_eq!(take(common), take(own));
    }
    for number in [1234, 1234, 2900] {
        let [a, b] = [&mut *common, &mut *own].map(|log| log.replay(number).unwrap());
        let [a, b] = [a, b].map(|mut missed| missed.copy_to_bytes(missed.remaining()));
        assert_eq!((numbers(&a)[0], &a), (number + 1, &b));
    }
    common.confirm(3030);
    assert_eq!(common.held_bytes(), 0);
}

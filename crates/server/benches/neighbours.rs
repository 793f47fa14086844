//! How long a federation waits while a large one works, on a server with one shard:
//! `cargo bench -p wshla-server [-- OBJECTS]`.
//!
//! The neighbour makes one round trip after another. So does a federate of a second server, which has nothing else to do,
//! and whose longest round trip shows what the machine itself adds.

use std::io::Read;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use wshla_client::*;
use wshla_server::{Config, Server};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FOM: &str = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025"><objects>
    <objectClass><name>HLAobjectRoot</name><objectClass><name>Thing</name>
        <attribute><name>state</name></attribute>
    </objectClass></objectClass>
</objects></objectModel>"#;
const WATCHERS: usize = 10;

fn start() -> Server {
    Server::start(Config { threads: NonZero::<usize>::MIN, ..Config::on_any_port() }).unwrap()
}

/// Joins a federation, and creates it if need be.
fn join(server: &Server, federation: &str, name: &str) -> Ambassador {
    let (rti, fom) =
        (connect(&server.url()).unwrap(), FomModule::File { name: "thing.xml".into(), content: FOM.into() });
    _ = rti.create_federation_execution(federation, [fom], None, None);
    rti.join_federation_execution(name, "bench", federation, []).unwrap();
    rti
}

fn thing(rti: &Ambassador) -> (ObjectClassHandle, AttributeHandle) {
    let class = rti.get_object_class_handle("Thing").unwrap();
    (class, rti.get_attribute_handle(class, "state").unwrap())
}

/// Takes callbacks until so many of a kind have come.
fn take(rti: &Ambassador, count: usize, kind: CallbackKind) {
    let callbacks = std::iter::repeat_with(|| rti.next_callback(Duration::MAX).unwrap().unwrap());
    callbacks.filter(|callback| callback.kind() == kind).take(count).for_each(drop);
}

fn register(rti: &Ambassador, count: usize, value_bytes: usize) {
    let ((class, state), value) = (thing(rti), vec![7; value_bytes]);
    rti.publish_object_class_attributes(class, [state]).unwrap();
    for first in (0..count).step_by(1000) {
        let pending = (first..count.min(first + 1000)).map(|_| rti.pipeline().register_object_instance(class, None));
        let objects: Vec<_> = Vec::from_iter(pending).into_iter().map(|it| rti.wait(it.unwrap()).unwrap()).collect();
        objects
            .into_iter()
            .for_each(|it| _ = rti.update_attribute_values(it, [(state, &value[..])], "", None).unwrap());
    }
    rti.flush().unwrap();
}

fn get(server: &Server, path: &str) -> impl Read + use<> {
    ureq::get(format!("{}{path}", server.url())).call().unwrap().into_body().into_reader()
}

/// A federate that makes round trips on a thread of its own, and the longest of them in microseconds.
struct Probe(Arc<AtomicU64>);

impl Probe {
    fn start(server: &Server) -> Self {
        let (rti, longest) = (join(server, "neighbour", "probe"), Arc::<AtomicU64>::default());
        let weak = Arc::downgrade(&longest);
        std::thread::spawn(move || {
            while let (Some(longest), start) = (weak.upgrade(), Instant::now())
                && rti.query_galt().is_ok()
            {
                longest.fetch_max(start.elapsed().as_micros() as u64, Relaxed);
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        Self(longest)
    }

    fn take_milliseconds(&self) -> f64 {
        self.0.swap(0, Relaxed) as f64 / 1e3
    }
}

/// The memory that the process has now, where the system tells it.
fn resident_mib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kib.unwrap_or(0) >> 10
}

/// Opens some streams at once, and reads the snapshot of each in turn. Gives the most memory that this has added.
fn watch(server: &Server, federation: &str, watchers: usize, objects: usize) -> u64 {
    let (before, mut most, mut buffer) = (resident_mib(), 0, vec![0; 1 << 20]);
    let path = format!("/v1/federations/{federation}/stream");
    for stream in &mut Vec::from_iter((0..watchers).map(|_| get(server, &path))) {
        // Each object has two events, of two lines each.
        let mut lines = 0;
        while lines < 4 * objects {
            let length = stream.read(&mut buffer).unwrap();
            lines += memchr::memchr_iter(b'\n', &buffer[..length]).count();
            most = most.max(resident_mib());
        }
    }
    most.saturating_sub(before)
}

fn stalls(count: usize) {
    use CallbackKind::*;
    let (server, other) = (start(), start());
    let probes = [&server, &other].map(Probe::start);
    println!("{:<34} {:>9} {:>14} {:>17}", format!("{count} objects"), "took, s", "neighbour, ms", "other server, ms");
    let step = |name: &str, work: &dyn Fn()| {
        let (_, start) = (probes.each_ref().map(Probe::take_milliseconds), Instant::now());
        work();
        let seconds = start.elapsed().as_secs_f64();
        // A round trip that was held up to the end is still to be counted.
        std::thread::sleep(Duration::from_millis(50));
        let [neighbour, other] = probes.each_ref().map(Probe::take_milliseconds);
        println!("{name:<34} {seconds:>9.2} {neighbour:>14.1} {other:>17.1}");
    };
    let both @ [owner, viewer] = &["owner", "viewer"].map(|name| join(&server, "large", name));
    let (class, state) = thing(owner);
    step("register and update", &|| register(owner, count, 16));
    step("subscribe", &|| {
        viewer.subscribe_object_class_attributes(class, [state], None, false).unwrap();
        take(viewer, count, DiscoverObjectInstance);
    });
    step("request values", &|| {
        viewer.request_class_attribute_value_update(class, [state], "").unwrap();
        viewer.flush().unwrap();
        take(owner, count, ProvideAttributeValueUpdate);
    });
    step("status, search and metrics", &|| {
        for path in ["/v1/federations/large/status", "/v1/federations/large/objects?search=none", "/metrics"] {
            get(&server, path).read_to_end(&mut Vec::new()).unwrap();
        }
    });
    step("watch", &|| _ = watch(&server, "large", 1, count));
    step("save", &|| {
        owner.request_federation_save("all", None).unwrap();
        for rti in both {
            take(rti, 1, InitiateFederateSave);
            rti.federate_save_begun().and_then(|()| rti.federate_save_complete()).unwrap();
        }
        both.iter().for_each(|rti| take(rti, 1, FederationSaved));
    });
    step("restore", &|| {
        owner.request_federation_restore("all").unwrap();
        for rti in both {
            take(rti, 1, InitiateFederateRestore);
            rti.federate_restore_complete().unwrap();
        }
        both.iter().for_each(|rti| take(rti, 1, FederationRestored));
    });
    step("unpublish", &|| {
        owner.unpublish_object_class_attributes(class, Some(vec![state])).and_then(|()| owner.flush()).unwrap();
    });
    step("resign, which deletes all", &|| {
        owner.resign_federation_execution(ResignAction::DeleteObjects).unwrap();
        take(viewer, count, RemoveObjectInstance);
    });
    step("register and update again", &|| register(viewer, count, 16));
    step("destroy, by an admin", &|| {
        _ = ureq::delete(format!("{}/v1/federations/large", server.url())).call().unwrap()
    });
}

fn watchers(count: usize) {
    let server = start();
    let owner = join(&server, "watched", "owner");
    register(&owner, count, 900);
    let start = Instant::now();
    let added = watch(&server, "watched", WATCHERS, count) as f64 / WATCHERS as f64;
    let each = start.elapsed().as_nanos() as usize / (WATCHERS * count);
    println!(
        "{WATCHERS} watchers of {count} objects of 900 bytes: {each} ns for each object, {added} MiB for each watcher"
    );
}

fn main() {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1_000_000);
    [count / 50, count / 5].into_iter().for_each(watchers);
    stalls(count);
}

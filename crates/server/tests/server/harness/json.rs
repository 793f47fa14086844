//! JSON clients, over HTTP and over a WebSocket.

use std::collections::VecDeque;
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};
use ureq::http::{Request, Response};

use super::LONG;

#[derive(Clone)]
pub struct Json {
    agent: ureq::Agent,
    url: String,
    pub headers: Vec<(&'static str, String)>,
    pub last: u64,
}

impl Json {
    pub fn new(url: &str) -> Self {
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(LONG));
        Self { agent: agent.build().into(), url: url.into(), headers: Vec::new(), last: 0 }
    }

    pub fn with(&self, name: &'static str, value: impl ToString) -> Self {
        Self { headers: [self.headers.clone(), vec![(name, value.to_string())]].concat(), ..self.clone() }
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with("authorization", format!("Bearer {token}"))
    }

    pub fn connected(&self, query: &str) -> Self {
        let (status, connected) = self.request("POST", &format!("/v1/rti/connect{query}"), "");
        assert_eq!(status, 200, "{connected}");
        self.with("wshla-session", connected["session"].as_str().unwrap())
    }

    /// A member that publishes and subscribes to everything.
    pub fn join(url: &str, name: &str) -> Self {
        let client = Self::new(url).connected("");
        joining(name).into_iter().for_each(|(service, arguments)| _ = client.ok(service, arguments));
        client
    }

    pub fn session(&self) -> &str {
        &self.headers.iter().find(|(name, _)| *name == "wshla-session").unwrap().1
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Response<ureq::Body> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        match method {
            "GET" | "DELETE" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body.as_ref()).unwrap()),
        }
        .unwrap()
    }

    /// A body that is not JSON is given as a string.
    pub fn request(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        let mut response = self.send(method, path, body);
        let text = response.body_mut().with_config().read_to_string().unwrap();
        (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(text.into()))
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        self.request("GET", path, "")
    }

    pub fn call(&self, service: &str, arguments: Value) -> (u16, Value) {
        self.request("POST", &format!("/v1/rti/{service}"), arguments.to_string())
    }

    #[track_caller]
    pub fn ok(&self, service: &str, arguments: Value) -> Value {
        let (status, result) = self.call(service, arguments);
        assert_eq!(status, 200, "{service}: {result}");
        result
    }

    pub fn next(&mut self) -> Value {
        let (_, mut polled) = self.get(&format!("/v1/callbacks?after={}&limit=1", self.last));
        assert_eq!(polled["last"], self.last + 1, "{polled}");
        self.last += 1;
        polled["callbacks"][0].take()
    }

    pub fn until(&mut self, name: &str) -> Value {
        std::iter::repeat_with(|| self.next()).find(|callback| callback["callback"] == name).unwrap()
    }
}

fn joining(name: &str) -> [(&'static str, Value); 5] {
    let attributes = json!({ "class": "Car", "attributes": ["Place", "Cargo", "Noise"] });
    [
        ("joinFederationExecution", json!({ "name": name, "federateType": "test", "federation": "road" })),
        ("publishObjectClassAttributes", attributes.clone()),
        ("subscribeObjectClassAttributes", attributes),
        ("publishInteractionClass", json!({ "class": "Chat" })),
        ("subscribeInteractionClass", json!({ "class": "Chat" })),
    ]
}

pub struct Socket {
    pub socket: WebSocket<TcpStream>,
    pub callbacks: VecDeque<Value>,
    pub session: Value,
}

impl Socket {
    pub fn open(url: &str) -> Self {
        Self::at(url, "")
    }

    pub fn at(url: &str, query: &str) -> Self {
        let stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(LONG)).unwrap();
        stream.set_nodelay(true).unwrap();
        let socket = tungstenite::client(format!("{}/v1/rpc{query}", url.replace("http", "ws")), stream).unwrap().0;
        Self { socket, callbacks: VecDeque::new(), session: Value::Null }
    }

    pub fn join(url: &str, name: &str) -> Self {
        let mut client = Self::open(url);
        client.session = client.ok("connect", json!({}))["session"].take();
        joining(name).into_iter().for_each(|(service, arguments)| _ = client.ok(service, arguments));
        client
    }

    pub fn send(&mut self, request: impl ToString) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    fn read(&mut self) -> Value {
        // The end of a child process can interrupt a read that has a timeout.
        let is_interrupted = |read: &Result<_, _>| matches!(read, Err(tungstenite::Error::Io(cause)) if cause.kind() == std::io::ErrorKind::Interrupted);
        let reads = std::iter::repeat_with(|| self.socket.read()).filter(|read| !is_interrupted(read));
        let text = reads.map(Result::unwrap).find(Message::is_text).unwrap();
        serde_json::from_slice(&text.into_data()).unwrap()
    }

    pub fn response(&mut self) -> Value {
        loop {
            match self.read() {
                mut callback if callback["method"] == "callback" => self.callbacks.push_back(callback["params"].take()),
                response => return response,
            }
        }
    }

    #[track_caller]
    pub fn ok(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params }));
        let mut response = self.response();
        assert!(response["id"] == 7 && response.get("result").is_some(), "{method}: {response}");
        response["result"].take()
    }

    pub fn next(&mut self) -> Value {
        self.callbacks.pop_front().unwrap_or_else(|| self.read()["params"].take())
    }
}

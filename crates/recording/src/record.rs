//! `wshla record`.

use std::fs::File;
use std::path::PathBuf;
use std::pin::pin;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use http_body_util::BodyExt;
use indicatif::ProgressBar;
use serde_json::{Value, json};
use wshla_tool::block_on;
use wshla_tool::remote::{Remote, path};
use wshla_tool::stop_signal;
use wshla_tool::terminal::{positive, print_line, progress};
use wshla_traffic::Frame;

use super::source::{Source, is_unanswered};
use super::writer::Writer;

/// The most that a crash of the recorder loses.
const FLUSH_INTERVAL: Duration = Duration::from_secs(1);

const INTERRUPTED: &str = "it was interrupted before the server had sent everything";

#[derive(clap::Args)]
pub struct Options {
    /// If it does not exist yet, it is recorded from its creation
    federation: String,
    /// The MCAP file to create
    file: PathBuf,
    /// End after this long [default: at Ctrl-C, or with the federation]
    #[arg(long, value_parser = positive)]
    seconds: Option<f64>,
    /// Compress with LZ4, which takes more processor time
    #[arg(long)]
    compress: bool,
    #[command(flatten)]
    remote: Remote,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

struct Recorder {
    /// The file, until the stream's header comes and the writer takes it.
    file: Option<File>,
    writer: Option<Writer>,
    compress: bool,
    flushed: Instant,
    /// The server's time of day at which the recording is to end.
    end: u64,
    progress: ProgressBar,
}

pub fn run(options: Options) -> Result<()> {
    let file = Some(super::create(&options.file)?);
    let (flushed, progress) = (Instant::now(), progress("Recording", None));
    let mut recorder = Recorder { file, writer: None, compress: options.compress, flushed, end: u64::MAX, progress };
    let outcome = block_on(recorder.record(&options));
    drop(recorder.progress);
    let (shown, Some(writer)) = (options.file.display(), recorder.writer) else {
        drop(recorder.file);
        std::fs::remove_file(&options.file)?;
        outcome?;
        bail!("nothing was recorded, since there was no federation {:?}", options.federation);
    };
    let (events, finished) = (writer.events, writer.finish());
    outcome.with_context(|| format!("{shown} ends early, after {events} events"))?;
    finished.with_context(|| format!("cannot finish {shown}"))?;
    let bytes = std::fs::metadata(&options.file)?.len();
    match options.json {
        true => print_line(&json!({ "events": events, "bytes": bytes }).to_string()),
        false => print_line(&format!("Recorded {events} events in {shown} ({}).", indicatif::BinaryBytes(bytes))),
    }
}

impl Recorder {
    async fn record(&mut self, options: &Options) -> Result<()> {
        let interrupt = stop_signal()?;
        let mut source = Source::open(&options.remote, &options.federation).await?;
        let outcome = self.follow(options, &mut source, interrupt).await;
        source.close().await;
        outcome
    }

    async fn follow(
        &mut self,
        options: &Options,
        source: &mut Source<'_>,
        interrupt: impl Future<Output = ()>,
    ) -> Result<()> {
        let remote = &options.remote;
        eprintln!("Recording {:?}. Ctrl-C ends the recording.", options.federation);
        let status = remote.open("GET", &path(&options.federation, "status", &[]), None).await;
        if let Some(misspelt) = status.err().filter(|refusal| refusal.to_string().contains("did you mean")) {
            eprintln!("warning: waiting for its creation: {misspelt}");
        }
        let mut interrupt = pin!(interrupt);
        tokio::select! {
            outcome = self.copy(source, options.seconds) => return outcome,
            () = &mut interrupt => {}
        }
        // The server may still hold many events from before Ctrl-C, so the recording ends at its present time.
        let again = stop_signal()?;
        let status = async {
            let body = remote.open("GET", &path(&options.federation, "status", &[]), None).await?;
            serde_json::from_slice::<Value>(&body.collect().await?.to_bytes())?["at"].as_f64().context("it has no time")
        };
        match status.await {
            Ok(now) => self.end = self.end.min((now * 1e9) as u64),
            Err(_) if self.writer.is_none() => return Ok(()),
            Err(failure) if is_unanswered(&failure) => return Err(failure.context(INTERRUPTED)),
            Err(_) => {}
        }
        self.progress.set_message("(taking the rest; Ctrl-C again gives that up)");
        tokio::select! {
            outcome = self.copy(source, None) => outcome,
            () = again => bail!(INTERRUPTED),
        }
    }

    /// Copies the stream to the file. Cancelling it loses nothing.
    async fn copy(&mut self, source: &mut Source<'_>, mut seconds: Option<f64>) -> Result<()> {
        loop {
            source.receive().await?;
            while let Some(frame) = source.next_frame()? {
                match (frame, &mut self.writer) {
                    (Frame::Event(event), Some(writer)) => writer.event(event)?,
                    (Frame::Module(module), Some(writer)) => writer.module(module)?,
                    (Frame::Tick(at), _) if at >= self.end => return Ok(()),
                    (Frame::Tick(at), Some(writer)) => {
                        self.end = seconds.take().map_or(self.end, |seconds| at.saturating_add((seconds * 1e9) as u64));
                        self.progress.set_position(writer.events);
                        if self.flushed.elapsed() >= FLUSH_INTERVAL {
                            self.flushed = Instant::now();
                            writer.flush()?;
                        }
                    }
                    (Frame::Tick(_), None) => self.progress.set_message("(the federation does not exist yet)"),
                    (Frame::Header(header), writer @ None) => {
                        *writer = self.file.take().map(|file| Writer::new(file, header, self.compress)).transpose()?;
                        self.progress.set_message("");
                    }
                    (Frame::End, _) => return Ok(()),
                    (Frame::Failure(reason), _) => bail!("{}", wshla_tool::terminal::printable(&reason)),
                    _ => bail!("the server's stream is out of order"),
                }
            }
        }
    }
}

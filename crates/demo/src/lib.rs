//! `wshla demo`: a star and four planets, each a federate on a binding of its own, in lockstep.

mod body;
mod display;

use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use body::{Body, BodyFederate, FEDERATION, RunConfig, State};
use display::OrbitDisplay;
use wshla_bench::clients::Binding;
use wshla_server::{Config, Server, TapItem};
use wshla_tool::block_on;
use wshla_tool::stop_signal;

const STEP_DURATION: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct Options {
    /// Run this many steps as fast as they go, and print a summary [default: until Ctrl-C, at 100 a second]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The address to listen on
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:0")]
    listen: String,
}

/// The planets start on slightly elliptical orbits. The star's velocity makes the total momentum zero.
fn bodies() -> Vec<Body> {
    let planets = [
        ("Ember", Binding::Ws, 0.6),
        ("Tide", Binding::JsonWs, 1.0),
        ("Dune", Binding::JsonHttp, 1.5),
        ("Frost", Binding::Soap, 2.1),
    ];
    let planet = |(index, (name, binding, radius)): (i32, (_, _, f64))| {
        let ((sin, cos), speed) = ((2.4 * f64::from(index)).sin_cos(), 0.95 / radius.sqrt());
        let (position, velocity) = ([radius * cos, radius * sin], [-speed * sin, speed * cos]);
        Body { name, binding, start: State { mass: 5e-4, position, velocity } }
    };
    let planets: Vec<_> = (0..).zip(planets).map(planet).collect();
    let velocity =
        [0, 1].map(|axis| planets.iter().map(|planet| -planet.start.mass * planet.start.velocity[axis]).sum());
    let star = Body { name: "Sol", binding: Binding::Tcp, start: State { mass: 1.0, position: [0.0; 2], velocity } };
    [vec![star], planets].concat()
}

fn how_to_join(url: &str) -> String {
    format!(
        r#"The federation "{FEDERATION}" is at {url} (Federate Protocol, /soap?wsdl, /openapi.json).
Join it from another terminal, and give Tide a push:

curl {url}/v1/rpc -d '[{{"method":"connect"}},
 {{"method":"joinFederationExecution","params":{{"federation":"{FEDERATION}","federateType":"me"}}}},
 {{"method":"publishInteractionClass","params":{{"class":"Boost"}}}},
 {{"method":"sendInteraction","params":{{"class":"Boost","values":{{"Body":"Tide"}}}}}},
 {{"method":"resignFederationExecution","params":{{"action":"NoAction"}}}},{{"method":"disconnect"}}]'
"#
    )
}

pub fn run(options: Options) -> Result<()> {
    let server = Server::start(Config { listen: options.listen, ..Config::default() })?;
    let (url, bodies) = (server.url(), bodies());
    let join = |(index, body): (usize, &Body)| body.join(&url, index == 0);
    let mut federates = bodies.iter().enumerate().map(join).collect::<Result<Vec<_>>>()?;
    let step_duration = if options.steps.is_some() { Duration::ZERO } else { STEP_DURATION };
    let config = RunConfig { steps: options.steps.unwrap_or(u64::MAX), step_duration, stop: AtomicBool::new(false) };
    let (watcher, began) = (server.watch(FEDERATION)?, Instant::now());
    println!("{}", how_to_join(&url));
    std::thread::scope(|scope| {
        let (ended, mut endings) = tokio::sync::mpsc::unbounded_channel();
        for body in &mut federates {
            let (ended, config) = (ended.clone(), &config);
            scope.spawn(move || ended.send(body.run(config)));
        }
        drop(ended);
        let all_ended = async {
            while endings.recv().await.transpose()?.is_some() {}
            anyhow::Ok(())
        };
        let outcome = block_on(async {
            let stop = stop_signal()?;
            let shown = async {
                tokio::select! { () = stop => {}, shown = show(watcher, &bodies, &url, options.steps.is_none()) => shown? }
                config.stop.store(true, Ordering::Relaxed);
                std::future::pending().await
            };
            tokio::select! { outcome = all_ended => outcome, failure = shown => failure }
        });
        // If one federate has failed, stopping the server ends the waits of the others.
        drop(server);
        outcome
    })?;
    summarize(&bodies, &federates, began.elapsed());
    Ok(())
}

/// Draws the federation's traffic as it comes. Without a terminal, it prints a line each second.
async fn show(mut watcher: wshla_server::Watcher, bodies: &[Body], url: &str, is_live: bool) -> Result<()> {
    let size = terminal_size::terminal_size().filter(|_| std::io::stdout().is_terminal());
    let (mut display, mut drawn) = (OrbitDisplay::new(bodies), Instant::now());
    loop {
        if let TapItem::Batch(batch) = watcher.next().await.ok_or_else(|| anyhow!("the federation has ended"))? {
            batch.events().for_each(|event| display.record(&event));
        }
        match size.filter(|_| is_live) {
            Some((width, height)) if drawn.elapsed() >= Duration::from_millis(33) => {
                let picture = display.draw(width.0.into(), height.0.into(), &how_to_join(url));
                std::io::stdout().write_all(picture.as_bytes()).and_then(|()| std::io::stdout().flush())?;
            }
            None if drawn.elapsed() >= Duration::from_secs(1) => writeln!(std::io::stdout(), "{}", display.line())?,
            _ => continue,
        }
        drawn = Instant::now();
    }
}

fn summarize(bodies: &[Body], federates: &[BodyFederate], took: Duration) {
    println!("\n{:<8}{:<11}{:>8}{:>13}{:>9}{:>9}", "body", "binding", "steps", "reflections", "x", "y");
    for (Body { name, binding, .. }, federate) in bodies.iter().zip(federates) {
        let [x, y] = federate.state.position;
        println!("{name:<8}{:<11}{:>8}{:>13}{x:>9.3}{y:>9.3}", binding.name(), federate.steps, federate.reflections);
    }
    let before: f64 = bodies.iter().map(|body| body.start.angular_momentum()).sum();
    let after: f64 = federates.iter().map(|federate| federate.state.angular_momentum()).sum();
    let (steps, seconds, drift) = (federates[0].steps, took.as_secs_f64(), (after / before - 1.0).abs());
    println!("\n{steps} steps in {seconds:.2} s. The angular momentum changed by {drift:.0e} of itself.");
}

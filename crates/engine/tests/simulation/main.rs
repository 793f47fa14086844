//! The engine among simulated federates, links and clocks. Each run is decided by its seed.

mod federate;
mod journal;
mod services;
mod world;

use world::{Outcome, Scenario, run};

const USUAL: Scenario =
    Scenario { messages: 100, cuts_links: true, has_stalled_receiver: false, is_inspected: false, crashes: 0.0 };

/// [`run`] itself checks each message as it arrives, and each call's one response.
#[test]
fn nothing_reliable_is_lost_or_repeated_through_cut_links_and_slow_receivers() {
    let outcomes: Vec<_> = (0..40).map(|seed| run(seed, USUAL)).collect();
    assert!(outcomes.iter().all(|outcome| outcome.lost.is_empty()));
    let total = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let (resumes, blocks, conflated) = (total(|it| it.resumes), total(|it| it.blocks), total(|it| it.conflated));
    assert!(resumes > 1000 && blocks > 100 && conflated > 100, "{resumes} {blocks} {conflated}");
}

#[test]
fn the_same_inputs_give_the_same_bytes() {
    for seed in 0..5 {
        assert!(run(seed, USUAL).bytes == run(seed, USUAL).bytes, "seed {seed}");
        assert!(run(seed, USUAL).bytes != run(seed + 100, USUAL).bytes, "seed {seed}");
    }
}

#[test]
fn reading_the_engine_changes_no_byte() {
    for seed in 0..5 {
        assert!(run(seed, USUAL).bytes == run(seed, Scenario { is_inspected: true, ..USUAL }).bytes, "seed {seed}");
    }
}

#[test]
fn a_crash_after_any_input_changes_no_byte_of_cut_links_and_slow_receivers() {
    for (seed, messages, crashes) in [(0, 20, 1.0), (1, 100, 0.05), (2, 100, 0.05)] {
        let [calm, crashed] = [0.0, crashes].map(|crashes| run(seed, Scenario { messages, crashes, ..USUAL }));
        assert!(calm.bytes == crashed.bytes && calm.resumes > 0 && calm.blocks > 0, "seed {seed}");
    }
}

#[test]
fn a_receiver_that_takes_nothing_is_evicted_and_the_others_lose_nothing() {
    for seed in 0..2 {
        let outcome = run(seed, Scenario { messages: 1600, cuts_links: false, has_stalled_receiver: true, ..USUAL });
        let [(federate, reason)] = &outcome.lost[..] else { panic!("seed {seed}: {:?}", outcome.lost) };
        assert!(federate == "stalled" && reason.contains("evicted"), "seed {seed}: {federate}: {reason}");
    }
}

//! Pausing, stepping and pacing.

use std::time::Duration;

use wshla_rti::{Limits, TimeCommand, TimeControl};

use crate::story::*;

const RUN: TimeCommand = TimeCommand::Run {};
const PAUSE: TimeCommand = TimeCommand::Pause {};
const STEP: TimeCommand = TimeCommand::Step { by: None };

/// Regulating with a lookahead of 1, and constrained.
const BOTH: (Option<i64>, bool) = (Some(1), true);
const CONSTRAINED: (Option<i64>, bool) = (None, true);

fn step_by(by: f64) -> TimeCommand {
    TimeCommand::Step { by: Some(by) }
}

fn pace(rate: f64) -> TimeCommand {
    TimeCommand::Pace { rate, catch_up: false }
}

fn paused_at(time: i64) -> TimeControl {
    TimeControl::Paused { time: time.into() }
}

impl World {
    fn try_control(&self, command: TimeCommand) -> Result<TimeControl> {
        self.input(|rti| rti.control_time(command).map(|()| rti.time_control()))
    }

    #[track_caller]
    fn control(&self, command: TimeCommand) -> TimeControl {
        self.try_control(command).unwrap()
    }

    fn time_control(&self) -> TimeControl {
        self.host().rti.time_control()
    }

    fn timer_ms(&self) -> Option<u128> {
        self.host().rti.next_timer().map(|timer| timer.as_millis())
    }

    fn order_restore(&self, label: &str) -> Result<()> {
        let snapshot = self.host().disk.as_ref().unwrap()[label].clone();
        self.input(|rti| rti.order_restore(label.into(), snapshot))
    }

    fn why(&self, now_ms: u64) -> Vec<String> {
        let stalls = self.host().rti.stalls(Duration::ZERO, Duration::from_millis(now_ms));
        assert!(stalls.iter().all(|stall| !stall.deadlock));
        stalls.into_iter().flat_map(|stall| stall.sentences).collect()
    }
}

impl Federate {
    /// Asks for a time, and checks that the grant takes exactly so long.
    #[track_caller]
    fn is_granted_after(&self, time: i64, milliseconds: u64) {
        self.tar(time);
        if milliseconds > 0 {
            self.world.wait_ms(milliseconds - 1);
            self.hears(&[]);
            self.world.wait_ms(1);
        }
        self.hears(&[&format!("timeAdvanceGrant {time}")]);
    }
}

fn complete_restore(federates: &[&Federate]) {
    forget(federates);
    federates.iter().for_each(|federate| _ = federate.call(FederateRestoreComplete {}));
}

#[test]
fn a_pause_holds_every_kind_of_request_and_a_step_lets_it_through() {
    for request in [Federate::tar, Federate::tara, Federate::nmr, Federate::nmra] {
        let world = World::new();
        let [a, behind] = with_roles(&world, [CONSTRAINED; 2]);
        a.is_granted_after(10, 0);
        assert_eq!(world.control(PAUSE), paused_at(10));
        request(&a, 11);
        request(&behind, 10);
        a.hears(&[]);
        behind.hears(&["timeAdvanceGrant 10"]);
        assert_eq!(world.timer_ms(), None);
        assert_eq!(world.control(STEP), paused_at(11));
        a.hears(&["timeAdvanceGrant 11"]);
        request(&a, 14);
        assert_eq!(world.control(step_by(2.0)), paused_at(13));
        assert_eq!(world.control(PAUSE), paused_at(11));
        a.hears(&[]);
        assert_eq!(world.control(RUN), TimeControl::Running);
        a.hears(&["timeAdvanceGrant 14"]);
    }
}

#[test]
fn messages_come_up_to_the_paused_time_and_a_step_goes_to_the_next_message_that_is_waited_for() {
    let world = World::new();
    world.control(PAUSE);
    let [free, long, next] = with_roles(&world, [(Some(1), false), CONSTRAINED, CONSTRAINED]);
    free.send("Event", "@3");
    free.send("Event", "@4");
    free.is_granted_after(50, 0);
    long.tara(20);
    next.nmr(20);
    long.hears(&[]);
    assert_eq!(world.control(STEP), paused_at(3));
    long.hears(&["receiveInteraction Event @3 TSO"]);
    next.hears(&["receiveInteraction Event @3 TSO", "timeAdvanceGrant 3"]);
}

#[test]
fn a_step_passes_over_a_message_that_nobody_will_get() {
    let world = World::new();
    world.control(PAUSE);
    let [free, a] = with_roles(&world, [(Some(1), false), CONSTRAINED]);
    let retraction = free.send("Event", "@3").retraction();
    free.send("Event", "@4");
    free.retract(retraction);
    free.tar(50);
    a.nmr(20);
    assert_eq!(world.control(STEP), paused_at(4));
    a.hears(&["receiveInteraction Event @4 TSO", "timeAdvanceGrant 4"]);
}

#[test]
fn a_flush_is_granted_no_further_than_the_paused_time() {
    let world = World::new();
    let [free, a] = with_roles(&world, [(Some(1), false), CONSTRAINED]);
    free.send("Event", "@7");
    free.tar(50);
    world.control(step_by(3.0));
    a.flush(10);
    a.hears(&["receiveInteraction Event @7 TSO", "flushQueueGrant 3 7"]);
}

#[test]
fn galt_and_lits_follow_a_pause_and_a_pace() {
    let world = World::new();
    let [a, free] = with_roles(&world, [CONSTRAINED, (None, false)]);
    let bounds = || [a.time_from(QueryGalt {}), a.time_from(QueryLits {})];
    a.is_granted_after(4, 0);
    world.control(PAUSE);
    assert_eq!(bounds(), [Some(5); 2]);
    free.regulate(3);
    world.control(pace(1.0));
    a.tar(100);
    world.wait_ms(1000);
    assert_eq!(bounds(), [Some(6); 2]);
    world.wait_ms(9000);
    assert_eq!(bounds(), [Some(7); 2]);
    free.call(DisableTimeRegulation {});
    world.control(RUN);
    assert_eq!(bounds(), [None; 2]);
}

#[test]
fn a_pause_is_no_member_and_no_regulator() {
    let world = World::switched("!nonRegulatedGrant");
    world.control(PAUSE);
    let [a] = with_roles(&world, [CONSTRAINED]);
    assert_eq!(world.host().rti.members().len(), 1);
    a.tar(1);
    world.control(step_by(5.0));
    a.hears(&[]);
    assert_eq!(a.time_from(QueryGalt {}), None);
    world.join("b").regulate(2);
    a.hears(&["timeAdvanceGrant 1"]);
}

#[test]
fn a_late_joiner_takes_its_roles_during_a_pause_and_the_pause_ends_with_the_last_federate() {
    let world = World::new();
    let [a] = with_roles(&world, [CONSTRAINED]);
    a.is_granted_after(10, 0);
    world.control(PAUSE);
    let late = world.join("late");
    late.regulate(0);
    late.constrain();
    late.tar(12);
    late.hears(&["timeRegulationEnabled 11", "timeConstrainedEnabled 11"]);
    assert_eq!(world.control(PAUSE), paused_at(10));
    late.call(DisableTimeConstrained {});
    late.hears(&["timeAdvanceGrant 12"]);
    a.resign(NoAction);
    assert_eq!(world.time_control(), paused_at(10));
    late.resign(NoAction);
    assert_eq!(world.time_control(), TimeControl::Running);
}

#[test]
fn a_refused_command_changes_nothing() {
    let world = World::new();
    let [a] = with_roles(&world, [CONSTRAINED]);
    let bad = [STEP, step_by(0.5), step_by(f64::NAN), pace(0.0), pace(-1.0), pace(f64::INFINITY)];
    for command in bad {
        assert_eq!(world.try_control(command).unwrap_err().kind(), InvalidLogicalTime);
    }
    a.is_granted_after(1, 0);
}

#[test]
fn a_pace_starts_with_the_first_advance_and_has_a_timer_only_while_someone_waits() {
    for catch_up in [false, true] {
        let world = World::new();
        world.control(TimeCommand::Pace { rate: 2.0, catch_up });
        world.wait_ms(30_000);
        let [a] = with_roles(&world, [BOTH]);
        world.wait_ms(30_000);
        assert_eq!((world.time_control(), world.timer_ms()), (TimeControl::Paced { time: 0.into(), rate: 2.0 }, None));
        a.tar(1);
        assert_eq!(world.timer_ms(), Some(60_500));
        world.wait_ms(500);
        a.hears(&["timeAdvanceGrant 1"]);
        assert_eq!(world.timer_ms(), None);
    }
}

#[test]
fn a_pace_makes_up_for_a_stall_only_if_asked_to() {
    for (catch_up, waits) in [(false, [0, 1000, 1000, 1000]), (true, [0, 0, 0, 500])] {
        let world = World::new();
        let [a] = with_roles(&world, [BOTH]);
        world.control(TimeCommand::Pace { rate: 1.0, catch_up });
        a.is_granted_after(1, 1000);
        world.wait_ms(3500);
        (2..).zip(waits).for_each(|(time, wait)| a.is_granted_after(time, wait));
    }
}

#[test]
fn neither_jitter_nor_a_federate_that_trails_slows_a_pace() {
    let world = World::new();
    let [a, trailing] = with_roles(&world, [CONSTRAINED; 2]);
    world.control(pace(1.0));
    a.tar(10);
    world.wait_ms(10_080);
    a.hears(&["timeAdvanceGrant 10"]);
    world.wait_ms(5000);
    trailing.is_granted_after(1, 0);
    a.is_granted_after(20, 4920);
}

#[test]
fn a_flush_by_a_federate_that_is_past_the_pace_hides_no_stall() {
    let world = World::new();
    let [a, ahead] = with_roles(&world, [CONSTRAINED, (None, false)]);
    world.control(pace(1.0));
    ahead.is_granted_after(100, 0);
    ahead.constrain();
    ahead.flush(100);
    a.is_granted_after(1, 1000);
    world.wait_ms(5000);
    a.is_granted_after(2, 0);
    a.is_granted_after(3, 1000);
}

#[test]
fn fractional_and_extreme_rates_keep_time() {
    let world = World::new();
    let [a] = with_roles(&world, [BOTH]);
    world.control(pace(0.4));
    (1..4).for_each(|time| a.is_granted_after(time, 2500));
    world.control(pace(f64::MIN_POSITIVE));
    a.tar(i64::MAX);
    assert!(world.timer_ms() > Some(1 << 40));
    world.control(pace(f64::MAX));
    world.wait_ms(1);
    a.hears(&[&format!("timeAdvanceGrant {}", i64::MAX)]);
}

#[test]
fn each_timer_of_a_pace_gives_its_grant_in_spite_of_rounding() {
    let world = World::create(vec![town()], TimeType::Float64, Limits::default());
    let [a] = with_roles(&world, [CONSTRAINED]);
    world.control(pace(0.7));
    for step in 1..200 {
        a.call(TimeAdvanceRequest { time: (f64::from(step) * 0.1).into() });
        world.input(|rti| rti.set_clock(rti.next_timer().unwrap()));
        assert_eq!(a.take().len(), 1);
    }
}

#[test]
fn a_pause_stops_at_the_latest_grant_unless_all_wait_for_the_pace() {
    let world = World::new();
    let [a] = with_roles(&world, [BOTH]);
    world.control(pace(1.0));
    a.tar(10);
    world.wait_ms(6000);
    assert_eq!(world.control(PAUSE), paused_at(6));
    world.wait_ms(60_000);
    world.control(pace(2.0));
    assert_eq!(world.timer_ms(), Some(68_000));
    world.wait_ms(60_000);
    assert_eq!(world.control(PAUSE), paused_at(10));
}

#[test]
fn why_names_the_operator_and_looking_needs_no_clock() {
    let world = World::new();
    world.control(PAUSE);
    let [a] = with_roles(&world, [BOTH]);
    a.tar(10);
    assert_eq!(world.why(2000), [r#""a" has waited 2.0 s for time 10."#, "An operator has paused time at 0."]);
    world.control(pace(2.0));
    for now_ms in [2000, 5001] {
        assert_eq!(world.why(now_ms)[1..], ["An operator has paced time at 2 a second."]);
    }
    let status = world.host().rti.status(Duration::from_secs(3));
    assert_eq!((status.control, status.federates[0].seconds), (TimeControl::Paced { time: 6.into(), rate: 2.0 }, 3.0));
    assert_eq!(world.time_control(), TimeControl::Paced { time: 0.into(), rate: 2.0 });
}

#[test]
fn a_timed_save_waits_for_the_pause_and_cannot_be_in_the_past_of_another() {
    let world = World::new();
    let [free, a] = with_roles(&world, [(None, false), CONSTRAINED]);
    world.control(step_by(8.0));
    a.is_granted_after(8, 0);
    free.request_save("one", Some(8)).fails(LogicalTimeAlreadyPassed);
    free.request_save("one", Some(10));
    a.tara(11);
    a.hears(&[]);
    world.control(step_by(2.0));
    complete_save(&[&a, &free]);
    a.hears(&["initiateFederateSave one @10", "federationSaved"]);
}

/// A federate that has saved at time 2 under a command, while it waits for time 3.
fn saved_under(command: TimeCommand) -> (World, Federate) {
    let world = World::new();
    let [a] = with_roles(&world, [BOTH]);
    a.is_granted_after(2, 0);
    world.control(command);
    a.request_save("one", None);
    a.tar(3);
    assert_eq!(world.try_control(RUN).unwrap_err().kind(), SaveInProgress);
    complete_save(&[&a]);
    world.control(RUN);
    a.tar(50);
    (world, a)
}

#[test]
fn a_save_made_while_paused_or_paced_is_restored_paused_by_a_federate_or_an_operator() {
    for (command, by_operator) in [(PAUSE, false), (PAUSE, true), (pace(1.0), false), (pace(1.0), true)] {
        let (world, a) = saved_under(command);
        if by_operator {
            world.order_restore("one").unwrap()
        } else {
            _ = a.request_restore("one")
        }
        complete_restore(&[&a]);
        world.wait_ms(60_000);
        a.hears(&["federationRestored"]);
        assert_eq!(world.time_control(), paused_at(2));
        world.control(STEP);
        a.hears(&["timeAdvanceGrant 3"]);
    }
}

#[test]
fn only_an_operator_ends_a_pause_or_a_pace_by_restoring_a_save_that_has_none() {
    // While time runs free, the grant of 3 is in the save.
    for (command, after) in [(PAUSE, paused_at(3)), (pace(1.0), TimeControl::Paced { time: 3.into(), rate: 1.0 })] {
        let (world, a) = saved_under(RUN);
        world.control(command);
        restore(&[&a], "one");
        assert_eq!(world.time_control(), after);
        world.order_restore("one").unwrap();
        complete_restore(&[&a]);
        assert_eq!(world.time_control(), TimeControl::Running);
    }
}

#[test]
fn a_failed_restore_leaves_the_control_of_time_as_it_was() {
    for (saved, present) in [(RUN, PAUSE), (RUN, pace(1.0)), (PAUSE, pace(1.0)), (PAUSE, RUN)] {
        let (world, a) = saved_under(saved);
        let before = world.control(present);
        world.order_restore("one").unwrap();
        a.call(FederateRestoreNotComplete {});
        world.join("b");
        let refusal = world.order_restore("one").unwrap_err();
        assert_eq!(
            refusal.message(),
            r#"the save has federates of the types ["model"], but ["model", "model"] are joined"#
        );
        assert_eq!(world.time_control(), before);
    }
}

/// The first release made these with its `wshla controller` joined. In both, a and b stand at time 3 and wait for 5, b
/// has discovered the MOM's three federate objects, and an `Event` at 5 is queued for b. The point `ready` is pending.
/// The controller has achieved it in the paused save, and has not yet been told of it in the paced one.
const WITH_CONTROLLER: [(&[u8], &[&str], &str); 2] = [
    (include_bytes!("controller-paused.save"), &[], "#4"),
    (include_bytes!("controller-paced.save"), &["announceSynchronizationPoint ready"], "#2"),
];

#[test]
fn a_save_that_holds_a_controller_restores_paused_and_without_it() {
    for ((save, withheld, object), by_operator) in
        WITH_CONTROLLER.into_iter().flat_map(|one| [(one, false), (one, true)])
    {
        let world = World::new();
        world.host().disk = Some([("old".into(), save.into())].into());
        let [a, b] = world.federates();
        if by_operator {
            world.order_restore("old").unwrap()
        } else {
            _ = a.request_restore("old")
        }
        let tap = world.tap();
        complete_restore(&[&a, &b]);
        b.hears(&[&["federationRestored"], withheld, &[&format!("removeObjectInstance {object}")]].concat());
        assert_eq!((world.time_control(), world.host().rti.members().len()), (paused_at(3), 2));
        tap.hears(&[]);

        a.achieve("ready");
        b.achieve("ready");
        world.control(STEP);
        b.hears(&["federationSynchronized ready", "receiveInteraction Event @5 TSO", "timeAdvanceGrant 5"]);
        let late = world.join("wshla controller");
        late.subscribe("HLAmanager.HLAfederate", "HLAfederateName");
        assert_eq!(late.heard().len(), 3, "it discovers a, b and itself");
    }
}

#[test]
fn a_save_that_holds_only_a_controller_pauses_an_empty_federation() {
    let world = World::new();
    world.input(|rti| rti.order_restore("old".into(), include_bytes!("controller-alone.save").into())).unwrap();
    let [a] = with_roles(&world, [BOTH]);
    a.tar(1);
    a.hears(&[]);
    assert_eq!(world.time_control(), paused_at(0));
}

#[test]
fn a_federate_may_have_the_type_of_the_controller() {
    let world = World::new();
    let a = world.try_join("wshla controller", "wshla controller", Hla4, vec![]).unwrap();
    a.request_save("one", None);
    complete_save(&[&a]);
    restore(&[&a], "one");
    assert_eq!((world.time_control(), world.host().rti.members().len()), (TimeControl::Running, 1));
}

//! The names that the federate has reserved and not yet used.

use foldhash::HashMap;
use wshla_api::*;

#[derive(Default)]
pub struct Reservations(HashMap<String, Reservation>);

#[derive(Default)]
struct Reservation {
    /// How many of its requests await their callbacks.
    requests: u32,
    /// The name has been used or released since the last request.
    is_spent: bool,
}

pub fn is_legal(name: &str) -> bool {
    object_name::check_legal(name).is_ok()
}

impl Reservations {
    pub fn is_held(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|reservation| reservation.requests == 0)
    }

    pub fn on_send(&mut self, call: &Call) {
        match call {
            Call::ReserveObjectInstanceName { name } => self.request(name),
            Call::ReserveMultipleObjectInstanceNames { names } => names.iter().for_each(|name| self.request(name)),
            Call::ReleaseObjectInstanceName { name }
            | Call::RegisterObjectInstance { name: Some(name), .. }
            | Call::RegisterObjectInstanceWithRegions { name: Some(name), .. } => self.spend(name),
            Call::ReleaseMultipleObjectInstanceNames { names } => names.iter().for_each(|name| self.spend(name)),
            _ => {}
        }
    }

    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        use Callback::*;
        let (names, has_succeeded) = match callback {
            ObjectInstanceNameReservationSucceeded { name } => (std::slice::from_ref(name), true),
            ObjectInstanceNameReservationFailed { name } => (std::slice::from_ref(name), false),
            MultipleObjectInstanceNameReservationSucceeded { names } => (&names[..], true),
            MultipleObjectInstanceNameReservationFailed { names } => (&names[..], false),
            _ => return,
        };
        for name in names {
            let Some(reservation) = self.0.get_mut(name) else { continue };
            reservation.requests = reservation.requests.saturating_sub(1);
            if reservation.requests == 0 && (reservation.is_spent || !has_succeeded) {
                self.0.remove(name);
            }
        }
    }

    fn request(&mut self, name: &str) {
        if is_legal(name) {
            let reservation = self.0.entry(name.into()).or_default();
            *reservation = Reservation { requests: reservation.requests + 1, is_spent: false };
        }
    }

    fn spend(&mut self, name: &str) {
        match self.0.get_mut(name) {
            Some(Reservation { requests: 1.., is_spent }) => *is_spent = true,
            _ => _ = self.0.remove(name),
        }
    }
}

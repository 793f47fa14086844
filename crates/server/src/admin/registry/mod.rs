//! The registry's part of the JSON API: publishing, finding and inviting.

mod federates;
mod federations;
mod published;

pub use federations::fom_of;

use crate::http::api::Api;

pub fn routes(api: &mut Api) {
    api.tag = "Registry";
    federations::routes(api);
    published::routes(api);
    federates::routes(api);
}

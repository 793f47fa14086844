//! The adapter, with wshla's C++ library in a vendor's place. `clients/build-libraries cpp` installs both.

use wshla_server::{Config, Server};

/// Makes the configuration that of a gateway to `rti`.
pub fn reach(rti: &Server, has_mom: bool, config: &mut Config) {
    let installed = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/libraries/cpp");
    config.adapter = Some(installed.join("libexec/wshla-adapter"));
    config.upstream_library = Some(installed.join("lib/librti1516e.so"));
    config.upstream_settings = Some(format!("{},wshla.mom={has_mom}", rti.url()));
}

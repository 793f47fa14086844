//! The adapter, with wshla's C++ library in a vendor's place. `clients/build-libraries cpp` installs both.

use wshla_server::Config;

/// Makes the configuration that of a gateway to the RTI at `url`.
pub fn reach(url: &str, has_mom: bool, config: &mut Config) {
    let installed = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/libraries/cpp");
    config.adapter = Some(installed.join("libexec/wshla-adapter"));
    config.upstream_library = Some(installed.join("lib/librti1516e.so"));
    config.upstream_settings = Some(format!("{url},wshla.mom={has_mom}"));
}

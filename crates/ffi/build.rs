fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // The library is never unloaded, since its threads may outlive a `dlclose`.
        Ok("linux") => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libwshla.so,-z,nodelete"),
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libwshla.dylib"),
        _ => {}
    }
}

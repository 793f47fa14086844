//! Configuration files as people save them.

use super::*;

#[test]
fn a_comment_may_hold_any_bytes_and_a_size_any_space_but_a_value_must_be_utf_8() {
    let world = World::new();
    // The lease is refused once the whole file has been read, so no server starts.
    let refusal = |lines: &[u8]| {
        std::fs::write(world.file("wshla.toml"), [b"lease = 0\n", lines].concat()).unwrap();
        world.run("serve --config wshla.toml --listen 127.0.0.1:0 --data-dir data").unwrap_err()
    };
    assert!(refusal(b"# \xdcbung\n[limits]\nfom-bytes = '1\xc2\xa0MiB'\nheld-bytes = 9").contains("a lease lasts"));
    assert!(refusal(b"data-dir = '\xdcbung'").contains("a value is not valid UTF-8"));
}

//! What a server finds in its data directory when it starts.

use std::fs;

use wshla_client::*;

use crate::{Served, serving};

#[test]
fn the_files_that_a_killed_server_was_writing_are_removed_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let unfinished = [".tmp-wshla-a1B2c3", "saves/f/.tmp-wshla-a1B2c3", "saves/f/.tmpa1B2c3", "foms/.tmpa1B2c3"];
    let others = [".tmpa1B2c3", "saves/f/noon.save", "saves/notes.txt"];
    let path = |name: &&str| folder.path().join("data").join(name);
    for file in unfinished.iter().chain(&others).map(path) {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, "")).unwrap();
    }
    let _server = Served::start(&folder, "");
    assert_eq!(
        unfinished.iter().chain(&others).filter(|name| path(name).exists()).copied().collect::<Vec<_>>(),
        others
    );
}

#[test]
fn a_server_waits_for_the_last_one_to_give_up_the_directory_and_the_port() {
    let folder = tempfile::tempdir().unwrap();
    let first = Served::start(&folder, "");
    let (url, mut command) = (first.url.clone(), crate::wshla("serve --data-dir data --listen"));
    let mut second = Served::spawn(command.arg(url.trim_start_matches("http://")).current_dir(&folder));
    second.logged("waiting for another server to stop");
    drop(first);
    let second = second.ready();
    assert_eq!(second.url, url);
    assert!(crate::run(&mut serving(&folder, "")).unwrap_err().contains("another server is using"));
}

#[test]
fn the_authoritys_certificate_is_written_again_only_when_its_key_changes() {
    let folder = tempfile::tempdir().unwrap();
    let [certificate, key] = ["ca.pem", "ca-key.pem"].map(|name| folder.path().join("data/tls").join(name));
    let trusted = || {
        let (server, options) =
            (Served::start(&folder, ""), Options { ca: Some(certificate.clone()), ..Options::default() });
        Ambassador::open(&server.url.replace("http", "tls"), &options).unwrap();
        fs::read(&certificate).unwrap()
    };
    let (first, first_key) = (trusted(), fs::read(&key).unwrap());
    assert_eq!(trusted(), first);
    fs::remove_file(&key).unwrap();
    assert_ne!(trusted(), first);
    fs::write(&key, first_key).unwrap();
    trusted();
}

//! What Info-ZIP and gzip make opens here, and the other way round.

use std::fs;
use std::process::Command;

use filewright_rig::{output, put, tree};
use serde_json::json;

use crate::app::{App, assert_says};

fn shell(app: &App, script: &str) -> String {
    output(Command::new("sh").args(["-ec", script]).env("LC_ALL", "C.UTF-8").current_dir(&app.disk))
}

#[test]
fn folders_go_both_ways_with_their_names_and_times() {
    let (app, server) = App::with_server();
    for name in ["a.txt", "sub/é b.csv", ".hidden"] {
        put(app.disk.join("in").join(name), name.repeat(500));
    }
    shell(&app, "mkdir in/empty; touch -d '2024-05-06 07:08:10 UTC' in/a.txt; TZ=UTC zip -qr theirs.zip in");
    let before = tree(&app.disk.join("in"));
    app.perform(0, json!([{"type": "zip", "source": "/in", "to": "/in/ours.zip"}, {"type": "unzip", "source": "/theirs.zip", "to": "far:/"}]));
    shell(&app, "TZ=UTC unzip -q in/ours.zip -d back");
    let modified = |root: &std::path::Path| fs::metadata(root.join("in/a.txt")).unwrap().modified().unwrap();
    for root in [app.disk.join("back"), server.root.clone()] {
        assert_eq!((tree(&root.join("in")), modified(&root)), (before.clone(), modified(&app.disk)));
        assert!(root.join("in/empty").is_dir());
    }
}

#[test]
fn gzip_goes_both_ways_and_one_file_is_the_next_steps() {
    let app = App::new();
    shell(
        &app,
        "printf one | gzip > a.csv.gz; printf two | gzip >> a.csv.gz; head -c 100 /dev/zero >> a.csv.gz; printf 3 > c; zip -qm c.zip c",
    );
    let steps = json!([
        {"type": "unzip", "source": "/a.csv.gz"}, {"type": "zip", "format": "gzip", "to": "/out/"},
        {"type": "unzip", "source": "/c.zip"}, {"type": "rename", "to": "d"},
    ]);
    app.perform(0, steps);
    assert_eq!(shell(&app, "cat a.csv c/d; gzip -dc out/a.csv.gz"), "onetwo3onetwo");
}

#[test]
fn a_folder_that_was_unpacked_into_is_not_deleted_by_default() {
    let app = App::new();
    shell(&app, "touch a b in/older; zip -qm both.zip a b");
    let run = app.perform(1, json!([{"type": "unzip", "source": "/both.zip", "to": "/in/"}, {"type": "delete"}]));
    assert_says(&run["error"], "set `source`");
    assert_eq!(tree(&app.disk.join("in")), ["a=", "b=", "older="]);
}

#[test]
fn an_archive_that_is_unsafe_or_damaged_publishes_nothing() {
    let app = App::new();
    shell(&app, "cd in; echo first > a; echo second > b; ln -s a link; zip -q0 ../good.zip a b");
    let good = fs::read(app.disk.join("good.zip")).unwrap();
    let replaced = |old: &[u8], new: &[u8], from_end: bool| {
        let mut places = (0..good.len()).filter(|at| good[*at..].starts_with(old));
        let at = if from_end { places.next_back() } else { places.next() }.unwrap();
        [&good[..at], new, &good[at + new.len()..]].concat()
    };
    put(app.disk.join("changed.zip"), replaced(b"second", b"sec0nd", false));
    put(app.disk.join("cut.zip"), &good[..good.len() - 30]);
    // The directory's two sizes of the last entry, of which the second is what it unpacks to.
    put(app.disk.join("huge.zip"), replaced(b"\x07\0\0\0\x07\0\0\0", b"\x07\0\0\0\0\0\0\xf0", true));
    shell(
        &app,
        "cd in; zip -q ../up.zip a ../in/b; zip -qy ../link.zip a link; zip -qP pw ../locked.zip a; gzip -c a | head -c 20 > ../cut.gz",
    );
    shell(&app, "head -c 9000 /dev/zero > z; zip -q0 outer.zip good.zip z; head -c 2000 outer.zip > inner.zip");
    let mut twice = good.clone();
    for at in (0..good.len() - 1).filter(|at| good[*at..].starts_with(b"bU")) {
        twice[at] = b'a';
    }
    put(app.disk.join("twice.zip"), twice);
    put(app.disk.join("taken/b"), "another");
    assert_says(
        &app.perform(1, json!([{"type": "unzip", "source": "/good.zip", "to": "/taken/"}]))["error"],
        "already there",
    );
    assert_eq!(tree(&app.disk.join("taken")), ["b=another"]);
    for (name, cause) in [
        ("inner.zip", "cut off"),
        ("twice.zip", "twice"),
        ("changed.zip", "`b` is damaged"),
        ("cut.zip", "cut off"),
        ("huge.zip", "past the limit"),
        ("up.zip", "would leave"),
        ("link.zip", "is a link"),
        ("locked.zip", "password"),
        ("cut.gz", "cut off"),
    ] {
        assert_says(
            &app.perform(1, json!([{"type": "unzip", "source": format!("/{name}"), "to": "/out/"}]))["error"],
            cause,
        );
        assert!(!tree(&app.disk).iter().any(|file| file.starts_with("out/")), "{name}");
    }
}

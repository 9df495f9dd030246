//! Copy, move and delete never lose or replace a file unasked.

use filewright_rig::{put, tree};

use super::*;

async fn once(backend: &Backend, order: [&str; 3], if_exists: IfExists) -> Result<()> {
    perform(&World::of(backend), &Notebook::default(), order, if_exists).await
}

#[tokio::test]
async fn if_exists_decides_a_clash_within_and_across_locations() {
    for backend in &backends() {
        for to in ["here:/out/a.txt", "twin:/out/a.txt"] {
            for (old, if_exists, expected) in [
                ("old", IfExists::Fail, &["in/a.txt=new", "out/a.txt=old"][..]),
                ("old", IfExists::Skip, &["in/a.txt=new", "out/a.txt=old"]),
                ("old", IfExists::Overwrite, &["out/a.txt=new"]),
                ("old", IfExists::KeepBoth, &["out/a (2).txt=new", "out/a.txt=old"]),
                ("new", IfExists::Fail, &["out/a.txt=new"]),
            ] {
                let _ = std::fs::remove_dir_all(backend.root.join("out"));
                put(backend.root.join("in/a.txt"), "new");
                put(backend.root.join("out/a.txt"), old);
                let moved = once(backend, ["move", "/in/a.txt", to], if_exists).await;
                assert_eq!(moved.is_err(), (old, if_exists) == ("old", IfExists::Fail), "{moved:?}");
                assert_eq!(tree(&backend.root), expected, "{} to {to}, {if_exists:?}", backend.name);
            }
        }
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_move_onto_itself_by_any_road_keeps_the_file() {
    for backend in &backends() {
        put(backend.root.join("in/a"), "precious");
        std::os::unix::fs::symlink("in", backend.root.join("alias")).unwrap();
        std::os::unix::fs::symlink("in/a", backend.root.join("link")).unwrap();
        for [from, to] in [
            ["/in/a", "/in/a"],
            ["/in/a", "twin:/in/a"],
            ["/in/a", "/alias/a"],
            ["/in/a", "/link"],
            ["/link", "/in/a"],
            ["/in", "twin:/in"],
            ["/in", "/in/below"],
        ] {
            assert!(
                once(backend, ["move", from, to], IfExists::Overwrite).await.is_err(),
                "{}: {from} to {to}",
                backend.name
            );
            assert_eq!(tree(&backend.root), ["in/a=precious", "link=precious"]);
        }
    }
}

#[tokio::test]
async fn a_folder_moves_whole_and_the_root_is_never_deleted() {
    for backend in &backends() {
        put(backend.root.join("in/a"), "1");
        put(backend.root.join("in/sub/b"), "2");
        std::fs::create_dir(backend.root.join("in/empty")).unwrap();
        once(backend, ["move", "/in", "twin:/out"], IfExists::Fail).await.unwrap();
        assert!(backend.root.join("out/empty").is_dir() && !backend.root.join("in").exists());
        assert!(once(backend, ["delete", "/", ""], IfExists::Fail).await.is_err());
        assert_eq!(tree(&backend.root), ["out/a=1", "out/sub/b=2"]);
        once(backend, ["delete", "/out", ""], IfExists::Fail).await.unwrap();
        assert!(!backend.root.join("out").exists());
    }
}

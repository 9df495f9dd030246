//! Copy, move and delete never lose or replace a file unasked.

use super::*;

#[tokio::test]
async fn if_exists_decides_a_clash_within_and_across_locations() {
    on_all(async |backend| {
        for to in ["here:/out/a.txt", "twin:/out/a.txt"] {
            for (old, if_exists, expected) in [
                ("old", IfExists::Fail, &["in/a.txt=new", "out/a.txt=old"][..]),
                ("old", IfExists::Skip, &["in/a.txt=new", "out/a.txt=old"]),
                ("old", IfExists::Overwrite, &["out/a.txt=new"]),
                ("old", IfExists::KeepBoth, &["out/a (2).txt=new", "out/a.txt=old"]),
                ("new", IfExists::Fail, &["out/a.txt=new"]),
            ] {
                backend.clear().await;
                backend.put("in/a.txt", "new").await;
                backend.put("out/a.txt", old).await;
                let moved = once(backend, ["move", "/in/a.txt", to], if_exists).await;
                assert_eq!(moved.is_err(), (old, if_exists) == ("old", IfExists::Fail), "{moved:?}");
                assert_eq!(backend.tree().await, expected, "{} to {to}, {if_exists:?}", backend.name);
            }
        }
    })
    .await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_move_onto_itself_by_any_road_keeps_the_file() {
    on_each(&ON_DISK, async |backend| {
        backend.put("in/a", "precious").await;
        std::os::unix::fs::symlink("in", backend.root().join("alias")).unwrap();
        std::os::unix::fs::symlink("in/a", backend.root().join("link")).unwrap();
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
            assert_eq!(backend.tree().await, ["in/a=precious", "link=precious"]);
        }
    })
    .await;
}

#[tokio::test]
async fn a_folder_moves_whole_and_the_root_is_never_deleted() {
    on_all(async |backend| {
        backend.put("in/a", "1").await;
        backend.put("in/sub/b", "2").await;
        backend.twin.make_folder(&path("/in/empty")).await.unwrap();
        let has = async |folder| backend.twin.stat(&path(folder)).await.unwrap().is_some();
        once(backend, ["move", "/in", "twin:/out"], IfExists::Fail).await.unwrap();
        assert!((has("/out/empty").await || backend.server.is_none()) && !has("/in").await);
        assert!(once(backend, ["delete", "/", ""], IfExists::Fail).await.is_err());
        assert_eq!(backend.tree().await, ["out/a=1", "out/sub/b=2"]);
        once(backend, ["delete", "/out", ""], IfExists::Fail).await.unwrap();
        assert!(!has("/out").await);
    })
    .await;
}

#[tokio::test]
async fn large_files_are_copied_and_compared_within_one_location() {
    on_all(async |backend| {
        let text = "0123456789".repeat(150_000);
        for name in ["in/a", "in/b", "in/c"] {
            backend.put(name, &text).await;
        }
        for _ in 0..2 {
            once(backend, ["copy", "/in", "/out"], IfExists::Fail).await.unwrap();
        }
        assert!(backend.tree().await.iter().filter(|file| file.ends_with(&text)).count() == 6, "{}", backend.name);
    })
    .await;
}

#[tokio::test]
async fn files_that_race_for_one_name_are_all_kept() {
    // Moto does not know Google's condition, and Azurite and Moto check theirs without a lock.
    on_each(&ON_DISK, async |backend| {
        let moves = ["1", "2", "3", "4", "5", "6"].map(async |name| {
            backend.put(&format!("in/{name}"), name).await;
            let journal = Notebook { step: name, ..Notebook::default() };
            perform(&World::of(backend), &journal, ["move", &format!("/in/{name}"), "/out/a"], IfExists::KeepBoth)
                .await
                .unwrap();
        });
        futures::future::join_all(moves).await;
        let mut kept: Vec<String> = backend.tree().await.iter().map(|file| file[file.len() - 1..].to_owned()).collect();
        kept.sort();
        assert_eq!(kept.concat(), "123456", "{}", backend.name);
    })
    .await;
}

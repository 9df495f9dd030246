//! What the trait promises.

use filewright_base::Code;
use filewright_rig::{put, tree};

use super::*;

#[tokio::test]
async fn what_is_written_reads_back_whatever_its_size() {
    const TIME: i64 = 1_700_000_000_000_000_000;
    let pattern: bytes::Bytes = (0..=250).collect::<Vec<u8>>().repeat(70_000).into();
    on_all(async |Backend { name, storage, server, .. }| {
        // Moto answers Google's way to upload in parts wrongly.
        for size in [0, 1, 261_120, 1 << 20, if *name == "gcs" { 3_000_001 } else { 17_000_001 }] {
            let (bytes, file) = (pattern.slice(..size), path("/new/deep/é file"));
            let written = storage.write(&file, Content::of_bytes(bytes.clone(), TIME), true).await.unwrap();
            let seen = storage.stat(&file).await.unwrap().unwrap().version;
            assert_eq!(
                Version { modified: if server.is_some() { seen.modified } else { 0 }, ..seen },
                written,
                "{name}"
            );
            assert_eq!(storage.list(&file.parent()).await.unwrap()[0].meta.version, seen, "{name}");
            assert!(read(&**storage, &file).await.unwrap() == bytes, "{name}: {size}");
            assert_eq!(written.modified == TIME, server.is_some() && *name != "strict sftp", "{name}");
        }
    })
    .await;
}

#[tokio::test]
async fn odd_names_stay_as_they_are() {
    on_all(async |backend| {
        let mut names = [" a b ", "-rf", ".hidden", "100% #1 [x]", "a+b&c;'d\"", "a -> b", "{x,y}", "日本"]
            .map(|name| FileName::new(name).unwrap())
            .to_vec();
        names.extend(backend.server.as_ref().map(|_| FileName::from_bytes(b"caf\xe9").unwrap()));
        names.sort();
        for name in &names {
            let file = path("/in").join(name).join(name);
            backend.storage.write(&file, content("1"), false).await.unwrap();
            assert_eq!(read(&*backend.storage, &file).await.unwrap(), "1", "{}: {name}", backend.name);
        }
        let found = Tree::of(&*backend.storage, &path("/in"), Depth::All).await.unwrap().whole().unwrap();
        let mut files: Vec<_> =
            found.iter().filter(|(_, meta)| meta.kind == Kind::File).filter_map(|(path, _)| path.name()).collect();
        files.sort();
        assert_eq!(files, names, "{}", backend.name);
    })
    .await;
}

#[tokio::test]
async fn a_read_fails_when_the_size_is_not_the_versions() {
    on_all(async |backend| {
        backend.put("a", "12345").await;
        for size in [4, 6] {
            let read = async { backend.storage.read(&path("/a"), Version::new(size, 0)).await?.into_bytes().await };
            assert_eq!(read.await.unwrap_err().code, Code::Changed, "{}", backend.name);
        }
    })
    .await;
}

#[tokio::test]
async fn a_listing_is_whole_and_hundreds_of_files_can_be_read_at_once() {
    on_all(async |backend| {
        let (Backend { name, storage, .. }, count) = (backend, if backend.name.ends_with("sftp") { 700 } else { 120 });
        futures::future::join_all(
            (0..count).map(async |number| backend.put(&format!("in/{number}"), &number.to_string()).await),
        )
        .await;
        let entries = storage.list(&path("/in")).await.unwrap();
        assert_eq!(entries.len(), count, "{name}");
        let reads = entries.iter().map(async |entry| {
            assert_eq!(read(&**storage, &path("/in").join(&entry.name)).await.unwrap(), entry.name.as_str());
        });
        futures::future::join_all(reads).await;
        // In a bucket, a folder with no files is no different from one that is missing.
        let missing = storage.list(&path("/missing")).await.map(|entries| entries.len()).map_err(|error| error.code);
        assert_eq!(missing, if backend.server.is_some() { Err(Code::Missing) } else { Ok(0) }, "{name}");
        assert_eq!(storage.stat(&path("/missing/a")).await, Ok(None), "{name}");
        assert_eq!(storage.stat(&path("/in")).await.unwrap().unwrap().kind, Kind::Folder, "{name}");
    })
    .await;
}

#[tokio::test]
async fn a_listing_goes_on_past_a_buckets_first_page() {
    let backend = Backend::new("s3");
    futures::future::join_all((0..1001).map(async |number| backend.put(&format!("in/{number}"), "").await)).await;
    assert_eq!(backend.storage.list(&path("/in")).await.unwrap().len(), 1001);
}

#[tokio::test]
async fn a_write_replaces_only_when_asked_and_an_append_adds() {
    on_all(async |backend| {
        let (Backend { name, storage, .. }, file) = (backend, path("/x/a"));
        storage.append(&file, 0, "one".into()).await.unwrap();
        if *name != "gcs" {
            assert_eq!(storage.write(&file, content("other"), false).await.unwrap_err().code, Code::Exists, "{name}");
            assert_eq!(storage.append(&file, 3, "two".into()).await.unwrap().size, 6, "{name}");
            assert_eq!(backend.tree().await, ["x/a=onetwo"], "{name}");
        }
        for _ in 0..2 {
            storage.remove_file(&file).await.unwrap();
        }
        assert!(backend.tree().await.is_empty(), "{name}");
    })
    .await;
}

#[tokio::test]
async fn in_a_bucket_a_rewrite_of_the_same_size_in_the_same_second_is_a_new_version() {
    on_each(&BUCKETS, async |Backend { name, storage, .. }| {
        let first = storage.write(&path("/a"), content("1"), true).await.unwrap();
        let second = storage.write(&path("/a"), content("2"), true).await.unwrap();
        assert_ne!(first.tag, second.tag, "{name}");
        assert_eq!(storage.read(&path("/a"), first).await.err().unwrap().code, Code::Changed, "{name}");
    })
    .await;
}

#[tokio::test]
async fn a_rename_replaces_only_when_asked() {
    on_each(&ON_DISK, async |backend| {
        let (Backend { name, storage, .. }, root) = (backend, backend.root());
        put(root.join("a"), "new");
        put(root.join("b"), "old");
        assert_eq!(storage.rename(&path("/a"), &path("/b"), false).await.unwrap_err().code, Code::Exists, "{name}");
        assert!(storage.rename(&path("/missing"), &path("/b"), true).await.is_err());
        assert_eq!(tree(root), ["a=new", "b=old"], "{name}");
        storage.rename(&path("/a"), &path("/b"), true).await.unwrap();
        storage.rename(&path("/b"), &path("/x/y/c"), false).await.unwrap();
        assert_eq!(tree(root), ["x/y/c=new"], "{name}");
    })
    .await;
}

#[cfg(unix)]
#[tokio::test]
async fn no_link_leads_out_of_the_root() {
    on_each(&ON_DISK, async |backend| {
        let (Backend { name, storage, .. }, root) = (backend, backend.root());
        let outside = root.with_file_name("root-outside");
        std::os::unix::fs::symlink(put(outside.join("private"), "1"), root.join("file")).unwrap();
        std::os::unix::fs::symlink("../root-outside", root.join("folder")).unwrap();
        put(root.join("a"), "2");
        assert_eq!(storage.stat(&path("/file")).await.unwrap().unwrap().kind, Kind::Other, "{name}");
        let refused = [
            storage.stat(&path("/folder/private")).await.map(drop),
            storage.list(&path("/folder")).await.map(drop),
            storage.write(&path("/folder/x/y/z"), content("3"), true).await.map(drop),
            storage.rename(&path("/a"), &path("/folder/a"), false).await,
            storage.make_folder(&path("/folder/x")).await,
            storage.remove_file(&path("/folder/private")).await,
        ];
        assert!(
            refused.iter().all(|result| result.as_ref().is_err_and(|error| error.code == Code::Denied)),
            "{name}: {refused:?}"
        );
        assert_eq!(tree(&outside), ["private=1"]);
    })
    .await;
}

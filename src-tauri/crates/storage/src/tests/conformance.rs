//! What the trait promises.

use filewright_base::Code;
use filewright_rig::{put, tree};

use super::*;

async fn read(storage: &dyn Storage, path: &RootedPath) -> Result<bytes::Bytes> {
    storage.read(path, storage.stat(path).await?.unwrap().version).await?.into_bytes().await
}

#[tokio::test]
async fn what_is_written_reads_back_whatever_its_size() {
    for Backend { name, storage, .. } in &backends() {
        for size in [0, 1, 261_120, 1 << 20, 9_000_001] {
            let (bytes, file) =
                ((0..size).map(|at: u32| (at % 251) as u8).collect::<bytes::Bytes>(), path("/new/deep/é file"));
            let written =
                storage.write(&file, Content::of_bytes(bytes.clone(), 1_700_000_000_000_000_000)).await.unwrap();
            assert_eq!(storage.stat(&file).await.unwrap().unwrap().version, written, "{name}");
            assert!(read(&**storage, &file).await.unwrap() == bytes, "{name}: {size}");
            assert_eq!(written.modified == 1_700_000_000_000_000_000, *name != "strict sftp");
        }
    }
}

#[tokio::test]
async fn a_read_fails_when_the_size_is_not_the_versions() {
    for Backend { name, storage, root, .. } in &backends() {
        put(root.join("a"), "12345");
        for size in [4, 6] {
            let content = storage.read(&path("/a"), Version { size, modified: 0 }).await.unwrap();
            assert_eq!(content.into_bytes().await.unwrap_err().code, Code::Changed, "{name}");
        }
    }
}

#[tokio::test]
async fn a_listing_is_whole_and_hundreds_of_files_can_be_read_at_once() {
    for Backend { name, storage, root, .. } in &backends() {
        (0..700).for_each(|number| drop(put(root.join(format!("in/{number}")), number.to_string())));
        let entries = storage.list(&path("/in")).await.unwrap();
        assert_eq!(entries.len(), 700, "{name}");
        let reads = entries.iter().map(async |entry| {
            assert_eq!(read(&**storage, &path("/in").join(&entry.name)).await.unwrap(), entry.name.as_str());
        });
        futures::future::join_all(reads).await;
        assert_eq!(storage.list(&path("/missing")).await.unwrap_err().code, Code::Missing, "{name}");
        assert_eq!(storage.stat(&path("/missing/a")).await, Ok(None), "{name}");
    }
}

#[tokio::test]
async fn a_rename_replaces_only_when_asked() {
    for Backend { name, storage, root, .. } in &backends() {
        put(root.join("a"), "new");
        put(root.join("b"), "old");
        assert_eq!(storage.rename(&path("/a"), &path("/b"), false).await.unwrap_err().code, Code::Exists, "{name}");
        assert!(storage.rename(&path("/missing"), &path("/b"), true).await.is_err());
        assert_eq!(tree(root), ["a=new", "b=old"], "{name}");
        storage.rename(&path("/a"), &path("/b"), true).await.unwrap();
        storage.rename(&path("/b"), &path("/x/y/c"), false).await.unwrap();
        storage.remove_file(&path("/b")).await.unwrap();
        assert_eq!(tree(root), ["x/y/c=new"], "{name}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn no_link_leads_out_of_the_root() {
    for Backend { name, storage, root, .. } in &backends() {
        let outside = root.with_file_name("root-outside");
        std::os::unix::fs::symlink(put(outside.join("private"), "1"), root.join("file")).unwrap();
        std::os::unix::fs::symlink("../root-outside", root.join("folder")).unwrap();
        put(root.join("a"), "2");
        assert_eq!(storage.stat(&path("/file")).await.unwrap().unwrap().kind, Kind::Other, "{name}");
        let refused = [
            storage.stat(&path("/folder/private")).await.map(drop),
            storage.list(&path("/folder")).await.map(drop),
            storage.write(&path("/folder/x/y/z"), Content::of_bytes("3".into(), 0)).await.map(drop),
            storage.rename(&path("/a"), &path("/folder/a"), false).await,
            storage.make_folder(&path("/folder/x")).await,
            storage.remove_file(&path("/folder/private")).await,
        ];
        assert!(
            refused.iter().all(|result| result.as_ref().is_err_and(|error| error.code == Code::Denied)),
            "{name}: {refused:?}"
        );
        assert_eq!(tree(&outside), ["private=1"]);
    }
}

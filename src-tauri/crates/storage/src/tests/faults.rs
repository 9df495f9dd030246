//! Servers that misbehave.

use filewright_base::Code;
use filewright_rig::{OddSftp, Oddity, put, tree};
use futures::{StreamExt, stream};

use super::*;

const MB: usize = 1 << 20;

/// `here` is the server, and `twin` is a folder of its own.
fn beside(fields: &Value) -> (World, tempfile::TempDir) {
    let folder = tempfile::TempDir::new().unwrap();
    (World { here: location(fields).open(around()), twin: Arc::new(Local::new(folder.path())) }, folder)
}

#[tokio::test]
async fn short_reads_are_asked_for_again() {
    let (server, text) = (OddSftp::start(Oddity::ShortReads), "0123456".repeat(100_000));
    put(server.root.join("a"), &text);
    assert!(read(&*location(&server.location).open(around()), &path("/a")).await.unwrap() == text);
}

#[tokio::test]
async fn a_file_that_goes_as_it_is_read_is_moved_whole() {
    let server = OddSftp::start(Oddity::ReadOnce);
    let (world, disk) = beside(&server.location);
    put(server.root.join("a"), "once");
    perform(&world, &Notebook::default(), ["move", "/a", "twin:/a"], IfExists::Fail).await.unwrap();
    assert_eq!((tree(disk.path()), tree(&server.root)), (vec!["a=once".to_owned()], vec![]));
}

#[tokio::test]
async fn a_server_that_is_full_or_refuses_leaves_the_source_and_no_part() {
    let (full, no_renames, no_uploads) =
        (OddSftp::start(Oddity::Full), Sshd::refusing("rename,posix-rename"), Ftpd::vsftpd("none", "cmds_denied=STOR"));
    let mut direct = full.location.clone();
    direct["direct_write"] = true.into();
    for (fields, root, cause) in [
        (&full.location, &full.root, "full disk"),
        (&direct, &full.root, "full disk"),
        (&no_renames.location, &no_renames.root, "direct_write"),
        (&no_uploads.location, &no_uploads.root, "550"),
    ] {
        let (world, disk) = beside(fields);
        put(disk.path().join("a"), "precious");
        let error =
            perform(&world, &Notebook::default(), ["move", "twin:/a", "/in/a"], IfExists::Fail).await.unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!((tree(disk.path()), tree(root)), (vec!["a=precious".to_owned()], vec![]));
    }
}

#[tokio::test]
async fn direct_write_copies_and_moves_where_nothing_can_be_renamed() {
    for server in [Sshd::refusing("rename,posix-rename"), Ftpd::vsftpd("none", "cmds_denied=RNFR")] {
        let mut fields = server.location.clone();
        fields["direct_write"] = true.into();
        let (world, disk) = beside(&fields);
        put(disk.path().join("a"), "1");
        for order in [["copy", "twin:/a", "/in/a"], ["move", "/in/a", "/out/a"]] {
            perform(&world, &Notebook::default(), order, IfExists::Fail).await.unwrap();
        }
        assert_eq!(tree(&server.root), ["out/a=1"]);
    }
}

#[tokio::test]
async fn a_direct_upload_that_a_crash_cut_off_is_finished_and_anothers_file_is_left() {
    for (there, expected) in [("who", &["a=whole", "in/a=whole"][..]), ("x", &["a (2)=whole", "a=x", "in/a=whole"])] {
        let backend = Backend::new("direct sftp");
        backend.put("in/a", "whole").await;
        backend.put("a", there).await;
        let source = backend.twin.stat(&path("/in/a")).await.unwrap().unwrap().version;
        let before_restart = [(String::new(), Intent::Placing { target: place("/a"), source, before: None })].into();
        let journal = Notebook { before_restart, ..Notebook::default() };
        perform(&World::of(&backend), &journal, ["copy", "twin:/in/a", "/a"], IfExists::KeepBoth).await.unwrap();
        let mut found = backend.tree().await;
        found.sort();
        assert_eq!(found, expected);
    }
}

/// Bytes whose server is cut off after the first of them have gone up.
struct Cutting(Place, Arc<Server>);

#[async_trait]
impl Original for Cutting {
    fn place(&self) -> &Place {
        &self.0
    }

    fn version(&self) -> Version {
        Version::new(40 * MB as u64, 0)
    }

    fn is_kept(&self) -> bool {
        true
    }

    async fn kept(&self) -> Result<Option<Content>> {
        let server = self.1.clone();
        let chunk = move |number| {
            (number == 20).then(|| server.cut());
            Ok(vec![7; MB].into())
        };
        Ok(Some(Content::new(self.version(), stream::iter(0..40).map(chunk))))
    }
}

#[tokio::test]
async fn a_connection_that_is_cut_in_a_transfer_gives_no_part_and_is_made_anew() {
    for server in [Sshd::start(), Ftpd::vsftpd("explicit", ""), Ftpd::proftpd()].map(Arc::new) {
        let ((world, _disk), source) = (beside(&server.location), Cutting(place("twin:/a"), server.clone()));
        let (files, target) = (Files { locations: &world, journal: &Notebook::default() }, place("/in/a"));
        let error = files
            .copy(Source { place: &source.0, original: Some(&source) }, &target, IfExists::Fail.into())
            .await
            .unwrap_err();
        assert_eq!((error.code, tree(&server.root)), (Code::Unreachable, vec![]), "{error}");

        std::fs::File::create(server.root.join("large")).unwrap().set_len(200 * MB as u64).unwrap();
        let version = world.here.stat(&path("/large")).await.unwrap().unwrap().version;
        let mut download = world.here.read(&path("/large"), version).await.unwrap();
        download.next().await.unwrap();
        server.cut();
        assert_eq!(download.into_bytes().await.unwrap_err().code, Code::Unreachable);
        assert_eq!(world.here.list(&path("/")).await.unwrap().len(), 2);
    }
}

#[tokio::test]
async fn a_server_with_one_connection_and_one_channel_takes_large_files_side_by_side() {
    let (server, text) = (Sshd::with("MaxSessions 1", ""), "7".repeat(9 * MB));
    server.allow(1);
    let storage = location(&server.location).open(around());
    let writes = ["/a", "/b", "/c"].map(async |name| storage.write(&path(name), content(&text), true).await.unwrap());
    futures::future::join_all(writes).await;
    assert_eq!(tree(&server.root).iter().filter(|file| file.ends_with(&text)).count(), 3);
}

#[tokio::test]
async fn a_line_break_in_a_name_sends_no_second_ftp_command() {
    let backend = Backend::new("proftpd");
    backend.put("in/a", "1").await;
    let name = format!("/x\r\nDELE {}/in/a", backend.root().display());
    assert!(backend.storage.write(&path(&name), content(""), true).await.unwrap_err().message.contains("line break"));
    assert_eq!(backend.tree().await, ["in/a=1"]);
}

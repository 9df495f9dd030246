//! Two locations can show one folder. Their definitions tell most such cases.

use std::net::IpAddr;

use crate::{Location, RootedPath};

/// What a location's `root` is counted from.
#[derive(PartialEq)]
enum Site<'a> {
    ThisMachine,
    Server { host: &'a str, port: u16, user: &'a str, is_from_home: bool },
    Bucket { service: &'static str, endpoint: Option<&'a str>, account: &'a str, name: &'a str },
}

impl Site<'_> {
    /// A server on loopback shows this machine's files. Two of them may be tunnels to different machines.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Site::ThisMachine, Site::Server { host, is_from_home: false, .. })
            | (Site::Server { host, is_from_home: false, .. }, Site::ThisMachine) => {
                *host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
            }
            _ => self == other,
        }
    }
}

impl Location {
    fn address(&self) -> (Site<'_>, &str) {
        let server =
            |host, port, user, root: &str| Site::Server { host, port, user, is_from_home: !root.starts_with('/') };
        let bucket = |service, endpoint, account, name| Site::Bucket { service, endpoint, account, name };
        match self {
            Self::Local(own) => (Site::ThisMachine, &own.root),
            Self::Inbox(own) => (Site::ThisMachine, &own.root),
            Self::Imap(own) => (bucket("imap", None, "", &own.host), ""),
            Self::Sftp(own) => (server(&own.host, own.port, &own.user, &own.root), &own.root),
            Self::Ftp(own) => (server(&own.host, own.port(), &own.user, &own.root), &own.root),
            Self::S3(own) => (bucket("s3", own.endpoint.as_deref(), "", &own.bucket), &own.root),
            Self::Gcs(own) => (bucket("gcs", own.endpoint.as_deref(), "", &own.bucket), &own.root),
            Self::Azure(own) => (bucket("azure", own.endpoint.as_deref(), &own.account, &own.container), &own.root),
            Self::Smtp(own) => (bucket("smtp", None, "", &own.host), ""),
        }
    }

    /// Its server or bucket, and its root.
    pub fn whereabouts(&self) -> String {
        match self.address() {
            (Site::ThisMachine, root) => root.to_owned(),
            (Site::Server { host: name, .. } | Site::Bucket { name, .. }, root) => {
                std::iter::once(name).chain(names(root)).collect::<Vec<_>>().join("/")
            }
        }
    }

    /// Its own path for what a script names from outside: a path on this machine, or `bucket/folder`, or `host/folder`.
    pub fn path_for(&self, target: &str) -> Option<RootedPath> {
        let (site, root) = self.address();
        let mut full = names(target);
        match site {
            Site::ThisMachine => std::path::Path::new(target).is_absolute().then_some(())?,
            Site::Server { host: name, .. } | Site::Bucket { name, .. } => (full.next()? == name).then_some(())?,
        }
        below(root, full)
    }

    /// The path that this location has for `path` of `other`, if it shows that too.
    pub fn view_of(&self, other: &Self, path: &RootedPath) -> Option<RootedPath> {
        let ((site, root), (other_site, other_root)) = (self.address(), other.address());
        if !site.is(&other_site) {
            return None;
        }
        below(root, names(other_root).chain(path.as_str().split('/').filter(|name| !name.is_empty())))
    }
}

fn below<'a>(root: &str, mut full: impl Iterator<Item = &'a str>) -> Option<RootedPath> {
    names(root).all(|name| full.next() == Some(name)).then_some(())?;
    RootedPath::parse(&format!("/{}", full.collect::<Vec<_>>().join("/"))).ok()
}

fn names(root: &str) -> impl Iterator<Item = &str> {
    root.split(['/', std::path::MAIN_SEPARATOR]).filter(|name| !matches!(*name, "" | "."))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn view(viewer: Value, owner: Value, path: &str) -> Option<String> {
        let [viewer, owner] = [viewer, owner].map(|fields| serde_json::from_value::<Location>(fields).unwrap());
        viewer.view_of(&owner, &RootedPath::parse(path).unwrap()).map(|path| path.to_string())
    }

    #[test]
    fn only_locations_on_one_site_show_each_others_files() {
        let local = |root| json!({"type": "local", "root": root});
        let sftp = |host, port| json!({"type": "sftp", "host": host, "port": port, "user": "a", "root": "/data"});
        assert_eq!(view(local("/data/in/"), local("/data"), "/in/a").as_deref(), Some("/a"));
        assert_eq!(view(local("/data/in"), local("/data"), "/inner/a"), None);
        assert_eq!(view(local("/"), sftp("localhost", 22), "/a").as_deref(), Some("/data/a"));
        assert_eq!(view(local("/"), sftp("sftp.example.com", 22), "/a"), None);
        assert_eq!(view(sftp("localhost", 2201), sftp("localhost", 2202), "/a"), None);
    }
}

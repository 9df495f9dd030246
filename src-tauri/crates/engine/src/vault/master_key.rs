//! `master.key` holds the key, or says under which name the OS keychain does.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use filewright_base::{Code, Error, Result};
use keyring::Entry;
use uuid::Uuid;

use crate::Home;

pub const FILE: &str = "master.key";
const IN_KEYCHAIN: &str = "keychain:";

/// A key is made only while there is no secret that an older one sealed.
pub fn load_or_make(home: &Home, may_make: bool) -> Result<Vec<u8>> {
    let path = home.join(FILE);
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::new(
            Code::Store,
            format!(
                "the master key in {} cannot be had, so no secret can be used ({cause}); bring it back, or see `filewright doctor`",
                path.display()
            ),
        )
    };
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound && may_make => make(home)?,
        found => found.map_err(|error| unusable(&error))?,
    };
    let key = match text.trim().strip_prefix(IN_KEYCHAIN) {
        Some(name) => {
            keychain(name, Entry::get_password).map_err(|error| unusable(&format!("the keychain says: {error}")))?
        }
        None => text,
    };
    hex::decode(key.trim()).map_err(|_| unusable(&"it is damaged"))
}

/// `None` if there is no key.
pub fn is_in_keychain(home: &Home) -> Option<bool> {
    fs::read_to_string(home.join(FILE)).ok().map(|text| text.starts_with(IN_KEYCHAIN))
}

fn make(home: &Home) -> Result<String> {
    let (key, name) = (super::new_secret()?, Uuid::new_v4().to_string());
    let in_keychain = home.uses_keychain && keychain(&name, |entry| entry.set_password(key.expose())).is_ok();
    let text = if in_keychain { format!("{IN_KEYCHAIN}{name}") } else { key.expose().to_owned() };
    write_durably(home, &text)
        .map_err(|error| Error::new(Code::Store, format!("the master key cannot be stored: {error}")))?;
    Ok(text)
}

fn write_durably(home: &Home, text: &str) -> io::Result<()> {
    let (temporary, mut options) = (home.join("master.key.part"), File::options());
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).write(true).truncate(true).open(&temporary)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    fs::rename(temporary, home.join(FILE))?;
    home.flush("")
}

/// On a thread of its own, because the keychain's client may start a runtime.
fn keychain<T: Send>(name: &str, work: impl FnOnce(&Entry) -> keyring::Result<T> + Send) -> keyring::Result<T> {
    let done = std::thread::scope(|scope| scope.spawn(|| work(&Entry::new("Filewright", name)?)).join());
    done.unwrap_or(Err(keyring::Error::NoDefaultStore))
}

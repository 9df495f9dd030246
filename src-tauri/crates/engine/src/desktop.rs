//! What the user's desktop offers.

pub fn is_there() -> bool {
    !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some())
}

/// On Linux an icon is shown only where some panel watches for icons.
#[cfg(target_os = "linux")]
pub fn has_tray() -> bool {
    let ask = || {
        zbus::blocking::fdo::DBusProxy::new(&zbus::blocking::Connection::session()?)?
            .name_has_owner("org.kde.StatusNotifierWatcher".try_into().map_err(zbus::Error::from)?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
pub fn has_tray() -> bool {
    true
}

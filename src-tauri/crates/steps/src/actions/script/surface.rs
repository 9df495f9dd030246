/// What `surface.js` offers, for completion: each name and what it takes or is. A method starts with its dot.
#[rustfmt::skip]
pub const SURFACE: &[(&str, &str)] = &[
    ("RunID", "this run's id"), ("Param", "(name)"), ("GetSecret", "(name)"), ("Exit", "(code)"),
    ("HaltSignalReceived", "()"), ("WaitForHaltSignal", "()"), ("Sleep", "(milliseconds)"),
    ("Log", "(text)"), ("Log.Info", "(text)"), ("Log.Warn", "(text)"), ("Log.Error", "(text)"), ("Log.Debug", "(text)"),
    ("SendMail", "(from, to, subject, text, attachment)"), ("NotifyViaTelegramBot", "(text)"),
    ("GetVFSByName", "(location)"), ("VirtualFS", "(type, target)"),
    ("VfsTypeDisk", ""), ("VfsTypeS3", ""), ("VfsTypeAzure", ""), ("VfsTypeGCS", ""), ("VfsTypeSFTP", ""),
    ("SortByName", ""), ("SortByNameDirsFirst", ""), ("SortBySize", ""), ("SortByTime", ""), ("SortAsc", ""), ("SortDesc", ""),
    ("FromStart", ""), ("FromCurrent", ""), ("FromEnd", ""),
    (".Stat", "(path)"), (".Lstat", "(path)"), (".ReadDir", "(path, sortBy, sortDir)"), (".TreeSize", "(path)"),
    (".Mkdir", "(path)"), (".MkdirAll", "(path)"), (".Rmdir", "(path)"), (".Remove", "(path)"), (".RemoveAll", "(path)"),
    (".Rename", "(path, to, ifExists)"), (".MoveToVFS", "(path, vfs, to, ifExists)"), (".CopyToVFS", "(path, vfs, to, ifExists)"),
    (".ImportFile", "(localPath, path, ifExists)"), (".ExportFile", "(path, localPath, ifExists)"),
    (".ReadFileAsText", "(path, length, offset, whence)"), (".ReadFileAsBytes", "(path, length, offset, whence)"),
    (".ReadFileAsHex", "(path, length, offset, whence)"), (".WriteFileAsText", "(path, text, 0, whence)"),
    (".WriteFileAsBytes", "(path, bytes, 0, whence)"), (".WriteFileAsHex", "(path, hex, 0, whence)"),
    (".Truncate", "(path, 0)"), (".Chtimes", "(path, accessed, modified)"),
    (".Ok", "()"), (".ErrorMsg", "()"), (".Info", "()"), (".Infos", "()"), (".Size", "()"), (".Data", "()"),
    (".Name", "of an item"), (".Type", "file or dir"), (".TimeStamp", "of an item"),
];
